for (const button of document.querySelectorAll("button.print")) {
  button.parentElement.hidden = false;
  button.addEventListener("click", () => print());
}
