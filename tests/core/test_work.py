import pytest

from foldline.core import work


@pytest.fixture
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(work, "_typing_until", 0.0)
    monkeypatch.setattr(work.time, "monotonic", lambda: now[0])
    return now


@pytest.mark.parametrize(("cores", "asked", "used"), [(4, 4, 3), (4, 2, 2), (2, 8, 1), (1, 1, 1)])
def test_long_work_leaves_a_core_free_only_while_someone_types(clock, monkeypatch, cores, asked, used):
    monkeypatch.setattr(work, "thread_count", lambda threads: cores)
    assert work.threads_now(asked) == asked
    work.note_typing()
    clock[0] += 1
    assert work.threads_now(asked) == used
    clock[0] += 60
    assert work.threads_now(asked) == asked
