// Draws a match. Suits mean nothing in Delkonge, so they live here alone.

const SUITS = 4;

class TableScreen {
  constructor(match, words, onCard) {
    Object.assign(this, { match, words, onCard, events: [] });
    const { hands, top } = match.position;
    const taken = {};
    const suitOf = (rank, seat) => {
      if (match.engine.rules.ownCards.includes(rank)) return seat;
      taken[rank] = (taken[rank] ?? rank) + 1;
      return taken[rank] % SUITS;
    };
    this.hands = hands.map((hand, seat) => hand.map((rank) => ({ rank, suit: suitOf(rank, seat) })));
    this.pile = top === null ? [] : [`held-${top}-${suitOf(top)}`];
  }

  show() {
    document.body.dataset.seats = this.hands.length;
    byId("events").replaceChildren(...this.events.map(paragraph));
    this.advise("");
    this.showPile();
    this.showOpponents();
    this.showHand();
  }

  /** 0 for the player after the pupil. */
  placeOf(seat) {
    return (seat - this.match.you - 1 + this.hands.length) % this.hands.length;
  }

  nameOf(seat) {
    return seat === this.match.you ? say("you") : say(`name.${this.placeOf(seat)}`);
  }

  /** Shows a move that the match has just made. `suit` tells which card the pupil picked. */
  showMove(seat, move, suit) {
    const { engine, position, you } = this.match;
    const held = this.hands[seat - 1];
    const card = held.find((one) => one.rank === engine.rankOf(move) && one.suit === (suit ?? one.suit));
    this.hands[seat - 1] = position.hands[seat - 1].length ? held.filter((one) => one !== card) : [];
    this.pile = position.top === null ? [] : [...this.pile.slice(-1), `played-${move}-${card.suit}`];
    this.showPile();
    this.showOpponents();
    if (seat === you) this.showHand();
  }

  /** The top card lies askew on the one before it, so that both numbers of the division show. */
  showPile() {
    const value = this.match.position.top;
    const keys = this.pile.length ? this.pile : ["empty"];
    byId("pile").replaceChildren(...keys.map((key) => picture(key)));
    byId("top").textContent = say(value === null ? "empty" : "top", { value });
  }

  showPrize() {
    byId("pile").replaceChildren(picture("prize", "prize"));
    byId("top").textContent = say("cheer");
  }

  showOpponents() {
    const { you, yourTurn } = this.match;
    const seats = this.hands.length;
    const clockwise = this.hands.slice(1).map((_, step) => ((you + step) % seats) + 1);
    byId("opponents").replaceChildren(...clockwise.map((seat) => this.opponent(seat)));
    byId("own").classList.toggle("moving", yourTurn);
  }

  opponent(seat) {
    const { match, words } = this;
    const held = this.hands[seat - 1];
    const isOpen = match instanceof Puzzle;
    // Everyone starts with the same face cards and plays them openly, so those left are no secret.
    const known = held.filter(({ rank }) => isOpen || match.engine.rules.thrown.includes(rank));
    const backs = held.slice(known.length).map(() => picture("back", "back"));
    const faces = known.map(({ rank, suit }) => picture(`held-${rank}-${suit}`));
    const fan = element("div", { className: isOpen ? "fan open" : "fan" }, ...backs, ...faces);
    if (known.length) {
      fan.setAttribute("role", "img");
      const cards = words.cards(known.map(({ rank }) => rank));
      fan.setAttribute("aria-label", say(isOpen ? "holds" : "faces-left", { cards }));
    }
    const count = say(held.length ? "held" : "out", { count: held.length });
    const label = element("p", {}, element("strong", {}, this.nameOf(seat)), " ", count);
    const className = match.position.turn === seat ? "moving" : held.length ? "" : "out";
    return element("li", { className }, picture(`face-${this.placeOf(seat)}`, "face"), label, fan);
  }

  showHand() {
    const buttons = this.hands[this.match.you - 1].map((card) => {
      const button = element("button", { type: "button" }, picture(`held-${card.rank}-${card.suit}`));
      button.onclick = () => this.onCard(card, button);
      button.dataset.rank = card.rank;
      button.setAttribute("aria-label", this.words.card(card.rank));
      return button;
    });
    byId("hand").replaceChildren(...buttons);
  }

  buttonsOf(rank) {
    return [...byId("hand").querySelectorAll(`[data-rank="${rank}"]`)];
  }

  markPlayable(ranks) {
    for (const rank of ranks) {
      for (const button of this.buttonsOf(rank)) {
        button.append(picture("playable"));
        button.setAttribute("aria-label", say("playable", { card: this.words.card(rank) }));
      }
    }
  }

  /** Lifts one card out of the hand, or none. */
  raise(button) {
    for (const one of byId("hand").children) one.classList.toggle("raised", one === button);
  }

  /** Adds to the account of what has happened since the pupil last moved. */
  tell(sentence) {
    this.events.push(sentence);
    this.announce(sentence);
  }

  /** Says how things stand now. That is said anew whenever the table is shown, so it is not kept. */
  announce(sentence) {
    byId("events").append(paragraph(sentence));
    this.showNewest();
  }

  showNewest() {
    byId("events").scrollTop = byId("events").scrollHeight;
  }

  advise(sentence, { isRefusal = false } = {}) {
    byId("advice").classList.toggle("refusal", isRefusal);
    byId("advice").replaceChildren(...(sentence ? written(sentence) : []));
  }

  clearWords() {
    this.events = [];
    byId("events").replaceChildren();
    this.advise("");
  }
}
