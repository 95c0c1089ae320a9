// The link is shown as well as copied, since a browser may refuse the page its clipboard.
byId("share").addEventListener("click", async () => {
  if (!(await formIsUsable())) return;
  const { response, errors } = await ask("/ark/lenke", filled({}), "download");
  if (errors) return showErrors(errors);
  const { link, note } = await response.json(), field = byId("shared-link");
  byId("shared").hidden = false;
  field.value = link;
  field.select();
  const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  byId("shared-note").textContent = copied ? `${byId("shared").dataset.copied} ${note}` : note;
});
// It goes when the sheet is made anew, and is no longer the one in the link.
new MutationObserver(() => paper.getAttribute("aria-busy") === "true" && (byId("shared").hidden = true))
  .observe(paper, { attributeFilter: ["aria-busy"] });
