// The server refuses a large file unread, and could then not give back what was typed beside it.
const again = document.getElementById("again");
again.addEventListener("change", ({ target }) => {
  if (!target.files) return;
  const large = target.files[0]?.size > again.dataset.mostBytes;
  document.getElementById(`${target.id}-error`).textContent = large ? again.dataset.large : "";
  target.ariaInvalid = large ? "true" : null;
  if (large) target.value = "";
});
