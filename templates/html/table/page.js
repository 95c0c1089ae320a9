// What every table's script needs of its page: the data, the phrases, the pictures and elements.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("table-data").textContent);

/** The phrase with its gaps filled in. It may hold **bold** and `arithmetic`. */
const say = (key, values = {}) => data.phrases[key].replace(/\{(\w+)\}/g, (_, gap) => values[gap]);
const sentences = (...phrases) => phrases.filter(Boolean).join(" ");
const listing = (items) => [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" og ");
const capital = (text) => text[0].toUpperCase() + text.slice(1);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A phrase as text and elements. */
function written(phrase) {
  return capital(phrase).split(/(\*\*.*?\*\*|`.*?`)/).map((piece) => {
    if (piece.startsWith("**")) return element("strong", {}, piece.slice(2, -2));
    return piece.startsWith("`") ? element("span", { className: "math" }, piece.slice(1, -1)) : piece;
  });
}

const paragraph = (phrase) => element("p", {}, ...written(phrase));

function picture(key, ...classes) {
  const svg = element("template", { innerHTML: data.pictures[key] }).content.firstChild;
  svg.classList.add("picture", ...classes);
  return svg;
}

/** Scrolls as little as it can. Where the screen cannot hold them all, the last one comes first. */
function bringIntoView(...ids) {
  for (const id of ids) byId(id).scrollIntoView({ block: "nearest" });
}

byId("practice").hidden = false;
