const form = document.querySelector("form");
const answer = document.getElementById("svar");
const chosen = () => String(new URLSearchParams(new FormData(form)));

// The ruling is about the cards that the page came with, and is shown only beside those.
form.reset();
const ruledOn = chosen();
function showMatchingAnswer() {
  if (answer) answer.hidden = chosen() !== ruledOn;
}
form.addEventListener("change", showMatchingAnswer);
// After Back, a browser puts in the cards that were clicked last, with no change event.
addEventListener("pageshow", () => {
  form.reset();
  showMatchingAnswer();
});

followInLanguageLinks(form);
document.querySelector(".error")?.scrollIntoView({ block: "center" });
