"""Signals, threads, progress and processes. Each endless call would take days."""

import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import inarow

HARD = {"board": "9x9", "threads": 1, "memory": "256M"}
ENDLESS = {
    "question": lambda **more: inarow.solve(**HARD, **more),
    "stream": lambda **more: next(inarow.dataset(stones=1, **HARD, **more)),
    "score": lambda **more: inarow.Solver(**HARD).score([], **more),
    "scores": lambda **more: inarow.Solver(**HARD).scores([[], [0]], threads=2, **more),
    "grade": lambda **more: inarow.grade(lambda game: 0, stones=1, **HARD, **more),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_stops_a_call(name):
    # The signal comes from another thread, which could not run if the call held the interpreter's lock.
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            ENDLESS[name]()
    finally:
        timer.join()
        signal.signal(signal.SIGINT, before)


def test_progress_comes_in_the_callers_thread_and_an_event_stops_the_work():
    stop, seen = threading.Event(), []

    def watch(progress):
        seen.append((progress.stage.partition(",")[0], progress.seconds > 0, threading.current_thread()))
        stop.set()

    with pytest.raises(inarow.Interrupted):
        ENDLESS["score"](progress=watch, stop=stop)
    assert seen == [("solving", True, threading.current_thread())]


def test_progress_can_be_shown(monkeypatch):
    stop, written = threading.Event(), []
    monkeypatch.setattr(sys.stderr, "write", lambda text: written.append(text) or stop.set())
    with pytest.raises(inarow.Interrupted):
        ENDLESS["score"](progress=True, stop=stop)
    assert written[0].startswith("\rsolving, ")


def test_a_solver_refuses_to_be_reentered_and_stays_usable():
    solver = inarow.Solver(**HARD)
    with pytest.raises(RuntimeError, match="within one of its own calls"):
        solver.score([], progress=lambda now: solver.score([]))
    assert solver.score([0, 1] * 3) == 38


def test_threads_may_share_a_solver(solver, published):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solver.score, published)) == list(published.values())


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing(solver, published, method):
    games = list(published)[-6:]
    solver.scores(games)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(solver.score, games) == [published[moves] for moves in games]
        assert pool.apply(inarow.Player("easy", seed=4), ["44"]) == inarow.Player("easy", seed=4)("44")
        assert pool.apply(inarow.game, ["44"]) == inarow.game("44")
        with pytest.raises(inarow.InputError) as caught:
            pool.apply(solver.scores, [["4", "9"]])
    assert caught.value.index == 1


def test_a_pickle_keeps_the_settings():
    copy = pickle.loads(pickle.dumps(inarow.Solver("5x4", 3, weak=True, progress=lambda now: None)))
    assert (repr(copy), copy.score([])) == ("Solver(board='5x4', connect=3, weak=True)", 1)


def test_a_fork_during_work():
    solver, stream = inarow.Solver(**HARD), inarow.sample(10**12, board="4x4")
    next(stream)
    working, stop = threading.Event(), threading.Event()

    def in_child():
        assert solver.score([0, 1] * 3) == 38
        with pytest.raises(RuntimeError, match="before a fork"):
            list(stream)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(solver.score, [], progress=lambda now: working.set(), stop=stop)
        working.wait()
        child = multiprocessing.get_context("fork").Process(target=in_child)
        child.start()
        child.join()
        stop.set()
    assert child.exitcode == 0


def test_it_needs_no_numpy_and_exits_with_work_unfinished():
    program = """
import sys, threading
sys.modules["numpy"] = None
import inarow
stream = inarow.sample(10**12, board="4x4")
working = threading.Event()
keywords = {"board": "9x9", "threads": 1, "progress": lambda now: working.set()}
threading.Thread(target=inarow.Solver(**keywords).score, args=[[]], daemon=True).start()
working.wait()
print(next(stream).board.width, inarow.Solver("3x2", 2).scores([[[0, 0, 0], [0, 1, 0]]]))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert (result.stdout, result.stderr, result.returncode) == ("4 [-2]\n", "", 0)
