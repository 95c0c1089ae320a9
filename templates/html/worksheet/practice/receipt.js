// The line that the pupil hands in. `receipt.py` reads it, and says how the check is made.

const NO_ANSWER = "?";

function receiptParts(sheet, work) {
  const { checks, signs, weight } = data.receipt;
  const answers = work.tasks.map(({ first, hadHint }) => (first ?? NO_ANSWER) + (hadHint ? "*" : ""));
  const body = [sheet.number, ...answers].join(" ").toUpperCase();
  const total = [...body].reduce((sum, sign) => (sum * weight + signs.indexOf(sign) + checks.length) % checks.length, sheet.checkStart);
  return [`Ark ${sheet.number}:`, ...answers, `(${checks[total]})`];
}

function showReceipt(sheet, work) {
  const isRightAtOnce = ({ first, hadHint }, place) => first && first !== NO_ANSWER && !hadHint && isRight(sheet.tasks[place], first);
  const counts = {
    count: sheet.tasks.length,
    solved: work.tasks.filter((one) => one.isSolved).length,
    right: work.tasks.filter(isRightAtOnce).length,
  };
  const parts = receiptParts(sheet, work), answers = parts.slice(1, -1).join(" ");
  byId("score").textContent = say(data.isTest ? "score-test" : "score", counts);
  byId("receipt").replaceChildren(...parts.flatMap((part) => [" ", element("span", {}, part)]).slice(1));
  const signs = { remainder: /r/, option: /[A-Z]/, hint: /\*/, none: /\?/ };
  byId("receipt-signs").textContent = Object.keys(signs).filter((name) => signs[name].test(answers)).map((name) => say(`sign.${name}`)).join(" ");
  byId("copied").textContent = "";
}

byId("copy").onclick = () => {
  getSelection().selectAllChildren(byId("receipt"));
  // The clipboard's newer interface is closed to a page that is opened from a file or over http.
  byId("copied").textContent = say(document.execCommand("copy") ? "copied" : "copy-yourself");
};
