// The line under the screen, which says what is loading or being made.
const byId = (id) => document.getElementById(id);
const release = JSON.parse(byId("release").textContent);
const word = (key) => (release.words[document.documentElement.lang] ?? release.words[release.language])[key];

/** Work that gave no answer. `message` is the key of the words that say why. */
class Trouble extends Error {}

const statusLine = (() => {
  const QUICK = 700;
  // The first of these that has something to say is shown.
  const said = { loading: null, work: null, trouble: null, offline: null };
  let slow = false, timer = null;

  function draw() {
    const [from, shown] = Object.entries(said).find(([from, shown]) => shown && (from !== "work" || slow)) ?? [];
    const text = shown ? word(shown.key) : "";
    if (byId("said").textContent !== text) byId("said").textContent = text;
    byId("count").textContent = shown?.count ? `${shown.done} ${word("of")} ${shown.total}` : "";
    const bar = byId("progress");
    bar.hidden = !shown || !("done" in shown || from === "work");
    if (shown?.total) bar.value = shown.done / shown.total;
    else bar.removeAttribute("value");
    byId("stop").hidden = !(said.work && slow);
    byId("status").dataset.from = from ?? "";
    byId("status").setAttribute("aria-label", word("label"));
    byId("stop").textContent = word("stop");
    for (const link of byId("status").querySelectorAll("a")) link.textContent = word(link.id);
    byId("ready-made").href = `../${document.documentElement.lang}/index.html#ark`;
  }

  return {
    draw,
    /** `shown` is null, or has the `key` of its words, and perhaps `done` of `total`. */
    set(from, shown) {
      if (from === "work" && !shown !== !said.work) {
        // Work that is over at once is not worth a flicker.
        clearTimeout(timer);
        slow = false;
        if (shown) timer = setTimeout(() => ((slow = true), draw()), QUICK);
      }
      if (from === "work" && shown) said.trouble = null;
      said[from] = shown;
      draw();
    },
  };
})();
