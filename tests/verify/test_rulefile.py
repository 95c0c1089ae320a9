import pytest

from verify.delkonge.rules import Readings
from verify.errors import BadInput
from verify.rulefile import choose_readings

FILE = """# Hjemme hos Bjørn
version = 1
[delkonge]
equal = "forbidden"
hold-back = "ace-and-joker"
[kongens-gull]
leavers = "only-even"
"""


def read(tmp_path, content):
    path = tmp_path / "house.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return choose_readings(Readings, file=path)


@pytest.mark.parametrize(
    "content",
    [
        FILE,
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.encode("cp1252"),
        FILE.encode("mac-roman"),
        FILE.replace("\n", "\r\n"),
        FILE.replace("\n", "\r"),
        FILE.upper(),
        FILE.replace(" ", "\N{NO-BREAK SPACE}"),
        FILE.replace("= 1", '= "1"'),
        FILE.replace("-", "_"),
        FILE.replace("version = 1\n", ""),
    ],
)
def test_file_as_people_save_it(tmp_path, content):
    assert read(tmp_path, content) == Readings(equal="forbidden", hold_back="ace-and-joker")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[delkong]\nequal = "allowed"', "Did you mean 'delkonge'"),
        ('[delkonge]\nequl = "allowed"', "Did you mean 'equal'"),
        ("[delkonge]\nequal = true", "Choose from: allowed, forbidden"),
        ("[delkonge]\nequal = forbidden", 'line 2.*Write equal = "forbidden"'),
        ("[delkonge]\nequal = “forbidden”", "straight quotes"),
        ("[kongens gull]\n", r"Write \[kongens-gull\]"),
        ('equal = "allowed"', r"Put \[delkonge\] above it"),
        ('[delkonge]\nleavers = "floor"', "a question of kongens-gull"),
        ('[kongens-gull]\nleavers = "flor"', "Did you mean 'floor'"),
        ('[delkonge]\nequal = "allowed"\nEqual = "forbidden"', "Keep one"),
        ("version = 2", "Upgrade Regelvakt"),
        ('delkonge = "yes"', "must be a table"),
        (b"PK\x03\x04\x00", "not a text file"),
        pytest.param("a." * 20_000 + "a = 1", "Line 1 has more than 100 full stops", id="key"),
        pytest.param("a.b.c = 1\n" * 6_000, "too long", id="keys"),
    ],
)
def test_broken_file_names_cause_and_fix(tmp_path, content, message):
    with pytest.raises(BadInput, match=f"house.toml.*{message}"):
        read(tmp_path, content)


def test_flag_without_a_reading_suggests_one():
    with pytest.raises(BadInput, match="--rule joker=any"):
        choose_readings(Readings, ["joker"])
