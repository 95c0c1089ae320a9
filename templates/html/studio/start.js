const again = byId("again"), codeForm = byId("code").form;
const classList = watchClassList(() => {});

// A message goes when its field is changed. The code's may be about the list or the recipe too.
again.addEventListener("input", ({ target }) => {
  if (target.form === codeForm) showError("code");
  if (target.name.startsWith("pupils")) byId("pupils-file-kept")?.remove();
  if (target.name !== "recipe") return;
  // The server refuses a large file unread, and could then not give back what was typed beside it.
  const large = target.files[0]?.size > again.dataset.mostBytes;
  showError(target.id, large ? again.dataset.large : "");
  if (large) target.value = "";
  else byId(`${target.id}-kept`)?.remove();
});
for (const button of again.querySelectorAll(".kept button")) {
  button.addEventListener("click", () => {
    const kept = button.closest(".kept");
    kept.parentElement.querySelector("[type=file]").focus();
    kept.remove();
  });
}

/** Sends the class list as it came too, since an older release may have read it otherwise. */
function send() {
  const source = classList.source();
  if (source && !classList.inDoubt) {
    const files = new DataTransfer();
    files.items.add(new File([source], "list"));
    byId("pupils-file").files = files.files;
  }
  codeForm.submit();
}

codeForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  await classList.idle();
  if (!classList.inDoubt) return send();
  codeForm.querySelector("details").open = true;
  byId("pupils-file").focus();
});

// The other language gets what was typed and chosen in both forms, and only shows it again.
for (const link of document.querySelectorAll(".languages a")) {
  link.addEventListener("click", async (event) => {
    const chosen = [...again.querySelectorAll("input, textarea")].some((field) => field.value);
    if (!chosen) return;
    event.preventDefault();
    await classList.idle();
    byId("recipe").name = "other-recipe";
    for (const field of byId("recipe").form.querySelectorAll("input")) field.setAttribute("form", codeForm.id);
    codeForm.action = `${link.href}&switch=1`;
    send();
  });
}
