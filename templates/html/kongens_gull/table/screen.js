// Draws a game as it stands: the cards, the remainder and the thieves.

const goldPicture = (amount) => picture(`gold-${amount}` in data.pictures ? `gold-${amount}` : "heap");

function drawnCards(game) {
  const ranks = game.catcher ? [...game.drawn, game.catcher] : game.drawn;
  return ranks.map((rank, index) => {
    const copy = ranks.slice(0, index).filter((earlier) => earlier === rank).length;
    const look = rank === game.catcher ? "catcher" : "";
    return element("li", { className: look }, picture(`card-${rank}-${copy}`), element("span", { className: "unseen" }, cardName(rank)));
  });
}

function thief(game, seat) {
  const inside = game.inside.includes(seat);
  const leaving = game.leavers.includes(seat);
  const state = game.caught.includes(seat) ? "caught" : inside ? "inside" : "out";
  const figure = element("div", { className: "figure" }, picture(`${state}-${seat}`));
  if (leaving || (inside && game.leavers.length)) figure.append(picture(leaving ? "leave" : "stay"));
  const winner = game.over && game.winners.includes(seat);
  const status = winner ? "winner" : inside && leaving ? "leaving" : state;
  return element(
    "li", { className: `seat ${status}` }, figure,
    element("b", {}, capital(nameOf(seat))),
    element("span", { className: "state" }, capital(say(`seat.${status}`))),
    element("span", { className: "amount" }, ...(inside ? [picture("gold-1"), say("seat.held", { gold: game.held })] : [])),
    element("span", { className: "amount" }, picture("sack"), say("seat.banked", { gold: game.banked[seat - 1] })),
  );
}

function drawGame(game) {
  byId("round").textContent = say("round", { round: game.round, rounds: game.rules.rounds });
  byId("deck").replaceChildren(picture("deck"), say("deck", { deck: game.deck.length }));
  byId("remainder").replaceChildren(goldPicture(game.remainder), say("remainder", { remainder: game.remainder }));
  byId("cards").replaceChildren(...drawnCards(game));
  byId("seats").replaceChildren(...game.seats.map((seat) => thief(game, seat)));
}
