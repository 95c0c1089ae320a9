def test_a_front_page_that_only_mentions_regelvakt_is_kept(explain, tmp_path):
    (tmp_path / "index.html").write_text("Vi bruker Regelvakt i 5B.")
    explain("site", "-o", ".").assert_refused("index.html", "another folder")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Vi bruker Regelvakt i 5B."]


def test_a_file_is_refused_as_the_folder(explain, tmp_path):
    (tmp_path / "ut").write_text("mine")
    explain("site", "-o", "ut").assert_refused("as a folder")
    assert (tmp_path / "ut").read_text() == "mine"


def test_a_limit_leaves_no_half_made_site(explain, tmp_path):
    outcome = explain("site", "-o", "ut", "--timeout", "0.01", "--json")
    assert (outcome.status, outcome.json["verdict"]) == (3, "undecided")
    assert not (tmp_path / "ut").exists()
