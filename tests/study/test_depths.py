from threading import Event

import pytest

from foldline.core.errors import LineError, StoppedError
from foldline.study.preflop.depths import HandDepth, depth_chart
from foldline.table import Line


def test_the_small_blind_shoves_as_in_the_known_heads_up_equilibrium():
    done = []
    chart = depth_chart(
        Line.parse("2max 50/100 SB=900 BB=4000"),
        (1, 2, 4, 7, 10),
        progress=lambda share, _: done.append(share),
    )
    assert (chart.to_act, chart.calls) == ("SB", False)
    assert chart.hands["AA"] == HandDepth(10, ())
    assert chart.hands["32o"] == HandDepth(1, ())  # at 1bb it needs 25%, and has 32%
    assert chart.hands["63s"] == HandDepth(7, (4,))  # up to about 2bb, and again near 7bb
    assert done[0] == 0
    assert 0.8 <= done[-1] <= 1


def test_a_big_blind_who_is_all_in_by_posting_has_no_call():
    chart = depth_chart(Line.parse("2max 0.5/1 10bb: SB a"), (1, 2, 10))
    assert (chart.to_act, chart.calls, chart.depths) == ("BB", True, (2, 10))
    assert chart.hands["32o"] == HandDepth(2, ())  # at 2bb it needs 25%
    assert chart.hands["A2o"] == HandDepth(10, ())


@pytest.mark.parametrize(
    ("play", "cause"), [("SB r2", "only 2"), ("SB c", "only"), ("SB a, BB c", "ends at")]
)
def test_a_line_that_is_no_push_or_fold_is_refused(play, cause):
    with pytest.raises(LineError, match=cause):
        depth_chart(Line.parse(f"2max 0.5/1 10bb: {play}"))


def test_it_stops():
    stop = Event()
    stop.set()
    with pytest.raises(StoppedError):
        depth_chart(Line.parse("2max 0.5/1 10bb"), stop=stop)
