// Picks the phrases that tell what happened, ask for a division and answer the pupil.

const arithmetic = (text) => "`" + text + "`";
const tokens = (amount) => `${amount}\u00a0${say(amount === 1 ? "token" : "tokens")}`;
const cardName = (rank) => say(`card.one.${rank}`);
const nameOf = (seat) => say(seat === PUPIL ? "you" : `name.${seat}`);
const who = (seats) => listing(seats.map(nameOf));
const oneOrMany = (seats) => (seats.length > 1 ? "many" : "one");

function makeWords() {
  function worked({ kind, gold, lying, joins, dividend, divisor }) {
    const { each, rest } = divide(dividend, divisor);
    const sum = kind === "gold" && joins && lying ? `${arithmetic(`${gold} + ${lying} = ${dividend}`)}, og ` : "";
    return say("worked", {
      division: sum + arithmetic(`${dividend} : ${divisor} = ${each}${rest ? ` rest ${rest}` : ""}`),
      check: arithmetic(`${divisor} · ${each}${rest ? ` + ${rest}` : ""} = ${dividend}`),
    });
  }

  function question({ kind, gold, lying, joins, divisor }) {
    if (kind === "leave") return say("ask.leave", { lying: tokens(lying), divisor });
    return say(!lying ? "ask.gold" : joins ? "ask.carry" : "ask.apart", { gold: tokens(gold), lying, divisor });
  }

  function feedback(verdict, typed, division) {
    const answer = readAnswer(typed);
    const needed = answer && answer.each * division.divisor;
    return say(`wrong.${verdict}`, { ...division, ...answer, needed, amount: tokens(division.dividend) });
  }

  function drawn({ kind, rank, lost }, game) {
    const lines = [say(`drawn.${kind}`, { card: cardName(rank) })];
    if (kind === "joker") {
      const { jokers, treasure } = game.treasureFor(1);
      const key = game.jokersShowing === 1 ? "single" : jokers > 1 ? "both" : "one-of-two";
      lines.push(say(`worth.${key}`, { treasure: tokens(treasure) }));
    }
    if (kind === "caught") {
      lines.push(say(`caught.${oneOrMany(game.caught)}`, { who: who(game.caught) }));
      if (lost) lines.push(say(`lost.${oneOrMany(game.caught)}`, { lost: tokens(lost) }));
    }
    return lines;
  }

  function settled({ kind, each, remainder, jokers, treasure, haul }, game) {
    const seats = kind === "shared" ? game.inside : game.leavers;
    const values = { who: who(seats), each: tokens(each), remainder, treasure: tokens(treasure), haul: tokens(haul) };
    if (kind === "shared") return [say(`shared.${oneOrMany(seats)}`, values), say("lying", values)];
    const why = !game.onOffer ? "withheld" : remainder < seats.length ? "too-little" : "uneven";
    return [
      each ? say(`picked.${oneOrMany(seats)}`, values) : remainder && say(`untouched.${why}`, values),
      treasure && say(`treasure.${jokers > 1 ? "both" : "one"}`, values),
      say(`banked.${oneOrMany(seats)}`, values),
    ].filter(Boolean);
  }

  function ending(game) {
    if (game.over) {
      const gold = tokens(Math.max(...game.banked));
      return [say(`won.${oneOrMany(game.winners)}`, { who: who(game.winners), gold })];
    }
    const leftOver = game.leftOver && say(game.remainder ? "carried" : "discarded", { remainder: game.leftOver });
    return [say("ended", { round: game.round }), leftOver].filter(Boolean);
  }

  function risk({ dangers, deck }) {
    if (!dangers.length) return [say("risk.none", { deck: deck.length })];
    const counts = [...new Set(dangers)].sort((a, b) => a - b).map((rank) => {
      const copies = dangers.filter((danger) => danger === rank).length;
      return copies === 1 ? cardName(rank) : `${copies} ${say(`card.many.${rank}`)}`;
    });
    const share = (100 * dangers.length) / deck.length;
    const values = { cards: listing(counts), dangers: dangers.length, deck: deck.length, percent: `${Math.round(share)}\u00a0%` };
    return [say("risk.count", values), say(Number.isInteger(share) ? "risk.exactly" : "risk.about", values)];
  }

  return { worked, question, feedback, drawn, settled, ending, risk };
}
