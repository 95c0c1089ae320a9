// One game. Who gets what is looked up in `rules`, the tables that Python wrote.
// The phases are draw, share, choice, leave and ended. In share and leave the gold waits for
// `settle`, and `division` is what the pupil works out first, if there is anything to divide.
const PUPIL = 1;

class Game {
  constructor(rules, seed, { players, jokers, number }) {
    Object.assign(this, { rules, jokers, seed, number, round: 0, remainder: 0, drawn: [] });
    this.seats = Array.from({ length: players }, (_, index) => index + 1);
    this.banked = this.seats.map(() => 0);
    this.deck = [...rules.deck];
    this.history = [];
    this.chance = seeded(seed, number);
    const spread = this.seats.slice(1).map((_, index) => 0.3 + index / (players - 2));
    this.caution = [null, ...shuffled(spread, this.chance)];
    this.nextRound();
  }

  get over() {
    return this.phase === "ended" && this.round === this.rules.rounds;
  }

  get winners() {
    return this.seats.filter((seat) => this.banked[seat - 1] === Math.max(...this.banked));
  }

  get jokersShowing() {
    return this.drawn.filter((rank) => rank === this.rules.joker).length;
  }

  // What the jokers on the table give each of so many who leave together.
  treasureFor(leavers) {
    const jokers = this.rules.jokersTaken[leavers][this.jokersShowing];
    return { jokers, treasure: jokers * this.rules.jokerWorth[this.round] };
  }

  // The cards in the deck that would catch those inside.
  get dangers() {
    return this.deck.filter((rank) => this.catches(rank));
  }

  catches(rank) {
    return this.drawn.some((shown) => this.rules.catchers[shown].includes(rank));
  }

  nextRound() {
    if (this.round) this.history.push("/");
    this.round += 1;
    const joining = (this.jokers && this.rules.joining[this.round]) || [];
    this.deck = this.inOrderOfTheRound([...this.deck, ...this.drawn, ...joining]);
    Object.assign(this, { drawn: [], inside: [...this.seats], held: 0, phase: "draw" });
    Object.assign(this, { catcher: null, caught: [], leavers: [], division: null });
    return { joining };
  }

  // Every card of the game is shuffled, and those that are not in play are skipped. So all who
  // play one game number get their cards in the same order, whichever guards they have lost.
  inOrderOfTheRound(ranks) {
    const everyRank = [...this.rules.deck, ...Object.values(this.rules.joining).flat()];
    const cards = everyRank.map((rank, place) => ({ rank, copy: place - everyRank.indexOf(rank) }));
    return shuffled(cards, seeded(this.seed, this.number, this.round))
      .filter(({ rank, copy }) => copy < ranks.filter((held) => held === rank).length)
      .map(({ rank }) => rank);
  }

  // The deck cannot run out: it always holds two guards of some rank.
  draw() {
    const rank = this.deck.shift();
    this.history.push(rank);
    this.leavers = [];
    if (this.catches(rank)) {
      const lost = this.held;
      Object.assign(this, { catcher: rank, caught: this.inside });
      this.endRound();
      return { kind: "caught", rank, lost };
    }
    this.drawn.push(rank);
    this.afterGold = rank in this.rules.gold;
    this.phase = this.afterGold ? "share" : "choice";
    if (!this.afterGold) return { kind: rank === this.rules.joker ? "joker" : "guard", rank };
    this.ask("gold", rank, this.rules.remainderJoins, this.inside.length);
    return { kind: "gold", rank };
  }

  // Each computer thief has a caution of its own, and sees only what the pupil sees.
  computersLeaving() {
    const { treasure } = this.treasureFor(1);
    const prize = this.held + (this.remainder + treasure) / this.inside.length;
    const fear = prize ? (1.5 * this.dangers.length) / this.deck.length + prize / 60 : 0;
    const computers = this.inside.filter((seat) => seat !== PUPIL);
    return computers.filter((seat) => this.chance() < fear * this.caution[seat - 1]);
  }

  choose(leavers) {
    this.leavers = leavers;
    this.phase = leavers.length ? "leave" : "draw";
    if (!leavers.length) return;
    this.history.push(leavers);
    this.onOffer = this.lookUp(this.leaving[1]).each > 0;
    if (this.onOffer) this.ask("leave", 0, true, leavers.length);
  }

  settle() {
    this.division = null;
    return this.phase === "share" ? this.shareGold() : this.depart();
  }

  ask(kind, gold, joins, divisor) {
    const lying = this.remainder;
    const dividend = gold + (joins ? lying : 0);
    const crowds = [this.seats.length, this.inside.length];
    this.division = divisor > 1 ? { kind, gold, lying, joins, dividend, divisor, crowds } : null;
  }

  get leaving() {
    return this.rules.leaving[this.afterGold ? "afterGold" : "otherwise"];
  }

  lookUp(runs) {
    let covered = 0;
    for (const [length, each, change] of runs) {
      covered += length;
      if (this.remainder < covered) return { each, remainder: this.remainder + change };
    }
    throw new RangeError(`The tables stop before a remainder of ${this.remainder}.`);
  }

  shareGold() {
    const gold = this.drawn[this.drawn.length - 1];
    const { each, remainder } = this.lookUp(this.rules.gold[gold][this.inside.length]);
    Object.assign(this, { held: this.held + each, remainder, phase: "choice" });
    return { kind: "shared", each, remainder };
  }

  depart() {
    const { leavers, rules } = this;
    const { each, remainder } = this.lookUp(this.leaving[leavers.length]);
    const { jokers, treasure } = this.treasureFor(leavers.length);
    const haul = this.held + each + treasure;
    for (let taken = 0; taken < jokers; taken++) this.drawn.splice(this.drawn.indexOf(rules.joker), 1);
    for (const seat of leavers) this.banked[seat - 1] += haul;
    this.inside = this.inside.filter((seat) => !leavers.includes(seat));
    Object.assign(this, { remainder, phase: "draw" });
    if (!this.inside.length) this.endRound();
    return { kind: "departed", each, remainder, jokers, treasure, haul };
  }

  endRound() {
    this.leftOver = this.remainder;
    this.remainder = this.rules.carried[this.remainder];
    Object.assign(this, { inside: [], held: 0, phase: "ended" });
  }
}
