/** Keeps the links to the other language in step with a form whose fields go into the address. */
function followInLanguageLinks(form) {
  form.addEventListener("input", () => {
    for (const link of document.querySelectorAll(".languages a")) {
      const query = new URLSearchParams(new FormData(form));
      query.set("language", link.lang);
      link.search = query;
    }
  });
}
