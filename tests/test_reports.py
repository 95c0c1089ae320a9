import pytest

from reports import make


@pytest.mark.slow
@pytest.mark.long
def test_reports_are_what_the_commands_give_today(tmp_path):
    make.make(tmp_path)
    fresh = [path.relative_to(tmp_path) for path in tmp_path.rglob("*") if path.is_file()]
    assert len(fresh) >= 26
    stale = [
        str(name)
        for name in fresh
        if (tmp_path / name).read_bytes() != (make.HERE / name).read_bytes()
    ]
    assert not stale, "run `make reports`"
