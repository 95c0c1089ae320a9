// The form holds names, so it travels only in a POST and is kept in no address or storage.
const form = document.getElementById("marking");
const result = document.getElementById("overview-title");
const DOUBLE_PRESS_MS = 1500;
let lastSent = { time: -Infinity };

for (const link of document.querySelectorAll(".languages a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    form.setAttribute("action", link.getAttribute("href") + (result ? "" : "&switch=1"));
    form.submit();
  });
}

for (const input of form.querySelectorAll("[type=file]")) {
  input.addEventListener("change", () => {
    const isLarge = input.files[0]?.size > Number(form.dataset.mostBytes);
    document.getElementById(`${input.id}-error`).textContent = isLarge ? form.dataset.large : "";
    if (isLarge) input.value = "";
  });
}

form.addEventListener("submit", (event) => {
  const isRepeat = event.submitter === lastSent.button && performance.now() - lastSent.time < DOUBLE_PRESS_MS;
  if (isRepeat) event.preventDefault();
  else lastSent = { button: event.submitter, time: performance.now() };
});

document.getElementById("print")?.addEventListener("click", () => print());
result?.focus({ preventScroll: true });
result?.scrollIntoView();
