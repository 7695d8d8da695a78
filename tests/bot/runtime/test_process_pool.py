import asyncio
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import truediv
from unittest.mock import mock_open, patch

import psutil
import pytest

from bot.runtime import workers
from bot.runtime.workers import ProcessPool
from tests.bot.cli.fake_discord import until


def signing_in(folder):
    """A warm-up that leaves a file, named for its process, and loads nothing."""
    return partial(exec, f"import os; open(os.path.join({str(folder)!r}, str(os.getpid())), 'w').close()", {})


def started(folder):
    return {int(file.name) for file in folder.glob("[0-9]*")}


def waiting_for(file):
    return partial(exec, f"import os, time\nwhile not os.path.exists({str(file)!r}): time.sleep(0.01)", {})


def test_jobs_that_come_one_at_a_time_need_one_process_however_many_are_allowed(tmp_path):
    pool = ProcessPool(9, signing_in(tmp_path))
    assert {pool.call(os.getpid, 60) for _ in range(5)} == started(tmp_path)
    assert len(started(tmp_path)) == 1


async def test_an_idle_process_retires_and_the_next_job_starts_another(tmp_path):
    pool = ProcessPool(2, signing_in(tmp_path), linger=0.05)
    first = pool.call(os.getpid, 60)
    await until(lambda: not psutil.pid_exists(first))
    assert {first, pool.call(os.getpid, 60)} == started(tmp_path)


def test_a_process_does_not_retire_in_the_middle_of_a_job():
    assert ProcessPool(1, int, linger=0.01).call(partial(time.sleep, 0.1), 60) is None


async def test_one_process_stands_by_and_a_used_one_makes_way_for_a_fresh_one(tmp_path):
    pool = ProcessPool(2, signing_in(tmp_path), standby=True, linger=0.02)
    (first,) = await until(lambda: started(tmp_path))
    await asyncio.sleep(0.2)
    assert pool.call(os.getpid, 60) == first
    (second,) = await until(lambda: started(tmp_path) - {first})
    assert (psutil.pid_exists(first), pool.call(os.getpid, 60)) == (False, second)


async def test_a_long_job_holds_up_no_other_and_the_limit_is_kept(tmp_path):
    pool, go = ProcessPool(2, signing_in(tmp_path)), tmp_path / "go"
    with ThreadPoolExecutor(6) as threads:
        try:
            jobs = [threads.submit(pool.call, waiting_for(go), 60)]
            (busy,) = await until(lambda: started(tmp_path))
            assert pool.call(os.getpid, 60) != busy
            jobs += [threads.submit(pool.call, waiting_for(go), 60) for _ in range(5)]
            await until(lambda: all(job.running() for job in jobs))
            await asyncio.sleep(0.3)
        finally:
            go.touch()
    assert ([job.result() for job in jobs], len(started(tmp_path))) == ([None] * 6, 2)


def test_a_job_does_not_wait_for_a_new_process_if_an_old_one_comes_free(tmp_path):
    go = tmp_path / "go"
    go.touch()
    pool = ProcessPool(2, waiting_for(go))
    first = pool.call(os.getpid, 60)
    go.unlink()
    with ThreadPoolExecutor() as threads:
        jobs = [threads.submit(pool.call, work, 60) for work in (partial(time.sleep, 0.2), os.getpid, os.getpid)]
        try:
            assert [job.result(30) for job in jobs] == [None, first, first]
        finally:
            go.touch()


@pytest.mark.logs_errors
def test_a_failed_warm_up_leaves_nobody_waiting():
    assert ProcessPool(1, partial(truediv, 1, 0)).call(partial(truediv, 6, 3), 60) == 2


@pytest.mark.parametrize(("most", "lanes"), [(1, (1, 1)), (2, (1, 1)), (5, (3, 2))])
def test_the_number_of_workers_is_shared_between_the_lanes(most, lanes):
    crew = workers.processes(most, int, int)
    pids = {lane[0].call(os.getpid, 60) for lane in (crew.prompt, crew.background)}
    assert ((len(crew.prompt), len(crew.background)), len(pids)) == (lanes, min(2, most))


async def test_a_third_user_has_two_processes_started_in_each_lane_before_jobs_overlap(tmp_path):
    shared = workers.Workers(workers.processes(9, signing_in(tmp_path), signing_in(tmp_path)))
    for user in (1, 2, 1, 2):
        await shared.run(workers.Payer(user), int)
    await asyncio.sleep(0.3)
    assert len(started(tmp_path)) == 1
    await shared.run(workers.Payer(3), int)
    await until(lambda: len(started(tmp_path)) == 4)


@pytest.mark.skipif(sys.platform != "linux", reason="containers are Linux's")
@pytest.mark.parametrize(
    ("quota", "affinity", "expected"), [("max", 64, 9), ("max", 2, 5), ("300000", 64, 7), ("10000", 64, 4)]
)
def test_the_usual_number_follows_a_containers_limits(monkeypatch, quota, affinity, expected):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(affinity)))
    with (
        patch("os.path.exists", lambda path: path == "/sys/fs/cgroup/cpu.max"),
        patch("builtins.open", mock_open(read_data=f"{quota} 100000")),
    ):
        number = workers.usual_number()
    assert number == expected
