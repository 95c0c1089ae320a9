import gc

from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.commands"]

# Seeded, so that a failure comes back on every run and on every machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # The tests and libraries live to the end, so the collector need not look through them again.
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_collection_modifyitems(items):
    # A long test that started last would keep the run waiting, with all cores but one idle.
    items.sort(key=lambda item: item.get_closest_marker("long") is None)
