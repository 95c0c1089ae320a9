// Draws a game as it stands: the cards, the remainder and the thieves.
Gull.board = (() => {
  const { art, cardNames } = Gull.data;
  const { say, capital, name } = Gull.words;
  const byId = (id) => document.getElementById(id);

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  function picture(key) {
    return Object.assign(element("span", "picture"), { innerHTML: art[key] });
  }

  const gold = (amount) => picture(`gold-${amount}` in art ? `gold-${amount}` : "heap");

  function cards(game) {
    const ranks = game.catcher ? [...game.drawn, game.catcher] : game.drawn;
    return ranks.map((rank, index) => {
      const copy = ranks.slice(0, index).filter((earlier) => earlier === rank).length;
      const look = rank === game.catcher ? "catcher" : "";
      return element("li", look, picture(`card-${rank}-${copy}`), element("span", "unseen", cardNames[rank]));
    });
  }

  function thief(game, seat) {
    const inside = game.inside.includes(seat);
    const leaving = game.leavers.includes(seat);
    const state = game.caught.includes(seat) ? "caught" : inside ? "inside" : "out";
    const figure = element("div", "figure", picture(`${state}-${seat}`));
    if (leaving || (inside && game.leavers.length)) figure.append(picture(leaving ? "leave" : "stay"));
    const winner = game.over && game.winners.includes(seat);
    const status = winner ? "winner" : inside && leaving ? "leaving" : state;
    return element(
      "li", `seat ${status}`, figure,
      element("b", "", capital(name(seat))),
      element("span", "state", say(`seat.${status}`)),
      element("span", "amount", ...(inside ? [picture("gold-1"), say("seat.held", { gold: game.held })] : [])),
      element("span", "amount", picture("chest"), say("seat.banked", { gold: game.banked[seat - 1] })),
    );
  }

  function draw(game) {
    byId("round").textContent = say("round", { round: game.round, rounds: game.rules.rounds });
    byId("deck").replaceChildren(picture("deck"), say("deck", { deck: game.deck.length }));
    byId("remainder").replaceChildren(gold(game.remainder), say("remainder", { remainder: game.remainder }));
    byId("cards").replaceChildren(...cards(game));
    byId("seats").replaceChildren(...game.seats.map((seat) => thief(game, seat)));
  }

  return { byId, element, draw };
})();
