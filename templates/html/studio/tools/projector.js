const byId = (id) => document.getElementById(id);
const slides = [...document.querySelectorAll(".slide")];
const stepsOf = (place) => [...slides[place].querySelectorAll(".step")];
// The address ends in the exercise and the number of steps shown, such as #3.2, for a reload.
const [number, shown] = location.hash.slice(1).split(".").map(Number);
let place = slides[number - 1] ? number - 1 : 0;
let revealed = stepsOf(place)[shown - 1] ? shown : 0;

/** The method's picture grows with the steps. `data-from` has the first step of each picture. */
function showStage(given) {
  const current = given.dataset.from.split(" ").findLastIndex((from) => Number(from) <= revealed);
  const pictures = given.querySelectorAll(":scope > .drawing");
  pictures.forEach((picture, at) => picture.toggleAttribute("hidden", at !== current));
  given.hidden = current < 0 && !given.querySelector(".written");
}

function draw({ grown = false } = {}) {
  const steps = stepsOf(place);
  slides.forEach((slide, at) => (slide.hidden = at !== place));
  steps.forEach((step, at) => (step.hidden = at >= revealed));
  for (const given of slides[place].querySelectorAll(".given")) showStage(given);
  const spent = {
    previous: place === 0,
    next: place === slides.length - 1,
    back: revealed === 0,
    forward: revealed === steps.length,
  };
  for (const [id, is] of Object.entries(spent)) byId(id).setAttribute("aria-disabled", is);
  fit(slides[place], grown);
}

function remember() {
  const hash = `#${place + 1}.${revealed}`;
  for (const link of document.querySelectorAll(".languages a")) link.hash = hash;
  // Safari refuses more than a hundred changes of address in a few seconds, as from a held key.
  try {
    history.replaceState(null, "", hash);
  } catch {}
}

/** Gives false if there is no such exercise or step. */
function go(toPlace, toRevealed) {
  if (!slides[toPlace] || toRevealed < 0 || toRevealed > stepsOf(toPlace).length) return false;
  const grown = toPlace === place && toRevealed > revealed;
  [place, revealed] = [toPlace, toRevealed];
  draw({ grown });
  remember();
  const news = revealed ? [stepsOf(place)[revealed - 1]] : [...slides[place].children].slice(0, 2);
  byId("spoken").textContent = news.map((part) => part.textContent).join(" ");
  news[0].scrollIntoView({ block: "nearest" });
  return true;
}

const moves = {
  previous: () => go(place - 1, 0),
  next: () => go(place + 1, 0),
  back: () => go(place, revealed - 1),
  forward: () => go(place, revealed + 1),
  "full-screen": () =>
    document.fullscreenElement ? document.exitFullscreen() : byId("stage").requestFullscreen(),
};
for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
// A control that was clicked gives up the focus. Otherwise Space would press it again.
byId("stage").addEventListener("click", ({ detail, target }) => detail && target.closest("button, summary")?.blur());

// A presenter's remote control sends Page Down and Page Up.
document.addEventListener("keydown", (event) => {
  if (event.target.closest("form") || event.altKey || event.ctrlKey || event.metaKey) return;
  let { key } = event;
  if (key === " " && !event.target.closest("button, summary")) key = event.shiftKey ? "PageUp" : "PageDown";
  if (["ArrowRight", "PageDown"].includes(key)) moves.forward() || moves.next();
  else if (["ArrowLeft", "PageUp"].includes(key)) moves.back() || moves.previous();
  else return;
  event.preventDefault();
});

const refit = () => fit(slides[place]);
for (const rules of document.querySelectorAll(".slide details")) rules.addEventListener("toggle", refit);
for (const change of ["resize", "fullscreenchange"]) addEventListener(change, refit);
document.fonts.addEventListener("loadingdone", refit);

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("controls").hidden = false;
draw();
remember();

// The teacher's own title stays out of the address, so it is posted to the other language.
for (const link of byId("own-title") ? document.querySelectorAll(".languages a") : []) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    Object.assign(byId("own-title"), { action: link.href }).submit();
  });
}
