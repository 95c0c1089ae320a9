// Reads what the pupil typed or ticked as an answer in the receipt's notation, and judges it.

const NUMBER = "(-?\\d{1,12}(?:,\\d{1,7})?)";
// A unit may follow, as in «4 båter».
const TYPED = new RegExp(`^${NUMBER}(?:,? ?(?:og |med |i )?r(?:est)?[.:]? ?${NUMBER})?(?: (?!r(?:est)?$)[a-zæøå]+)?\\.?$`);
const NONE_TICKED = "0";
const letterOf = (place) => String.fromCharCode(65 + place);
const valueOf = (number) => Number(number.replace(",", "."));

/** One or two numbers, such as ["3", "2"] for «3 rest 2», or null if the text is neither. */
function numbersIn(text) {
  const plain = text.trim().toLowerCase().replace(/\s+/g, " ").replace(/[−–]/g, "-")
    .replace(/(\d) (?=\d{3}(?!\d))/g, "$1").replace(/(\d)\.(?=\d)/g, "$1,");
  const shortest = (number) => number.replace(/^(-?)0+(?=\d)/, "$1").replace(/(,\d*?)0+$/, "$1").replace(/,$/, "");
  return plain.match(TYPED)?.slice(1).filter(Boolean).map(shortest) ?? null;
}

/** `entries` has a text for each field, or the letters that are ticked. Gives { answer } or { problem }. */
function readAnswer(task, entries) {
  if (task.options) return entries.length ? { answer: entries.join("") } : { problem: "nothing-chosen" };
  const isDivision = task.hasRemainder || task.fields.length === 1;
  if (!(isDivision ? entries.slice(0, 1) : entries).every((text) => text.trim())) return { problem: "empty" };
  const read = entries.filter((text) => text.trim()).map(numbersIn);
  if (read.includes(null)) return { problem: "unreadable" };
  const numbers = read.flat();
  if (!isDivision) return numbers.length === entries.length ? { answer: numbers.join("/") } : { problem: "unreadable" };
  const [quotient, remainder = "0", ...again] = numbers;
  if (again.some((number) => number !== remainder)) return { problem: "two-remainders" };
  return { answer: remainder === "0" ? quotient : `${quotient}r${remainder}` };
}

function isRight(task, answer) {
  if (task.options) return answer === (task.options.map(([, right], place) => right ? letterOf(place) : "").join("") || NONE_TICKED);
  const values = answer.split(/[r/]/).map(valueOf);
  if (values.length === 1 && values[0] === task.asDecimal) return true;
  return values.length <= task.fields.length
    && task.fields.every(({ value, margin }, place) => Math.abs((values[place] ?? 0) - value) <= margin + 1e-9);
}

/** The name of the misconception behind a wrong answer, which may be empty, and a nudge. */
function nudgeFor(task, answer) {
  const [name = "", hint = ""] = task.mistakes?.[answer] ?? [];
  return [name, hint || (task.options ? nudgeForOptions(task, answer) : nudgeForNumbers(task, answer))];
}

function nudgeForOptions(task, answer) {
  const wrong = task.options.filter(([, right], place) => !right && answer.includes(letterOf(place)));
  const general = !task.several ? "try-again" : wrong.length ? "too-many" : "too-few";
  return wrong.map(([, , hint]) => hint).find(Boolean) ?? say(general);
}

function nudgeForNumbers(task, answer) {
  const numbers = answer.split(/[r/]/);
  if (numbers.length > task.fields.length) return say("one-number");
  if (task.hasRemainder) return say(valueOf(numbers[0]) === task.fields[0].value ? "check-remainder" : "try-again");
  return task.fields.map(({ hints }, place) => hints[numbers[place]]).find(Boolean) ?? say("try-again");
}
