// The second half of a double tap on a year can land on this screen, and must not pick a topic.
addEventListener("click", (event) => event.detail > 1 && event.preventDefault(), true);
