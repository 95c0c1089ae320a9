import pytest


@pytest.fixture(name="cluster")
def local_cluster(tmp_path):
    """A real Dask cluster of two worker processes, on this machine only."""
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        local_directory=str(tmp_path / "dask"),
        scheduler_kwargs={"allowed_failures": 1, "dashboard_address": "127.0.0.1:0"},
    ) as started:
        yield started
