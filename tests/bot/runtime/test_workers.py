import asyncio
import os
import signal
import subprocess
import sys
import threading
import time
from functools import partial
from operator import truediv
from unittest.mock import Mock

import pytest

from bot.cli.logs import DiscreetFormatter
from bot.runtime.worker_process import OverBudget, WorkerProcess
from bot.runtime.workers import MOST_WAITING, Overloaded, Payer, Workers
from rules.basics.errors import InputError
from rules.files.stock import stock_scenario
from tests.bot.club import IN_THIS_PROCESS


def test_work_past_its_budget_is_stopped_and_the_process_is_replaced():
    worker = WorkerProcess(0)
    first = worker.call(os.getpid, 60)
    with pytest.raises(OverBudget):
        worker.call(partial(time.sleep, 600), 0.2)
    assert worker.call(os.getpid, 60) not in (first, os.getpid())


def test_an_error_comes_back_with_its_place():
    with pytest.raises(InputError) as caught:
        WorkerProcess(0).call(partial(stock_scenario, "nothing"), 60)
    assert "in stock_scenario" in DiscreetFormatter().formatException((InputError, caught.value, None))


async def test_one_user_takes_one_worker_in_each_lane_however_much_they_ask_for():
    workers, go = Workers(IN_THIS_PROCESS), threading.Event()
    payers = [Payer(1), Payer(1, background=True)] * MOST_WAITING
    hogging = [asyncio.create_task(workers.run(payer, go.wait)) for payer in payers]
    await asyncio.sleep(0)
    try:
        assert [await workers.run(Payer(2, lane), truediv, 6, 3) for lane in (False, True)] == [2, 2]
        with pytest.raises(Overloaded):
            await workers.run(Payer(1), go.wait)
    finally:
        go.set()
    assert all(await asyncio.gather(*hogging))


async def test_lengthy_jobs_hold_up_no_other_work_even_once_nobody_waits_for_them():
    workers, go = Workers(IN_THIS_PROCESS), threading.Event()
    hogging = [asyncio.create_task(workers.run(Payer(user, lengthy=True), go.wait)) for user in (1, 2, 3, 4)]
    try:
        await asyncio.sleep(0)
        hogging[0].cancel()
        async with asyncio.timeout(20):
            assert [await workers.run(Payer(1, lane), truediv, 6, 3) for lane in (False, True)] == [2, 2]
    finally:
        go.set()
    assert all(await asyncio.gather(*hogging[1:]))


def test_modules_in_the_working_folder_are_not_loaded(tmp_path, monkeypatch):
    for name in ("bot", "rules", "pickle", "msgspec"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])
    assert WorkerProcess(0).call(partial(stock_scenario, "duel"), 60) == stock_scenario("duel")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_a_worker_leaves_stopping_to_its_parent(sent):
    worker = WorkerProcess(0)
    pid = worker.call(os.getpid, 60)
    worker.call(partial(os.kill, pid, sent), 60)
    assert (worker.call(os.getpid, 60), os.getpgid(pid)) == (pid, pid)


def test_on_windows_a_worker_is_asked_for_in_a_group_that_ctrl_c_does_not_reach(monkeypatch):
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", popen := Mock(side_effect=NotImplementedError))
    with pytest.raises(NotImplementedError):
        WorkerProcess(0).call(os.getpid, 60)
    assert popen.call_args.kwargs["creationflags"] == 0x200


async def test_a_users_place_in_the_queue_is_given_back_by_each_job_that_ends_or_fails():
    workers = Workers(IN_THIS_PROCESS)
    for _ in range(MOST_WAITING + 1):
        await workers.run(Payer(1), truediv, 6, 3)
        with pytest.raises(ZeroDivisionError):
            await workers.run(Payer(1), truediv, 6, 0)
    jobs = [workers.run(Payer(1), truediv, 6, 3) for _ in range(MOST_WAITING + 1)]
    *taken, refused = await asyncio.gather(*jobs, return_exceptions=True)
    assert taken == [2] * MOST_WAITING and isinstance(refused, Overloaded)
