// Keeps the pupil's work in the browser. Only answers are kept, never other text that was typed.
// Where the browser refuses storage, the tab's history holds the work, which outlasts a reload.

const ANSWER = /^(\?|[A-Z]+|-?\d+(,\d+)?([r/]-?\d+(,\d+)?)*)$/;
const keyOf = (sheet) => `regelvakt/oving/${sheet.fingerprint}/${sheet.number}`;
const LAST_SHEET = `regelvakt/oving/${data.sheets[0].fingerprint}/av-${data.sheets.length}`;
const unsaved = { ...history.state?.unsaved };

function keep(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    unsaved[key] = value;
    history.replaceState({ ...history.state, unsaved }, "");
    byId("notice").textContent = say("not-saved");
    byId("notice").hidden = false;
  }
}

function kept(key) {
  try {
    return unsaved[key] ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** The work on a sheet, as far as what is saved makes sense. */
function workOn(sheet, saved = kept(keyOf(sheet))) {
  const answer = (text) => (typeof text === "string" && ANSWER.test(text) ? text : null);
  const within = (number, most) => (Number.isInteger(number) && number >= 0 && number <= most ? number : 0);
  const texts = (list) => (Array.isArray(list) ? list.map(String) : []);
  return {
    place: within(saved?.place, sheet.tasks.length),
    isHandedIn: saved?.isHandedIn === true,
    tasks: sheet.tasks.map((task, place) => {
      const one = saved?.tasks?.[place] ?? {};
      return {
        entries: texts(one.entries),
        squares: texts(one.squares),
        first: answer(one.first),
        last: answer(one.last),
        hadHint: one.hadHint === true,
        isSolved: one.isSolved === true,
        steps: within(one.steps, task.steps.length),
      };
    }),
  };
}

// A page that Back revives from memory may be older than what is saved.
addEventListener("pageshow", (event) => event.persisted && location.reload());
history.scrollRestoration = "manual";
