import os
import subprocess
import sys
from itertools import count, islice
from operator import attrgetter

import pytest

from foldline.core.errors import HandError
from foldline.history.pipeline import hand_from_text, process, read_hand
from foldline.history.reading import MAX_HAND_CHARACTERS
from foldline.history.sites import phh
from foldline.history.sources import HandText, Skipped
from foldline.history.workers import map_in_workers

STEAL = """variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
starting_stacks = [200, 200]
actions = ['p2 cbr 6', 'p1 f']
hand = {}
"""


def steal(number):
    return HandText("file", "phh", STEAL.format(number))


def test_a_hand_keeps_its_source():
    played = read_hand(steal(7))
    assert (played.total_pot, played.source) == (4, steal(7))


def test_spaces_and_quotes_from_a_web_page_are_read_and_names_are_kept():
    curled = steal(7).text.replace("'", "\u2019").replace(" ", "\xa0").replace("\u2019NT\u2019", "'NT'")
    assert hand_from_text(curled).total_pot == 4
    named = hand_from_text(steal(7).text + "players = ['O\u2019Neil', 'Bob']")
    assert named.players == ("Bob", "O\u2019Neil")


def test_a_hand_that_is_too_long_is_skipped():
    skip = read_hand(steal("7 #" + "x" * MAX_HAND_CHARACTERS))
    assert skip.id == "7"
    assert "too long" in skip.reason


def test_a_bug_in_a_reader_costs_one_hand(monkeypatch):
    read = phh.read
    monkeypatch.setattr(phh, "read", lambda text: [][0] if "hand = 1" in text else read(text))
    first, skip, last = process(map(steal, range(3)), attrgetter("hand.id"))
    assert (first, skip.id, last) == ("0", "1", "2")
    assert "Foldline's fault" in skip.reason


@pytest.mark.parametrize(
    ("text", "reason"), [("hello", "No hand"), (steal(1).text * 2, "more than one"), (STEAL[:-25], "cut off")]
)
def test_pasted_text_must_be_one_sound_hand(text, reason):
    assert hand_from_text(steal(3).text).hand.id == "3"
    with pytest.raises(HandError, match=reason):
        hand_from_text(text)


@pytest.mark.parametrize("work", [attrgetter("hand.id"), lambda played: played.hand.id])
def test_order_is_kept_whether_or_not_the_work_can_be_sent(work):
    found = [Skipped("file", "", "no") if number == 900 else steal(number) for number in range(1800)]
    wanted = [found[900] if number == 900 else str(number) for number in range(1800)]
    assert list(process(found, work, 2)) == wanted


def test_workers_are_other_processes_and_take_only_a_few_tasks_ahead():
    taken = count()
    results = map_in_workers(eval, ("__import__('os').getpid()" for _ in taken), 2)
    assert os.getpid() not in list(islice(results, 3))
    results.close()
    assert next(taken) < 10


def test_an_error_in_a_worker_is_raised_in_the_caller():
    with pytest.raises(ValueError, match="two"):
        list(map_in_workers(int, ["1", "two"], 2))


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from foldline.history.workers import map_in_workers\n"
        "print('once')\n"
        "def double(x): return 2 * x\n"
        "print(*map_in_workers(abs, [-1, -2], 2), *map_in_workers(double, [3], 2))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("once\n1 2 6\n", "")


def test_a_worker_ends_when_its_parent_is_gone():
    command = [sys.executable, "-c", "from foldline.history.workers import serve; serve()"]
    assert subprocess.run(command, input=b"", timeout=60, check=False).returncode == 0
