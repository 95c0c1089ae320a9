// Shows a walkthrough one step at a time. Without this script, and on paper, all steps show.
for (const walkthrough of document.querySelectorAll(".walkthrough")) {
  const part = (selector) => walkthrough.querySelector(selector);
  const steps = [...walkthrough.querySelectorAll(".panel")];
  const last = steps.length - 1;
  let current = 0;

  const show = (index) => {
    current = Math.max(0, Math.min(last, index));
    steps.forEach((step, at) => step.classList.toggle("current", at === current));
    walkthrough.style.setProperty("--progress", (current + 1) / steps.length);
    // A button that is really disabled would drop the keyboard's focus.
    part(".previous").setAttribute("aria-disabled", current === 0);
    part(".next").setAttribute("aria-disabled", current === last);
    part(".place").textContent = part("[role=status]").dataset.pattern.replace("{step}", current + 1);
    part(".spoken").textContent = [...steps[current].querySelectorAll("p")].map((p) => p.textContent).join(" ");
  };

  const toggle = () => {
    const { all, one } = part(".toggle").dataset;
    part(".toggle").textContent = walkthrough.classList.toggle("stepping") ? all : one;
  };

  part(".previous").addEventListener("click", () => show(current - 1));
  part(".next").addEventListener("click", () => show(current + 1));
  part(".toggle").addEventListener("click", toggle);
  walkthrough.addEventListener("keydown", (event) => {
    const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (target === undefined || modified || !walkthrough.classList.contains("stepping")) return;
    event.preventDefault();
    show(target);
  });

  // A click on the picture is then enough for the arrow keys to work.
  walkthrough.tabIndex = -1;
  show(0);
  toggle();
  part(".stepper").hidden = false;
}
