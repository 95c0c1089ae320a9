// What a pupil typed, and which way of thinking would give that answer.

const NUMERALS = {
  ...Object.fromEntries("null en to tre fire fem seks sju åtte ni ti".split(" ").map((word, n) => [word, n])),
  ingen: 0, inga: 0, ingenting: 0, uten: 0, utan: 0, én: 1, ein: 1, éin: 1, ei: 1, éi: 1, syv: 7,
};
// An answer is read as a row of letters: N for a number, E for «hver», R for «rest», which may
// stand on either side of its number, and L for the words that follow what is left over.
const MEANINGS = [
  [/^(hver|kvar|per|pr)$/, "E"],
  [/^(rest|resten|r)$/, "R"],
  [/^(igjen|att|overs|tilovers)$/, "L"],
  [/^(og|med|men|så|i|til|på|er|blir|det|de|dei|vi|alle|får|gull|(gull)?brikker?|stk|tyv|tjuv|[,.:;=()+!…])$/, ""],
];
const EACH_FIRST = /^E?NE?(R|[RL]NL?|N[RL]+)?$/;
const REST_FIRST = /^(RN|NL)(EN|NE)$/;
const DECIMAL = /^(\d{1,4}) ?[,.] ?(\d{1,12})(\D*)$/;

function lettersOf(text) {
  const numbers = [];
  const letters = (text.match(/\d+|\p{L}+|\S/gu) ?? []).map((word) => {
    if (!/^\d{1,4}$/.test(word) && !Object.hasOwn(NUMERALS, word)) {
      return MEANINGS.find(([pattern]) => pattern.test(word))?.[1] ?? "?";
    }
    numbers.push(NUMERALS[word] ?? Number(word));
    return "N";
  });
  return { shape: letters.join(""), numbers };
}

// {each, rest}, where a rest that is not given is null; {each, decimals}; or null.
function readAnswer(typed) {
  const text = typed.toLowerCase().replace(/\s+/g, " ").trim()
    .replace(/^[\d :/()+]*= ?/, "")
    .replace(/\bi rest\b(?![ .:=]*\d+$)/, "igjen")
    .replace(/går opp|ikke noen? rest|ikkje nokon rest/, "rest 0");
  const { shape, numbers: [first, second = null] } = lettersOf(text);
  if (EACH_FIRST.test(shape)) return { each: first, rest: second };
  if (REST_FIRST.test(shape)) return { each: second, rest: first };
  const [, whole, decimals, after] = DECIMAL.exec(text) ?? [];
  if (!whole || !/^E?$/.test(lettersOf(after).shape)) return null;
  return Number(decimals) ? { each: Number(whole), decimals } : { each: Number(whole), rest: 0 };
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
    if (!joins && answer.each === each && answer.rest === rest + lying) return "whole-heap";
    if (!joins && solves(answer, gold + lying, divisor)) return "added-carry";
  }
  if ((dividend < divisor || answer.decimals) && solves(answer, divisor, dividend)) return "turned-round";
  if (crowds.some((crowd) => solves(answer, dividend, crowd))) return `by-all-${kind}`;
  if (answer.decimals) return "wrong-decimal";
  if (answer.each === each) return "wrong-rest";
  return answer.each > each ? "too-many" : "too-few";
}
