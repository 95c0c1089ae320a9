// A download is made from the form once every swap and upload has reached it.
const HALVES = ["pdf/oppgaver", "pdf/fasit"];
let lastDownload = null, lastHalf = null;

/** All that decides the content of the sheets and their key. */
function setAsItStands() {
  const shapesTheSet = ([name]) => !/^(own-|note-|view$|sheet$|swap$|unnamed$)/.test(name);
  return JSON.stringify([...new FormData(form)].filter(shapesTheSet));
}

function noteChangeSinceDownload() {
  byId("download-outdated").hidden = !lastDownload || lastDownload === setAsItStands();
}

async function download(button) {
  if (button.ariaDisabled === "true") return;
  const status = byId("download-status");
  button.setAttribute("aria-disabled", "true");
  status.textContent = words.fetching;
  byId("download-notes").replaceChildren();
  showError("download");
  try {
    status.textContent = (await formIsUsable()) ? await save(button.dataset.download) : "";
  } catch {
    status.textContent = "";
    showError("download", words.gone);
  }
  button.removeAttribute("aria-disabled");
}

/** Gives the line that says what was saved. */
async function save(wanted) {
  const set = setAsItStands(), notes = [];
  // One half must never be fetched to go with the other half of an earlier set.
  if (HALVES.includes(wanted) && lastHalf && lastHalf.wanted !== wanted && lastHalf.set !== set) {
    wanted = "pdf";
    notes.push(words.bothAgain);
  }
  const { response, errors } = await ask("/ark/last-ned", filled({ download: wanted }), "download");
  if (errors) {
    if (set === setAsItStands()) showErrors(errors);
    form.querySelector("[aria-invalid]")?.focus();
    return "";
  }
  const header = response.headers.get("Content-Disposition");
  const [, name] = header.match(/filename\*=UTF-8''(.+)/) ?? header.match(/filename="?([^";]+)/);
  const link = document.createElement("a");
  link.download = decodeURIComponent(name);
  link.href = URL.createObjectURL(await response.blob());
  link.click();

  if (wanted.startsWith("pdf")) lastHalf = wanted === "pdf" ? null : { wanted, set };
  lastDownload = set;
  noteChangeSinceDownload();
  for (const name of ["X-Note", "X-Details"])
    notes.push(...decodeURIComponent(response.headers.get(name) ?? "").split("\n"));
  const item = (note) => Object.assign(document.createElement("li"), { textContent: note });
  byId("download-notes").replaceChildren(...notes.filter(Boolean).map(item));
  return `${words.fetched} ${link.download}`;
}

for (const button of form.querySelectorAll("[data-download]")) button.addEventListener("click", () => download(button));
