// The form in which the pupil picks a game.

const chosenSettings = () => Object.fromEntries(new FormData(byId("settings")));

/** Puts saved settings back in the form. They are damaged if the form would not have given them. */
function restoreSettings(settings) {
  for (const field of byId("settings").querySelectorAll("[name]")) {
    if (field.type === "checkbox") field.checked = field.name in settings;
    else field.value = settings[field.name];
  }
  const isSame = JSON.stringify(chosenSettings()) === JSON.stringify(settings);
  const isSound = isSame && byId("settings").checkValidity();
  if (!isSound) byId("settings").reset();
  demand(isSound);
}

/** Words the fault of a game number in the page's language, where the browser would use its own. */
function checkNumber() {
  const field = byId("number");
  field.setCustomValidity("");
  if (!field.validity.valid) field.setCustomValidity(field.dataset.fault);
}

function showNumberAfter(number) {
  byId("number").value = (number % byId("number").max) + 1;
  checkNumber();
}

byId("number").oninput = checkNumber;
