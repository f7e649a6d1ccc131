"""A real Dask scheduler and two workers, on loopback. The later tests kill them."""

import json
import logging
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from threading import Event
from types import SimpleNamespace

import pytest
from distributed import Client
from flops.tiny import FLOPS, SPOT, figures

from foldline.core.cards import parse_hand
from foldline.flops.plan import Planner, Template
from foldline.flops.runners import run_on_cluster
from foldline.study.batches.batch import batch
from foldline.study.reviews.hand_job import HandJob

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
PATIENCE = 90
ALL = ",".join(FLOPS)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    with ExitStack() as cleanup:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            process = cleanup.enter_context(subprocess.Popen(command, cwd=folder))
            cleanup.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        address = address_in(folder / "scheduler.json")
        options = ["--nthreads", "1", "--no-nanny", "--memory-limit", "2GB", "--local-directory", folder]
        workers = [start("worker", address, *options) for _ in range(2)]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=PATIENCE)
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=workers)


def address_in(file):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            return json.loads(file.read_text())["address"]
        except (OSError, ValueError):
            time.sleep(0.05)
    pytest.fail("The scheduler did not start.")


def killing(process):
    """When the first flop is reported, every worker has been given another."""

    def progress(done, detail):
        if detail.startswith("1 of"):
            process.kill()
            process.wait()

    return progress


def test_a_hand_is_reviewed_on_the_cluster_as_it_is_here(cluster):
    job = HandJob("aces", "6max 0.5/1: BTN r2.5, BB f", "BB", parse_hand("AsAh"))
    assert list(run_on_cluster([job], cluster.address)) == [(job, job.run(1))]


def test_flops_that_fail_do_not_stop_the_rest(cluster):
    template = Template.of(SPOT)
    jobs = [Planner(template, 0.01, compress=False).job(flop) for flop in template.flops(ALL)[:4]]
    jobs[:2] = replace(jobs[0], memory_mb=5000), replace(jobs[1], foldline="0.0.0")
    answers = {job.spot["board"]: answer for job, answer in run_on_cluster(jobs, cluster.address)}
    large, other_version, *solved = (answers[board] for board in FLOPS[:4])
    assert "needs 5,000 MB, and no worker has room" in large
    assert "the batch has 0.0.0. Install the same version" in other_version
    assert all(answer["exploitability"] <= 0.01 for answer in solved)


def test_a_stop_keeps_what_the_cluster_has_finished(cluster, tmp_path):
    stop = Event()
    options = {"scheduler": cluster.address, "stop": stop}
    report = batch(SPOT, ALL, tmp_path, **options, progress=lambda done, _: done and stop.set())
    assert (report.stopped, report.failed) == (True, 0)
    assert 1 <= len(report.flops) <= 2  # each worker has one at a time


def test_a_killed_worker_costs_only_its_flop(cluster, tmp_path, monkeypatch):
    said = []
    monkeypatch.setattr(logging.getLogger("foldline"), "info", lambda text, *values: said.append(text))
    report = batch(
        SPOT, ALL, tmp_path / "there", scheduler=cluster.address, progress=killing(cluster.workers[0])
    )
    assert ["worker was lost" in text for text in said] == [True]
    assert (report.solved, report.failed) == (6, 0)
    assert figures(report) == figures(batch(SPOT, ALL, tmp_path / "here", threads=1))


def test_a_killed_scheduler_ends_the_batch_and_keeps_its_flops(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr("foldline.flops.runners._CONNECT_SECONDS", 2)
    with pytest.raises(ConnectionError, match="scheduler has gone"):
        batch(SPOT, ALL, tmp_path, scheduler=cluster.address, progress=killing(cluster.scheduler))
    report = batch(SPOT, ALL, tmp_path, threads=1)
    assert report.reused >= 1
    assert len(report.flops) == 6


@pytest.fixture
def refusal(foldline, tmp_path, monkeypatch):
    """What the command says of an address. `{port}` is ours, and nothing listens on it."""
    monkeypatch.setattr("foldline.flops.runners._CONNECT_SECONDS", 0.3)
    (tmp_path / "spot.json").write_text(json.dumps(SPOT))

    def run(address):
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            options = ["--out", tmp_path / "out", "--scheduler", address.format(port=closed.getsockname()[1])]
            ran = foldline("batch", tmp_path / "spot.json", "--flops", FLOPS[0], *options)
        assert ran.code == 2
        return ran.err

    return run


def test_no_scheduler_at_the_address(refusal):
    assert "No Dask scheduler answers at" in refusal("tcp://127.0.0.1:{port}")


def test_an_address_that_is_not_one(refusal):
    assert "Write it like tcp://" in refusal("pigeon://127.0.0.1:{port}")


def test_without_dask_the_extra_is_named(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "with its cluster extra" in refusal("tcp://127.0.0.1:{port}")
