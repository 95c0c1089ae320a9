/**
 * Shows how a typed or uploaded class list was read, and lets the teacher choose otherwise.
 *
 * The form gets its pupils from the text in #pupils. A file, or a list that needed choices, is put
 * there as plain rows once nothing about it is in doubt. `onChange` is then called.
 */
function watchClassList(onChange) {
  const text = byId("pupils"), picker = byId("pupils-file"), table = byId("pupils-table");
  // `source` is the file or the earlier text that the choices are about. Without one it is #pupils.
  let source = null, choice = {}, latest = 0, pause = null, underWay = Promise.resolve();
  const list = { unnamed: "", inDoubt: false, idle, source: () => source };

  function read() {
    clearTimeout(pause);
    pause = null;
    const mine = ++latest;
    underWay = fetchReading().then((answer) => mine === latest && show(answer));
  }

  async function fetchReading() {
    if (!source && !text.value.trim()) return {};
    const body = new FormData();
    body.set("file", source ?? new Blob([text.value]));
    body.set("choice", JSON.stringify(choice));
    if (body.get("file").size > table.dataset.mostBytes) return { errors: { pupils: table.dataset.large } };
    const answer = await ask("/ark/klasseliste", body, "pupils");
    return answer.response ? answer.response.json() : answer;
  }

  function show({ errors, text: rows, unnamed = "", summary = "", html = "" }) {
    const focused = table.contains(document.activeElement) && document.activeElement.id;
    const open = table.querySelector("details")?.open;
    table.innerHTML = html;
    if (open) table.querySelector("details")?.setAttribute("open", "");
    if (focused) (byId(focused) ?? byId("list-details"))?.focus({ preventScroll: true });
    byId("pupils-read").textContent = summary;
    list.inDoubt = Boolean(source && errors);
    byId("pupils-unused").hidden = !list.inDoubt;
    showError("pupils-file", source ? errors?.pupils : "");
    if (list.inDoubt) return onChange(false);
    showError("pupils", errors?.pupils);
    list.unnamed = unnamed;
    if (source) text.value = rows;
    onChange(Boolean(source));
  }

  /** Waits until all that was typed or chosen has been read. */
  async function idle() {
    for (let awaited; awaited !== underWay || pause; await awaited) {
      if (pause) read();
      awaited = underWay;
    }
  }

  function readAnew(file) {
    [source, choice] = [file, {}];
    read();
  }

  text.addEventListener("input", () => {
    [source, choice] = [null, {}];
    latest += 1;
    clearTimeout(pause);
    pause = setTimeout(read, TYPING_PAUSE);
  });
  picker.addEventListener("change", () => {
    if (picker.files[0]) readAnew(picker.files[0]);
    picker.value = "";
  });
  byId("pupils-drop").addEventListener("click", () => {
    readAnew(null);
    picker.focus();
  });
  table.addEventListener("click", ({ target }) => target.matches("button") && choose(target));
  table.addEventListener("change", ({ target }) => choose(target));

  function choose({ dataset: { choose: what, line }, value, checked }) {
    source ??= new Blob([text.value]);
    if (what === "sheet") choice = { sheet: value };
    else if (what === "header") choice = { sheet: choice.sheet, header: Number(value) };
    else if (what === "repeats") choice.repeats = value;
    else if (what === "columns") {
      const selects = [...table.querySelectorAll("[data-column]")];
      choice.columns = Object.fromEntries(selects.map((one) => [one.dataset.column, one.value]));
    } else choice.lines = { ...choice.lines, [line]: checked ?? value === "keep" };
    read();
  }

  if (text.value.trim()) read();
  return list;
}
