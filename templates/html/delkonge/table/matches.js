// What the pupil sits down to: a whole game or a puzzle. Neither knows of the screen.

class Match {
  constructor(engine, position, you) {
    Object.assign(this, { engine, position, you, played: [] });
  }

  get winner() {
    return this.engine.winner(this.position);
  }

  get yourTurn() {
    return !this.winner && this.position.turn === this.you;
  }

  get yourHand() {
    return this.position.hands[this.you - 1];
  }

  /** Whether the pupil has won or lost. The others may still be playing. */
  get isDecided() {
    return Boolean(this.winner) || !this.yourHand.length;
  }

  play(move) {
    this.position = this.engine.play(this.position, move);
    this.played.push(move);
  }
}

class Game extends Match {
  constructor(engine, players, seed, { opponents, strength, jokers, number }) {
    const chance = seeded(seed, number);
    const seats = opponents + 1;
    // The pupil's seat goes round, so that all take turns to begin.
    super(engine, engine.deal(seats, jokers, chance), ((number - 1) % seats) + 1);
    Object.assign(this, { players, strength, chance, number });
  }

  reply() {
    return this.players[this.strength](viewOf(this.position, this.played), this.chance);
  }

  /** Uses no chance, so that asking for a hint changes nothing that follows. */
  suggestion() {
    return this.players.cheapest(viewOf(this.position, this.played))[0];
  }
}

class Puzzle extends Match {
  constructor(engine, { hands, top, length, turns }, number) {
    super(engine, { hands, top, turn: 1 }, 1);
    Object.assign(this, { length, turns, number, turn: turns[0], winning: true });
  }

  play(move) {
    if (this.yourTurn) {
      this.outcome = this.turn.outcomes[move];
      this.winning = this.outcome.wins;
      this.turn = this.turns[this.outcome.then];
    }
    super.play(move);
  }

  reply() {
    return this.outcome.reply;
  }

  suggestion() {
    return this.winning ? this.turn.best : null;
  }
}
