// Written division, with one digit in each square. The focus follows the order of the work.

const squareInputs = () => [...document.querySelectorAll("[data-square]")].sort((a, b) => a.dataset.square - b.dataset.square);
const at = (row, column, span = 1) => `grid-area: ${row + 1} / ${column + 2} / auto / span ${span}`;

function setUpOf(task, remainder) {
  const { digits, divisor, squares } = task.setUp;
  const work = element("div", { class: "work" }, ...[...digits].map((digit, column) => element("span", { style: at(0, column) }, digit)));
  const quotient = element("div", {});
  squares.forEach(([does, round, column], place) => {
    const label = say(`square.${does}`, { divisor });
    const input = element("input", { inputmode: "numeric", "data-square": place, "data-help": label, "aria-label": `${say("square.round", { round: round + 1 })} ${label}` });
    if (does === "divide") return quotient.append(input);
    const row = 2 * round + (does === "multiply" ? 1 : 2);
    if (does === "multiply" && squares[place - 1][0] === "divide") {
      const width = squares[place - 1][2] - column + 2;
      work.append(element("span", { style: at(row, column - 1), "aria-hidden": true }, "−"), element("span", { class: "rule", style: at(row, column - 1, width) }));
    }
    input.setAttribute("style", at(row, column));
    work.append(input);
  });
  const result = element("div", { class: "result" }, element("span", {}, `: ${divisor} = `), quotient);
  const help = element("p", { id: "square-help", "aria-hidden": true }, say("square.start"));
  const across = `--squares: ${digits.length + quotient.children.length}; --letters: ${String(divisor).length}`;
  const whole = element("div", {}, help, element("div", { class: "set-up", style: across }, work, result));
  if (remainder) {
    remainder.id = "remainder";
    remainder.dataset.help = say("square.remainder");
    whole.append(element("label", { class: "remainder" }, task.fields[1].label, remainder));
  }
  return whole;
}

/** Tab, the arrows and a typed digit all go by the order of the work, which is not the page's. */
function moveFrom(input, steps) {
  const inOrder = [...squareInputs(), byId("remainder"), byId("check")].filter((one) => one && !one.hidden);
  const next = inOrder[inOrder.indexOf(input) + steps];
  next?.focus();
  return Boolean(next);
}

byId("inputs").addEventListener("input", ({ target, data: typed }) => {
  if (!target.dataset.square) return;
  target.value = (typed ?? target.value).replace(/\D/g, "").slice(-1);
  target.removeAttribute("aria-invalid");
  if (target.value) moveFrom(target, 1);
});

byId("inputs").addEventListener("keydown", (event) => {
  const { target, key, shiftKey } = event;
  if (!target.dataset.help) return;
  const arrows = target.dataset.square ? { ArrowLeft: -1, ArrowRight: 1 } : {};
  const steps = { ...arrows, Tab: shiftKey ? -1 : 1, Backspace: target.value ? 0 : -1 }[key];
  if (key === "Tab" && shiftKey && target.dataset.square === "0") {
    event.preventDefault();
    byId("task-name").focus();
  } else if (steps && moveFrom(target, steps)) event.preventDefault();
});

byId("inputs").addEventListener("focusin", ({ target }) => {
  if (target.dataset.help) byId("square-help").textContent = target.dataset.help;
});

const quotientIn = (task, digits) => task.setUp.squares.flatMap(([does], place) => (does === "divide" ? [digits[place] ?? ""] : []));

/** Marks the squares that hold a wrong digit, and gives what the first of them is for. */
function markSquares(task) {
  const inputs = squareInputs();
  const wrong = inputs.filter((input, place) => input.value && input.value !== task.setUp.squares[place][3]);
  for (const input of inputs) input.setAttribute("aria-invalid", wrong.includes(input));
  return wrong.length ? say("square.wrong", { help: wrong[0].dataset.help }) : "";
}
