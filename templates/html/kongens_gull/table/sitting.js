// One game as the pupil meets it: what has just happened, and what is asked next.
// It follows from the settings and the pupil's actions alone, so those are all that is saved.

/** The actions that are open at each step. */
const ACTIONS = {
  draw: ["onward"],
  watch: ["onward"],
  round: ["onward"],
  sum: ["right", "missed", "shown"],
  thumbs: ["stay", "leave"],
  again: [],
};

class Sitting {
  constructor(settings, words) {
    const setup = { players: Number(settings.players), jokers: "jokers" in settings, number: Number(settings.number) };
    const game = new Game(data.rules, data.seed, setup);
    Object.assign(this, { settings, words, game, actions: [], score: { right: 0, asked: 0 }, hasMissed: false });
    this.advance([say("opening", game)]);
  }

  act(action) {
    demand(ACTIONS[this.step].includes(action));
    this.actions.push(action);
    if (action === "missed") this.hasMissed = true;
    else if (this.step === "sum") this.solve(action);
    else if (this.step === "draw") this.draw([]);
    else if (this.step === "round") this.nextRound();
    else this.choose(action === "leave" ? [PUPIL] : []);
  }

  /** Plays on to the next thing that the pupil must do. */
  advance(news) {
    const { game, words } = this;
    if (!game.division && ["share", "leave"].includes(game.phase)) news.push(...words.settled(game.settle(), game));
    if (game.division) this.step = "sum";
    else if (game.phase === "ended") this.step = game.over ? "again" : "round";
    else if (game.phase === "draw") this.step = "draw";
    else this.step = game.inside.includes(PUPIL) ? "thumbs" : "watch";
    if (game.phase === "ended") news.push(...words.ending(game));
    if (this.step === "thumbs") news.push(say("at-stake", { held: tokens(game.held) }));
    this.news = news;
  }

  solve(how) {
    const { game, words, score } = this;
    score.asked += 1;
    if (how === "right" && !this.hasMissed) score.right += 1;
    this.hasMissed = false;
    this.advance([sentences(say(how), words.worked(game.division)), ...words.settled(game.settle(), game)]);
  }

  draw(news) {
    this.advance([...news, ...this.words.drawn(this.game.draw(), this.game)]);
  }

  choose(pupil) {
    const leavers = [...pupil, ...this.game.computersLeaving()];
    this.game.choose(leavers);
    if (leavers.length) this.advance([say("leaving", { who: who(leavers) })]);
    else this.draw([say("staying")]);
  }

  nextRound() {
    const { joining } = this.game.nextRound();
    this.advance([say("opening", this.game), ...joining.map(() => say("joining"))]);
  }
}
