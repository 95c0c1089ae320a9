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

/** Words the fault of a game number in the page's language, where the browser would use its own. */
function checkNumber() {
  const field = byId("number");
  field.setCustomValidity("");
  if (!field.validity.valid) field.setCustomValidity(field.dataset.fault);
}

function showNumberAfter(number) {
  byId("number").value = (number % byId("number").max) + 1;
  checkNumber();
}

byId("number").oninput = checkNumber;
byId("practice").hidden = false;
