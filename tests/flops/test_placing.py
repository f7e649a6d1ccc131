import math

from foldline.flops.job import Job
from foldline.flops.runners import Placed, Worker, place


def job(megabytes):
    return Job({}, 0.003, False, megabytes)


def fill(megabytes, workers, share=1):
    running = []
    while placed := place(job(megabytes), workers, running, share):
        running.append(placed)
    return [(placed.worker, placed.threads) for placed in running]


def test_two_large_solves_never_share_a_worker():
    assert fill(600, {"a": Worker(8, 1000), "b": Worker(4, 900)}) == [("a", 8), ("b", 4)]


def test_threads_are_divided_among_the_solves_that_fit():
    assert fill(400, {"a": Worker(8, 1000)}) == [("a", 4), ("a", 4)]
    assert fill(10, {"a": Worker(3, 1000)}) == [("a", 1)] * 3


def test_a_few_flops_use_every_thread():
    assert fill(10, {"a": Worker(8, 1000), "b": Worker(2, 500)}, share=4) == [("a", 4), ("a", 4), ("b", 2)]


def test_a_small_solve_fits_beside_a_large_one():
    workers, running = {"a": Worker(2, 1000)}, [Placed(job(700), "a", 1), Placed(job(900), "lost", 1)]
    assert place(job(300), workers, running) == Placed(job(300), "a", 1)
    assert place(job(301), workers, running) is None


def test_a_worker_without_room_gets_nothing():
    assert fill(600, {"small": Worker(8, 599), "tiny": Worker(8, -100)}) == []


def test_workers_without_a_limit_take_turns():
    assert [name for name, _ in fill(600, dict.fromkeys("ab", Worker(2, math.inf)))] == list("abab")
