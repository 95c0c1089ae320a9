"""A second solver's answer to a saved query."""

import re
from pathlib import Path

_MOST_MILLISECONDS = 120_000


def expected_answer(path: Path) -> str:
    return re.search(r"\(set-info :status (\w+)\)", path.read_text())[1]


def cvc5_answer(path: Path) -> str:
    """`sat`, `unsat` or `unknown`. cvc5 is not shown the answer that the file expects."""
    import cvc5  # Only slow tests need it installed.

    terms = cvc5.TermManager()
    solver = cvc5.Solver(terms)
    solver.setOption("tlimit-per", str(_MOST_MILLISECONDS))
    symbols = cvc5.SymbolManager(terms)
    parser = cvc5.InputParser(solver, symbols)
    text = re.sub(r"\(set-info :status \w+\)", "", path.read_text())
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, path.name)
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, symbols)
    return output.split()[0] if "error" not in output else output
