// What a pupil typed, and which way of thinking would give that answer.

const EACH = / ?(?:til |på )?(?:hver|kvar)/;
const WHOLE = /^(\d{1,4})(?:[ ,]*(?:og |med )?(?:rest|r)[ .:=]*(\d{1,4})?|[ ,]*(?:,|og|med) *(\d{1,4}) *(?:i rest|til overs))?$/;
const DECIMAL = /^(\d{1,4}) ?[,.] ?(\d{1,12})$/;

// {each, rest}, where a rest that is not given is null; {each, decimals}; or null.
function readAnswer(typed) {
  const text = typed.toLowerCase().replace(/\s+/g, " ").trim()
    .replace(/^[\d :/()+]*= ?/, "").replace(/[ .…]+$/, "").replace(EACH, "");
  const whole = WHOLE.exec(text);
  if (whole) {
    const rest = whole[2] ?? whole[3];
    return { each: Number(whole[1]), rest: rest === undefined ? null : Number(rest) };
  }
  const decimal = DECIMAL.exec(text);
  if (!decimal) return null;
  const [each, decimals] = [Number(decimal[1]), decimal[2]];
  return Number(decimals) ? { each, decimals } : { each, rest: 0 };
}

const divide = (dividend, divisor) => ({ each: Math.floor(dividend / divisor), rest: dividend % divisor });

// Whether this is an answer to that division. A decimal may be rounded or cut off.
function solves(answer, dividend, divisor) {
  const { each, rest } = divide(dividend, divisor);
  if (answer.each !== each) return false;
  if (!answer.decimals) return answer.rest === null || answer.rest === rest;
  const exact = (rest * 10 ** answer.decimals.length) / divisor;
  return [Math.floor(exact), Math.round(exact)].includes(Number(answer.decimals));
}

function judge(typed, { kind, gold, lying, joins, dividend, divisor, crowds }) {
  const answer = readAnswer(typed);
  if (!answer) return "unread";
  const { each, rest } = divide(dividend, divisor);
  if (answer.each === each && answer.decimals === String(rest)) return "rest-as-decimal";
  if (solves(answer, dividend, divisor)) {
    if (answer.decimals) return "cannot-split";
    return answer.rest === null && rest ? "rest-missing" : "right";
  }
  if (answer.rest >= divisor && answer.each * divisor + answer.rest === dividend) return "stopped-early";
  if (kind === "gold" && lying) {
    if (joins && solves(answer, gold, divisor)) return "forgot-carry";
    const heaped = answer.each === each && answer.rest === rest + lying;
    if (!joins && (heaped || solves(answer, gold + lying, divisor))) return "added-carry";
  }
  if ((dividend < divisor || answer.decimals) && solves(answer, divisor, dividend)) return "turned-round";
  if (crowds.some((crowd) => solves(answer, dividend, crowd))) return `by-all-${kind}`;
  if (answer.decimals) return "wrong-decimal";
  if (answer.each === each) return "wrong-rest";
  return answer.each > each ? "too-many" : "too-few";
}
