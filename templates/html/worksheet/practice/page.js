// What the other scripts need of the page: its data, its phrases, and ways to make elements.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("practice-data").textContent);

/** The phrase in the page's language, with its gaps filled in. */
const say = (key, values = {}) =>
  data.phrases[document.documentElement.lang][key].replace(/\{(\w+)\}/g, (_, gap) => values[gap]);

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** A text whose parts are plain, or are a style and its words. */
const written = (spans) => spans.map((span) => {
  if (typeof span === "string") return span;
  const [style, words] = span;
  if (style === "strong") return element("strong", {}, words);
  return element("span", { class: words.length > 16 ? "math long" : "math" }, words);
});

function drawn({ size: [width, height], alt, shapes }) {
  const template = document.createElement("template");
  const body = shapes.map((shape) => data.shapes[shape]).join("");
  template.innerHTML = `<svg class="drawing" role="img" viewBox="0 0 ${width} ${height}" style="--width:${width}">${body}</svg>`;
  template.content.firstChild.setAttribute("aria-label", alt);
  return template.content.firstChild;
}

function setLanguage(language) {
  document.documentElement.lang = language;
  for (const one of document.querySelectorAll("[data-say]")) one.textContent = say(one.dataset.say);
}
