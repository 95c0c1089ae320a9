// The teacher's own exercises. The server checks each one before the form takes it in.
const ownSituations = () => JSON.parse(fields.situations.value);
const typedSums = fields["own-sums"];
let isAdding = false;

const titleOfKind = (kind) => [...fields.kinds].find((box) => box.value === kind)?.dataset.title ?? "";
const isPlainSum = ({ kind, dividend, divisor, ...rest }) => dividend && divisor && !Object.keys(rest).length;
const ownInBrief = (own) => (isPlainSum(own) ? `${own.dividend}\u00a0:\u00a0${own.divisor}` : titleOfKind(own.kind));

function ownInFull(own) {
  const { kind, ...given } = own;
  if (isPlainSum(own)) return kind ? `${ownInBrief(own)} (${titleOfKind(kind)})` : ownInBrief(own);
  const label = (name) => byId(`own-${kind}-${name}`)?.labels[0].textContent ?? name;
  return `${titleOfKind(kind)} (${Object.entries(given).map(([name, value]) => `${label(name)}: ${value}`).join(", ")})`;
}

function listSituations() {
  const situations = ownSituations();
  byId("own-list").replaceChildren(...situations.map((own, at) => {
    const item = document.createElement("li"), button = document.createElement("button");
    Object.assign(button, { type: "button", className: "quiet", textContent: words.remove });
    button.setAttribute("aria-label", `${words.remove} ${at + 1}. ${ownInBrief(own)}`);
    button.addEventListener("click", ({ detail }) => {
      // The next one moves up under the pointer, so a double tap would remove that too.
      if (detail > 1) return;
      situations.splice(at, 1);
      fields.situations.value = JSON.stringify(situations);
      listSituations();
      fields["own-kind"].focus();
      refresh();
    });
    item.append(`${at + 1}) ${ownInFull(own)}`, button);
    return item;
  }));
}

/** Only the added ones are taken, since another may have been removed in the meantime. */
function takeInOwn(made, attempt) {
  const situations = [...ownSituations(), ...JSON.parse(made.situations).slice(-made.added)];
  fields.situations.value = JSON.stringify(situations);
  const sent = attempt["own-sums"];
  if (sent && typedSums.value.startsWith(sent)) typedSums.value = typedSums.value.slice(sent.length).trimStart();
  wanted = made.count + situations.length;
  listSituations();
}

function showOwnFields() {
  for (const row of form.querySelectorAll("[data-own]")) row.hidden = !row.dataset.own.split(" ").includes(fields["own-kind"].value);
}

/** Whether sums stand typed in, and are not on the sheet. */
const hasWaitingSums = () => Boolean(typedSums.value.trim()) && !typedSums.closest("[hidden]");

function addSituation() {
  if (isAdding) return;
  isAdding = true;
  refresh({ adding: fields["own-kind"].value, "own-sums": hasWaitingSums() ? typedSums.value : "" });
  attempts.finally(() => (isAdding = false));
}

byId("own-box").addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (key === "Enter" && (target.matches("input") || ctrlKey || metaKey)) addSituation();
});
byId("add").addEventListener("click", ({ detail }) => detail > 1 || addSituation());
