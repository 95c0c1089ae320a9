// Guards against a clumsy finger.

const DOUBLE_PRESS_MS = 500;
const FINGER_PX = 40;

// A press often puts another choice under the finger, or in focus. So a quick series of presses
// on one spot, or on one key, counts as the first alone.
let lastTap = { time: -Infinity };
let lastKeyPress = -Infinity;

// A touch also sends mousedown, on which a list would open or a field take the focus.
addEventListener("mousedown", (event) => {
  const { clientX: x, clientY: y } = event;
  const isSoon = performance.now() - lastTap.time < DOUBLE_PRESS_MS;
  const isRepeat = isSoon && Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER_PX;
  lastTap = { x, y, isRepeat, time: isRepeat || event.target.closest("button") ? performance.now() : -Infinity };
  if (isRepeat) event.preventDefault();
}, true);

addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key)) lastKeyPress = -Infinity;
  else if (event.repeat && event.key === "Enter") event.preventDefault();
}, true);

function isRepeatedKey(event) {
  if (!event.isTrusted || !event.target.closest("button")) return false;
  const isRepeat = performance.now() - lastKeyPress < DOUBLE_PRESS_MS;
  lastKeyPress = performance.now();
  return isRepeat;
}

addEventListener("click", (event) => {
  // `detail` counts the taps, and is 0 when a key pressed the button.
  if (!(event.detail ? lastTap.isRepeat : isRepeatedKey(event))) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

/** Does `action` only if the pupil says yes to the question under `key`. */
function askFirst(key, action) {
  byId("confirm-question").textContent = say(`${key}.question`);
  byId("confirm-yes").textContent = say(`${key}.yes`);
  byId("confirm-yes").onclick = () => {
    byId("confirm").close();
    action();
  };
  byId("confirm").showModal();
}

byId("confirm-no").onclick = () => byId("confirm").close();
