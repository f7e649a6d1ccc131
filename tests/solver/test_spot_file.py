import json
from decimal import Decimal

import pytest

from foldline import FoldlineError, Rake, Range
from foldline.core.cards import Street
from foldline.solver.spot_file import read_spot, spot_from_document, write_spot

BASE = {"board": "Ks8d4c2h", "pot": 100, "stack": 75, "oop_range": "AA,55", "ip_range": "QQ"}
FULL = BASE | {
    "pot": "123456789012.123456789",
    "oop_range": "bb-call-btn",
    "bets": {"turn": ["33%", 5], "river": "geo", "ip": {"river": []}},
    "oop": {"raises": "3x"},
    "leads": {"river": []},
    "ip_was_aggressor": True,
    "sizes_at": {"": "allin", "x, b5": ["2.5x"]},
    "raise_cap": 0,
    "allin_threshold": "67%",
    "rake": {"rate": "4.5%", "cap": 0.3},
    "chip": 0.05,
    "bb": "0,25",
    "locks": [
        {"node": "x, x | Qh", "hands": "& top pair", "strategy": {"x": 1}},
        {"node": "x", "total": {"b5": "33.3%"}},
    ],
}


def test_values_as_people_type_them():
    spot = spot_from_document(
        BASE
        | {
            "board": ["K♠", "8d", "4c"],
            "pot": "$1,500",
            "stack": "1.5k",
            "Rake": {"RATE": 5, "cap": "3,50 €"},
            "locks": {"node": "b75", "strategy": {"f": 55, "c": "45%"}},
        }
    )
    assert (spot.street, spot.pot, spot.stack) == (Street.FLOP, 1500, 1500)
    assert spot.rake == Rake(Decimal("0.05"), Decimal("3.5"))
    assert spot.locks[0].frequencies == {"f": 0.55, "c": 0.45}


@pytest.mark.parametrize("inside", [True, False])
def test_an_override_replaces_one_street_of_one_player(inside):
    bets, own = {"Turn": "50%", "river": "75%"}, {"river": ["geo"]}
    keys = {"bets": bets | {"OOP": own}} if inside else {"bets": bets, "oop": {"bets": own}}
    oop, ip = spot_from_document(BASE | keys).sizes
    assert [size.text for (size,) in oop.bets.values()] == ["50%", "geo"]
    assert [size.text for (size,) in ip.bets.values()] == ["50%", "75%"]


@pytest.mark.parametrize("name", ["spot.toml", "spot.json"])
@pytest.mark.parametrize("document", [BASE, FULL])
def test_a_written_spot_reads_back_equal(tmp_path, name, document):
    spot = spot_from_document(document)
    write_spot(spot, tmp_path / name)
    assert read_spot(tmp_path / name) == spot


def test_a_range_file_is_beside_the_spot_file(tmp_path):
    folder = tmp_path / "sizing & defence"
    folder.mkdir()
    (folder / "ip.txt").write_text("AKs,QJs")
    (folder / "spot.json").write_text(json.dumps(BASE | {"ip_range": "@ip.txt & top pair"}))
    assert read_spot(folder / "spot.json").ranges[1] == Range("AcKc,AdKd,AhKh")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"raies": {}}, "Did you mean raises"),
        ({"bets": {"rivr": []}}, "bets: 'rivr' is not a key here.\nDid you mean river"),
        ({"bets": {"river": ["pot+"]}}, "bets.river: "),
        ({"version": 3, "new": 1}, "version 3"),
        ({"pot": None}, "pot is missing"),
        ({"pot": True}, "pot: Expected a number, not true"),
        ({"stack": -1}, "stack: .* more than zero"),
        ({"ip_range": "KsKd"}, "ip_range: The range is empty"),
        ({"rake": {"rate": 1}}, "ambiguous"),
        ({"raise_cap": 1.5}, "whole number"),
        ({"locks": [{"node": "x"}]}, "lock 1: .* either strategy or total"),
        ({"bets": {"ip": "50%"}, "ip": {"bets": "75%"}}, "the same list"),
        ({"sizes_at": {"x": "50%", "check": "75%"}}, "the same node"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(FoldlineError, match=message):
        spot_from_document(BASE | keys)
