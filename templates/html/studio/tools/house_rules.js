// An answer counts at once: it goes into this page's address and the links to the other screens.
const form = document.getElementById("answers");

function withAnswers(address) {
  const url = new URL(address);
  url.searchParams.delete("rule");
  url.searchParams.delete("confirm");
  for (const radio of form.querySelectorAll("[data-house-rule]:checked"))
    url.searchParams.append("rule", `${radio.name}=${radio.value}`);
  return url;
}

form.addEventListener("change", () => {
  for (const link of document.querySelectorAll(".bar nav a, .onward")) link.href = withAnswers(link.href);
  // It names the earlier answers. Its room is kept, so that the page does not jump.
  document.getElementById("confirmed")?.classList.add("outdated");
  const here = withAnswers(location.href);
  here.pathname = "{{ url_for('tools.house_rules') }}";
  history.replaceState(null, "", here);
});
document.querySelector(".error")?.scrollIntoView({ block: "center" });
