// What the page says, from the phrases that Python wrote.
Gull.words = (() => {
  const { phrases, names, cardNames, cardPlurals } = Gull.data;
  const capital = (text) => text[0].toUpperCase() + text.slice(1);
  const unbroken = (text) => text.replaceAll(" ", "\u00a0");
  const say = (key, values = {}) => capital(phrases[key].replace(/\{(\w+)\}/g, (_, gap) => values[gap]));
  const tokens = (amount) => `${amount}\u00a0${phrases[amount === 1 ? "token" : "tokens"]}`;
  const name = (seat) => (seat === Gull.Game.PUPIL ? phrases.you : names[seat]);
  const listing = (items) => [items.slice(0, -1).join(", "), ...items.slice(-1)].filter(Boolean).join(" og ");
  const who = (seats) => listing(seats.map(name));
  const number = (seats) => (seats.length > 1 ? "many" : "one");

  function worked({ kind, gold, lying, joins, dividend, divisor }) {
    const { each, rest } = Gull.answers.divide(dividend, divisor);
    const sum = kind === "gold" && joins && lying ? `${unbroken(`${gold} + ${lying} = ${dividend}`)}, og ` : "";
    return say("worked", {
      division: sum + unbroken(`${dividend} : ${divisor} = ${each}${rest ? ` rest ${rest}` : ""}`),
      check: unbroken(`${divisor} · ${each}${rest ? ` + ${rest}` : ""} = ${dividend}`),
    });
  }

  function question({ kind, gold, lying, divisor }) {
    if (kind === "leave") return say("ask.leave", { lying: tokens(lying), divisor });
    return say(lying ? "ask.carry" : "ask.gold", { gold: tokens(gold), lying, divisor });
  }

  function feedback(verdict, typed, division) {
    const answer = Gull.answers.read(typed);
    const needed = answer && answer.each * division.divisor;
    return say(`wrong.${verdict}`, { ...division, ...answer, needed, amount: tokens(division.dividend) });
  }

  function drawn({ kind, rank, lost }, game) {
    const values = { card: cardNames[rank], worth: tokens(game.rules.jokerWorth[game.round]) };
    const lines = [say(`drawn.${kind}`, values)];
    if (kind === "caught") {
      lines.push(say(`caught.${number(game.caught)}`, { who: who(game.caught) }));
      if (lost) lines.push(say(`lost.${number(game.caught)}`, { lost: tokens(lost) }));
    }
    return lines;
  }

  function settled({ kind, each, remainder, treasure, haul }, game) {
    const seats = kind === "shared" ? game.inside : game.leavers;
    const values = { who: who(seats), each: tokens(each), remainder, treasure, haul: tokens(haul) };
    if (kind === "shared") return [say(`shared.${number(seats)}`, values), say("lying", values)];
    const why = !game.onOffer ? "withheld" : remainder < seats.length ? "too-little" : "uneven";
    return [
      each ? say(`picked.${number(seats)}`, values) : remainder && say(`untouched.${why}`, values),
      treasure && say("treasure", values),
      say(`banked.${number(seats)}`, values),
    ].filter(Boolean);
  }

  function ending(game) {
    if (game.over) {
      const gold = tokens(Math.max(...game.banked));
      return [say(`won.${number(game.winners)}`, { who: who(game.winners), gold })];
    }
    const leftOver = game.leftOver && say(game.remainder ? "carried" : "discarded", { remainder: game.leftOver });
    return [say("ended", { round: game.round }), leftOver].filter(Boolean);
  }

  function risk({ dangers, deck }) {
    if (!dangers.length) return [say("risk.none", { deck: deck.length })];
    const counts = [...new Set(dangers)].sort((a, b) => a - b).map((rank) => {
      const copies = dangers.filter((danger) => danger === rank).length;
      return copies === 1 ? cardNames[rank] : `${copies} ${cardPlurals[rank]}`;
    });
    const share = (100 * dangers.length) / deck.length;
    const values = { cards: listing(counts), dangers: dangers.length, deck: deck.length, percent: unbroken(`${Math.round(share)} %`) };
    return [say("risk.count", values), say(Number.isInteger(share) ? "risk.exactly" : "risk.about", values)];
  }

  return { say, capital, tokens, name, who, worked, question, feedback, drawn, settled, ending, risk };
})();
