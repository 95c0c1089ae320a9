const byId = (id) => document.getElementById(id);
const TYPING_PAUSE = 250;

/**
 * Posts to the studio. Gives {response}, or {errors} by field.
 * An error that belongs to no field is given as one of the field `place`.
 */
async function ask(path, body, place, signal) {
  const { query, gone } = document.querySelector("[data-gone]").dataset;
  try {
    const response = await fetch(path + query, { method: "POST", body, signal });
    if (response.ok) return { response };
    if (response.status === 422) return await response.json();
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return { errors: { [place]: page.getElementById("problem").textContent } };
  } catch {
    return { errors: { [place]: gone } };
  }
}

/** Shows a message beside a field. An empty message takes the last one away. */
function showError(name, message = "") {
  const place = byId(`${name}-error`) ?? byId("preview-error");
  place.textContent = message;
  if (message) place.closest("details")?.setAttribute("open", "");
  const field = document.querySelector(`.field > #${name}`);
  if (message) field?.setAttribute("aria-invalid", "true");
  else field?.removeAttribute("aria-invalid");
}
