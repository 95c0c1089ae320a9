// A choice counts at once: it goes into this page's address and the links to the other screens.
const form = document.getElementById("answers");
const PATH = "{{ url_for('house_rules.show') }}";

function withAnswers(address) {
  const url = new URL(address);
  url.searchParams.delete("rule");
  for (const radio of form.querySelectorAll("[data-house-rule]:checked"))
    url.searchParams.append("rule", `${radio.name}=${radio.value}`);
  return url;
}

/** The address of this page as it stands, with the players and jokers of the booklets. */
function here(language) {
  const url = withAnswers(new URL(PATH, location.href));
  url.searchParams.set("language", language);
  for (const [name, value] of new FormData(form))
    if (/^(players-|jokers-|editing$)/.test(name)) url.searchParams.set(name, value);
  return url;
}

function updateLinks() {
  for (const link of document.querySelectorAll(".screens a, .onward")) link.href = withAnswers(link.href);
  for (const link of document.querySelectorAll(".languages a")) link.href = here(link.lang);
}

form.addEventListener("change", ({ target }) => {
  updateLinks();
  // The box names the earlier answers. Its room is kept, so that the page does not jump.
  if (target.type === "radio") document.getElementById("confirmed")?.classList.add("outdated");
  history.replaceState(null, "", here(document.documentElement.lang));
});
// After Back, the browser may have put in other answers than the page came with.
addEventListener("pageshow", updateLinks);
document.querySelector(".error")?.scrollIntoView({ block: "center" });
