// A topic is a name for a few of the form's choices. It is never sent, only read off the form.
const topicMenu = byId("topic");
const TOPICS = JSON.parse(topicMenu.dataset.topics);
const tickedKinds = () => new FormData(form).getAll("kinds").sort().join();
let year = fields.year.value;

/** Of the topics that the form agrees with, the one that decides the most. */
function currentTopic() {
  if (fields.diagnostic.value) return TOPICS.find((topic) => topic.fields.diagnostic);
  const agrees = (topic) =>
    topic.kinds.join() === tickedKinds() && Object.entries(topic.fields).every(([name, value]) => fields[name].value === value);
  const size = (topic) => Object.keys(topic.fields).length;
  return TOPICS.filter(agrees).sort((one, other) => size(other) - size(one))[0];
}

/** Takes away what the last topic set, and keeps every other choice. */
function takeTopic() {
  const topic = TOPICS.find(({ id }) => id === topicMenu.value);
  if (!topic) return;
  for (const name of Object.keys(currentTopic()?.fields ?? {})) fields[name].value = "";
  for (const [name, value] of Object.entries(topic.fields)) fields[name].value = value;
  for (const box of fields.kinds) box.checked = topic.kinds.includes(box.value);
  fields.version.value = words.version;
}

/** Ticks that are one year's own mix give way to the next year's. */
function followYear() {
  if (tickedKinds() === [...MIXES[year]].sort().join()) {
    for (const box of fields.kinds) box.checked = MIXES[fields.year.value].includes(box.value);
  }
  year = fields.year.value;
}

/** Shows the year's topics, and says on each fold what has been chosen within it. */
function showChoices() {
  const current = currentTopic(), isTest = Boolean(fields.diagnostic.value);
  const offered = TOPICS.filter((topic) => topic === current || topic.years.includes(Number(fields.year.value)));
  const groups = [...new Set(offered.map(({ group }) => group))].map((label) => {
    const group = Object.assign(document.createElement("optgroup"), { label });
    group.append(...offered.filter((topic) => topic.group === label).map(({ title, id }) => new Option(title, id)));
    return group;
  });
  topicMenu.replaceChildren(...(current ? [] : [new Option(topicMenu.dataset.ownChoices, "")]), ...groups);
  topicMenu.value = current?.id ?? "";
  byId("to-topics").search = `${words.query}&year=${fields.year.value}`;
  for (const part of form.querySelectorAll("[data-drawn]")) part.hidden = isTest;
  byId("about-diagnostic").hidden = !isTest;
  for (const fold of form.querySelectorAll(".fold")) fold.querySelector("summary > .hint").textContent = chosenIn(fold).join(" · ");
}

function chosenIn(fold) {
  if (fold.id === "own-box") return ownSituations().map(ownInBrief);
  if (fold.id === "class-box" && fields.pupils.value.trim()) return [byId("pupils-read").textContent];
  return [...fold.querySelectorAll("input[name]:not([type=file]), select[name]")].flatMap((field) => {
    const label = field.dataset.title ?? field.labels[0].textContent.trim();
    if (field.type === "checkbox") return field.checked ? label : [];
    if (field.options) return field.selectedIndex > 0 ? field.selectedOptions[0].text : [];
    const isUsual = !field.value.trim() || (field.name === "variants" && field.value === "1");
    return isUsual ? [] : `${label}: ${field.value}`;
  });
}
