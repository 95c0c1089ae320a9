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
