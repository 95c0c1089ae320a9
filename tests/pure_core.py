"""Makes what a browser must be able to make, with all that a browser lacks taken away.

`test_pure_core.py` runs this in a new process, where nothing has been imported yet.
"""

import _thread
import os
import subprocess
import sys
import threading

LIBRARIES = ("psutil", "numba", "llvmlite", "numpy", "z3", "typst", "lxml")


def refuse(*arguments, **named):
    raise RuntimeError("There are no threads and no processes here.")


def take_away():
    sys.modules.update(dict.fromkeys((*LIBRARIES, "multiprocessing")))
    threading.Thread.start = _thread.start_new_thread = refuse
    subprocess.Popen.__init__ = os.fork = os.posix_spawn = os.system = refuse


def make():
    from explain import games
    from explain.kinds import KINDS
    from explain.studio.app import create_app
    from explain.worksheet import delivery
    from explain.worksheet.order import Order
    from verify.engines.workers.jobs import run_in_process

    for kind in KINDS.values():
        # Three exercises with no level chosen are one of each level.
        order = Order(kind.years[-1], (kind.id,), count=3)
        yield kind.id, delivery.make(order, ["html"]).files["oppgaver.html"].decode()
    for game in games.GAMES.values():
        standard = game.rules.readings()
        for language in ("nb", "nn"):
            booklet = games.booklet_file(standard, 3, False, language, "html")
            yield f"{game.id}-booklet-{language}", booklet.decode()
        yield f"{game.id}-table", games.table_file(standard, "nb", 1).decode()
    form = {"year": "6", "count": "4", "variants": "1", "seed": "1"}
    preview = create_app(runner=run_in_process).test_client().post("/ark/vis", data=form)
    yield "preview", str(preview.json["pages"])


if __name__ == "__main__":
    take_away()
    for name, page in make():
        assert "<html" in page, name
        print(name)
