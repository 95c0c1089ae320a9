// Keeps the pupil's games in the browser. Only settings and moves are kept, never typed text.
// Where the browser refuses storage, the tab's history holds them, which outlasts reload and Back.

const storageKey = (slot) => `${data.storageKey}/${slot}`;

function showNotice(key) {
  byId("notice").replaceChildren(...written(say(key)));
  byId("notice").hidden = false;
}

function save(slot, value) {
  const key = storageKey(slot);
  const { [key]: _, ...others } = history.state ?? {};
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    if (history.state?.[key]) history.replaceState(others, "");
  } catch {
    showNotice("not-saved");
    history.replaceState({ ...others, [key]: JSON.stringify(value) }, "");
  }
}

function savedText(key) {
  try {
    return history.state?.[key] ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** What `rebuild` makes of the saved value. If it throws, the value is damaged, and is dropped. */
function restore(slot, rebuild) {
  const text = savedText(storageKey(slot));
  if (text === null) return null;
  try {
    return rebuild(JSON.parse(text));
  } catch {
    save(slot, undefined);
    showNotice("damaged");
    return null;
  }
}

function demand(condition) {
  if (!condition) throw new RangeError("The saved game does not follow the rules.");
}

// A page that Back revives from memory may be older than what is saved.
addEventListener("pageshow", (event) => event.persisted && location.reload());
// The table brings itself into view, and the browser must not scroll away from it.
history.scrollRestoration = "manual";
