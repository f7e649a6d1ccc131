"""Hand classes with no range before them. On Kh7h2c the sets are KK, 77 and 22: three combos each."""

import pickle

import pytest

import foldline
from foldline.core.cards import parse_board
from foldline.core.errors import RangeError
from foldline.flops.plan import Template
from foldline.ranges import Range
from foldline.study.inputs import read_calls

FLOP = "Kh7h2c"


@pytest.mark.parametrize("classes", ["top pair+", "TP or better, flush draw", " sets", "pair & fd", "2p"])
def test_classes_alone_are_every_hand_in_them(classes):
    hands = Range(classes, FLOP)
    assert hands == Range(f"random & {classes}", FLOP)
    assert "every hand" in hands.warnings[0]
    assert pickle.loads(pickle.dumps(hands.without("As"))).is_filter


def test_only_a_filter_for_calls_drops_its_warning():
    said = []
    calls = read_calls("set", parse_board(FLOP), said)
    assert (calls.combos, calls.is_filter, said) == (9, True, [])
    assert not read_calls("15% & set", parse_board(FLOP), said).is_filter
    assert len(said) == 1


def test_calls_keep_those_classes_of_the_range_in_play():
    # AA is 6 combos and 77 is 3. The 6 of QQ and the 6 of 55 fold.
    report = foldline.bet("50%", board=FLOP, villain_range="AA,QQ,77,55", calls="top pair+")
    assert report.sizes[0].folds == pytest.approx(12 / 21)
    assert report.warnings == ()


def test_a_class_needs_a_board():
    with pytest.raises(RangeError, match="need a board") as caught:
        foldline.bet("50%", hand="AsKs", calls="top pair+")
    assert caught.value.argument == "calls"


def test_a_slip_in_a_later_class_is_pointed_at():
    with pytest.raises(RangeError, match="Did you mean flush draw") as caught:
        Range("set, flsh draw", FLOP)
    assert caught.value.at == 5


def test_a_saved_range_keeps_the_name_of_a_class():
    foldline.save_range("AhQh", "draws")
    assert Range("draws", FLOP).combos == 1


def test_a_batch_reads_the_classes_on_each_flop():
    template = Template.of({"pot": 10, "stack": 10, "oop_range": "top pair+", "ip_range": "AA"})
    assert (template.ranges[0].combos, template.full_equity()) == (1326, None)
