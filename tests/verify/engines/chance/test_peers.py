"""Storm and OpenSpiel find the same values."""

from dataclasses import dataclass, field
from fractions import Fraction

import pytest

import verify
from examples.diamant import Diamant
from examples.pig import Pig
from tests.verify.engines.chance.tables import random_table

pytestmark = pytest.mark.slow


@pytest.fixture
def storm(tmp_path):
    """Checks a formula on a PRISM model, in exact arithmetic."""
    stormpy = pytest.importorskip("stormpy")

    def check(model, formula):
        (path := tmp_path / "model.prism").write_text(model)
        program = stormpy.parse_prism_program(str(path))
        properties = stormpy.parse_properties(formula, program)
        built = stormpy.build_model[stormpy.Rational](program, properties)
        result = stormpy.model_checking(built, properties[0])
        return Fraction(str(result.get_value(built.initial_states[0])))

    return check


def as_prism(game):
    lines = ["mdp", "module table", f"s : [0..{len(game.rows)}] init 0;"]
    for state, row in enumerate(game.rows):
        if isinstance(row, dict):
            lines.append(
                f"[] s={state} -> {' + '.join(f'{p}:(s{chr(39)}={t})' for t, p in row.items())};"
            )
        else:
            targets = row[1] if isinstance(row, tuple) else [state]
            lines += [f"[] s={state} -> (s'={target});" for target in targets]
    return "\n".join([*lines, "endmodule"])


def test_storm_agrees_on_random_decision_processes(storm):
    between = 0
    for seed in range(40):
        game = random_table(seed, seats=1, inner=25)
        game.rows = (*game.rows[:25], [1, 0], [0, 1], [0, 0])
        model, solution = as_prism(game), verify.solve(game)
        # Seat 1 makes every choice, so seat 2 can secure only the least chance of its ending.
        exact = storm(model, "Pmax=? [F s=25]"), storm(model, "Pmin=? [F s=26]")
        for value, true in zip(solution.values, exact, strict=False):
            assert abs(Fraction(value) - true) <= solution.error < 1e-9
        ends = storm(model, "Pmin=? [F s>=25]") == 1
        assert (verify.check(game).verdict == "holds") == ends
        between += 0 < exact[0] < 1
    assert between >= 5


DIAMANT = """mdp
formula deck = a + b + c + 9 - h;
module thief
  a : [0..1] init 1; b : [0..2] init 2; c : [0..1] init 1; h : [0..3]; over : bool;
  [stay] !over -> a/deck:(a'=max(a-1,0)) + b/deck:(b'=max(b-1,0)) + c/deck:(c'=max(c-1,0))
    + 3*(3-h)/deck:(h'=min(h+1,3)) + 2*h/deck:(over'=true);
  [leave] !over -> (over'=true);
  [] over -> true;
endmodule
rewards [leave] true : (1-a) + 5*(2-b) + 17*(1-c); endrewards
"""


def test_storm_agrees_on_a_small_diamant(storm):
    solution = verify.solve(Diamant((1, 5, 5, 17), kinds_of_hazard=3))
    assert abs(Fraction(solution.values[0]) - storm(DIAMANT, "Rmax=? [F over]")) <= solution.error


PIG = """mdp
module pig
  seat : [1..2] init 1; a : [0..10]; b : [0..10]; k : [0..16];
  [roll1] seat=1 & a+k<10 -> 1/6:(k'=0)&(seat'=2) + THROWS;
  [roll2] seat=2 & k<5 & b+k<10 -> 1/6:(k'=0)&(seat'=1) + THROWS;
  [hold1] seat=1 & k>0 & a+k<10 -> (a'=a+k)&(k'=0)&(seat'=2);
  [hold2] seat=2 & k>=5 & b+k<10 -> (b'=b+k)&(k'=0)&(seat'=1);
  [hold1] seat=1 & a+k>=10 -> true;
  [hold2] seat=2 & b+k>=10 -> true;
endmodule
label "won" = seat=1 & a+k>=10;
""".replace("THROWS", " + ".join(f"1/6:(k'=k+{eyes})" for eyes in range(2, 7)))


class PigAgainstAHabit(Pig):
    """Seat 2 holds at 5, which leaves Storm the one chooser that it solves for."""

    def moves(self, state):
        moves = super().moves(state)
        return moves if state.seat == 1 or not moves else [moves[state.at_stake >= 5]]


def test_storm_agrees_on_a_short_pig(storm):
    solution = verify.solve(PigAgainstAHabit(10))
    assert abs(Fraction(solution.values[0]) - storm(PIG, 'Pmax=? [F "won"]')) <= solution.error


@dataclass(frozen=True)
class Position:
    key: tuple
    state: object = field(compare=False)


class OpenSpiel:
    """An OpenSpiel game as one of ours. Its text and its mover must tell the states apart."""

    def __init__(self, game):
        self.game = game

    def position(self, state):
        return Position((str(state), state.current_player()), state)

    def initial(self):
        return self.position(self.game.new_initial_state())

    def chances(self, at):
        return dict(at.state.chance_outcomes()) if at.state.is_chance_node() else None

    def mover(self, at):
        return at.state.current_player() + 1

    def moves(self, at):
        return at.state.legal_actions()

    def play(self, at, move):
        return self.position(at.state.child(move))

    def payoffs(self, at):
        return at.state.returns()


@pytest.mark.parametrize(
    "name", ["kuhn_poker", "leduc_poker", "catch(rows=4,columns=7)", "nim(pile_sizes=1;2;4)"]
)
def test_open_spiels_expectiminimax_agrees(name):
    game = pytest.importorskip("pyspiel").load_game(name)
    from open_spiel.python.algorithms.minimax import expectiminimax

    theirs, _ = expectiminimax(game.new_initial_state(), 100, None, 0)
    assert verify.check(OpenSpiel(game)).verdict == "holds"
    assert verify.solve(OpenSpiel(game)).values[0] == pytest.approx(theirs, abs=1e-12)


def test_open_spiels_pig_is_worth_the_same_as_ours():
    game = pytest.importorskip("pyspiel").load_game("pig(winscore=8)")
    wins, losses = verify.solve(Pig(8)).values
    expected = (wins - losses, losses - wins)
    assert verify.solve(OpenSpiel(game)).values == pytest.approx(expected, abs=1e-12)
    # Its players may hold without a roll, so only its limit on moves, left out here, ends the game.
    assert verify.check(OpenSpiel(game)).witness.can_end
