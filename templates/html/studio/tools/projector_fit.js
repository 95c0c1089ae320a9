// Gives a slide the layout and the largest type with which all that is shown fits the screen.
const LAYOUTS = ["even", "wide-solution", "stacked", "stacked-row"];
const SMALLEST_TYPE = 12, FEWEST_LINES = 16;
// Another layout must give this much larger type, so that the slide seldom rearranges itself.
const WORTH_A_CHANGE = 1.12;

function fitsAt(slide, size) {
  slide.style.fontSize = `${size}px`;
  const parts = [slide, ...slide.querySelectorAll(".given, .written, .solution, .listing")];
  return slide.scrollHeight <= slide.clientHeight && parts.every((part) => part.scrollWidth <= part.clientWidth);
}

/** From `low` to `high`. It is `low` too if nothing fits. */
function largestType(slide, low, high) {
  if (low >= high || !fitsAt(slide, low + 1)) return low;
  for (low += 1; low < high; ) {
    const middle = Math.ceil((low + high) / 2);
    if (fitsAt(slide, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** A slide that has only `grown`, and still fits, stays as it is. */
function fit(slide, grown) {
  const before = grown && parseInt(slide.style.fontSize);
  if (before && fitsAt(slide, before)) return;
  const high = Math.floor(innerHeight / FEWEST_LINES);
  const stage = slide.parentElement;
  stage.style.setProperty("--above", `${stage.offsetTop}px`);
  slide.style.fontSize = "";
  // The style sheet decides which screens are too small for this, and scroll instead.
  if (!getComputedStyle(stage).getPropertyValue("--fitted")) return;
  let layout = (slide.dataset.layout ??= LAYOUTS[0]);
  let size = largestType(slide, SMALLEST_TYPE, before || high);
  let toBeat = size > SMALLEST_TYPE ? Math.floor(size * WORTH_A_CHANGE) : size;
  for (const other of LAYOUTS.filter((one) => one !== layout)) {
    slide.dataset.layout = other;
    const found = largestType(slide, toBeat, high);
    if (found > toBeat) [layout, size, toBeat] = [other, found, found];
  }
  slide.dataset.layout = layout;
  slide.style.fontSize = `${size}px`;
}
