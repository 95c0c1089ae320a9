import time
from pathlib import Path

import pytest

from verify.errors import BadInput
from verify.files import Decoded, decode, draft_beside, write_whole


def test_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    path = tmp_path / "report.txt"
    path.write_text("old")

    def disk_fills_up(self, data):
        self.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", disk_fills_up)
    with pytest.raises(BadInput, match="No space left"):
        write_whole(path, "new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("report.txt", "old")]


def test_a_killed_runs_draft_is_cleared_once_no_run_can_be_writing_it(tmp_path, monkeypatch):
    path = tmp_path / "rules.pdf"
    (draft := draft_beside(path)).write_text("half")
    write_whole(path, "new")
    assert draft.exists()
    later = time.time() + 120
    monkeypatch.setattr(time, "time", lambda: later)
    write_whole(path, "newer")
    assert list(tmp_path.iterdir()) == [path]


def test_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "target")
    write_whole(tmp_path / "link", "new")
    assert (tmp_path / "target").read_text() == "new"


@pytest.mark.parametrize(
    ("codec", "name"),
    [
        ("utf-8-sig", "UTF-8"),
        ("utf-16", "UTF-16"),
        ("cp1252", "Windows-1252"),
        ("mac-roman", "Mac Roman"),
    ],
)
def test_decoding_gives_the_text_and_names_the_encoding(codec, name):
    assert decode("Brøk på tur\r\n".encode(codec)) == Decoded("Brøk på tur\n", name)


def test_a_file_cut_in_the_middle_of_a_letter_is_refused():
    with pytest.raises(BadInput, match="Line 2"):
        decode("Brøk\npå tur til Bodø".encode()[:-1])
