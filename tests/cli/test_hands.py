HAND = """[{}]
variant = '{}'
antes = [0, 0]
blinds_or_straddles = [1, 2]
starting_stacks = [200, 200]
players = ['Ann', '[bold]Bob']
actions = ['p2 cbr 6', 'p1 cc', 'd db Kh7d2c', 'p1 cc', 'p2 cbr 4', 'p1 f']
"""


def test_json_has_a_line_that_spot_accepts(foldline, tmp_path):
    path = tmp_path / "two.phhs"
    path.write_text(HAND.format(1, "NT") + HAND.format(2, "PO"))
    printed = foldline("hands", str(path), "--json").json
    [hand], [skip] = printed["hands"], printed["skipped"]
    wanted = {"file": str(path), "id": "1", "site": "phh", "total_pot": 12, "rake": None, "board": "Kh7d2c"}
    assert wanted.items() <= hand.items()
    assert (skip["file"], skip["id"]) == (str(path), "2")
    assert foldline("spot", hand["line"].removesuffix(", f"), "--json").json["facing"]["mdf"] == 0.75


def test_the_table_groups_skips_and_keeps_text_as_text(foldline):
    games = ["NT", "[red]x", "PO", "FT"]
    out = foldline("hands", "--text", "".join(HAND.format(*pair) for pair in enumerate(games))).out
    assert "1 hand read, 3 skipped" in out
    assert " ".join(out.split()).count("3 Not no-limit hold'em") == 1
    assert "[red]x" in out.lower()


def test_nothing_to_read_is_bad_input(foldline, tmp_path):
    assert foldline("hands").code == 2
    assert foldline("hands", str(tmp_path / "missing")).code == 2
