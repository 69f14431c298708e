"""Calls the shared library, as python/native/interface.hpp declares it."""

import ctypes
import json
import os
import sys
import threading
import weakref
from collections.abc import Callable, Generator, Mapping
from ctypes import c_char_p, c_int, c_size_t, c_void_p
from dataclasses import dataclass
from typing import Any, Final

from inarow._errors import Interrupted, LimitError, from_library
from inarow_native import library

for _name, _result, *_arguments in [
    ("new_engine", c_void_p, c_void_p),
    ("delete_engine", None, c_void_p),
    ("start", c_void_p, c_char_p, c_void_p, c_char_p, c_size_t),
    ("wait", c_char_p, c_void_p),
    ("table", c_void_p, c_void_p),
    ("stop", None, c_void_p),
    ("delete_job", None, c_void_p),
]:
    _function = getattr(library, f"inarow_{_name}")
    _function.restype, _function.argtypes = _result, _arguments
# Its arguments need no converting, which would take as long as a late position does.
_try = library.inarow_try
_ROOM = 256
_Numbers = c_int * _ROOM
_LONGEST = 1 << 16

FULL_COLUMN: Final = -1000
"""In an array of the columns' scores, this stands for a full column."""
UNKNOWN: Final = -1001
"""In an array of scores, this stands for one that was not found."""


class Wanted:
    GAME, SCORE, MOVE_SCORES, BEST_MOVES, CHOICE = range(5)


@dataclass(frozen=True)
class Progress:
    """A snapshot of running work. `total` is 0 when the steps of the stage are not known."""

    stage: str
    done: int
    total: int
    memory_bytes: int
    seconds: float

    def __str__(self) -> str:
        share = f" {100 * self.done // self.total}%" if self.total else ""
        return f"{self.stage}{share}, {self.seconds:.1f} s, {self.memory_bytes >> 20} MiB"


def _delete_job(job: int, process: int) -> None:
    # The child of a fork has the job but not its thread.
    if os.getpid() == process:
        library.inarow_delete_job(job)


class Job:
    """A task of python/native/tasks.hpp, on a thread of its own. Leaving a `with` ends it."""

    def __init__(
        self, task: str, data: bytes = b"", engine: c_void_p | None = None, /, **request: Any
    ) -> None:
        self._job = library.inarow_start(
            json.dumps({"task": task, **request}).encode(), engine, data, len(data)
        )
        if not self._job:
            raise LimitError("the system refused a thread or more memory")
        self._process = os.getpid()
        self._delete = weakref.finalize(self, _delete_job, self._job, self._process)
        self._delete.atexit = False  # A daemon thread may still be waiting for it.

    def __enter__(self) -> "Job":
        return self

    def __exit__(self, *_: object) -> None:
        self._delete()

    def follow(self, keywords: Mapping[str, Any]) -> Generator[dict[str, Any], None, None]:
        """Yields the news until the end, heeds `progress` and `stop`, and raises the job's error."""
        progress, stop = keywords.get("progress"), keywords.get("stop")
        shown = 0
        try:
            while True:
                if is_stopped := stop is not None and stop.is_set():
                    library.inarow_stop(self._job)
                news = self._wait()
                if progress and not is_stopped and "progress" in news:
                    *counts, milliseconds = news["progress"]
                    now = Progress(*counts, seconds=milliseconds / 1000)  # type: ignore[misc]
                    if callable(progress):
                        progress(now)
                    else:
                        print(f"\r{now!s:{shown}}", end="", file=sys.stderr, flush=True)
                        shown = max(shown, len(str(now)))
                yield news
                if "error" in news:
                    raise from_library(*news["error"])
                if "result" in news and is_stopped:
                    raise Interrupted("interrupted")
                if "result" in news:
                    return
        finally:
            if shown:
                print(f"\r{'':{shown}}\r", end="", file=sys.stderr, flush=True)

    def _wait(self) -> Any:
        if os.getpid() != self._process:
            raise RuntimeError("a stream that began before a fork cannot go on in the child")
        news = library.inarow_wait(self._job)
        if news is None:
            raise MemoryError
        return json.loads(news)

    def finish(self, keywords: Mapping[str, Any]) -> Any:
        result = None
        for news in self.follow(keywords):
            result = news.get("result")
        return result

    def table(self, numbers: int) -> memoryview:
        """Once the job has ended."""
        start = library.inarow_table(self._job)
        return memoryview(bytearray((ctypes.c_int16 * numbers).from_address(start)) if start else b"").cast(
            "h"
        )


def perform(task: str, data: bytes = b"", /, **request: Any) -> Any:
    """The result of a task that is soon done."""
    with Job(task, data, **request) as job:
        return job.finish({})


class Engine:
    """Settings that the library has read, with their solver or player. Threads must take turns at those."""

    def __init__(
        self, request: Mapping[str, Any], part: str | None, relative: "Engine | None" = None
    ) -> None:
        self.handle: c_void_p = c_void_p(library.inarow_new_engine(relative.handle if relative else None))
        weakref.finalize(self, library.inarow_delete_engine, self.handle).atexit = False
        with Job("open", b"", self.handle, part=part, **request) as job:
            self.rules = job.finish({})

    def examine(self, wanted: int, position: bytes, keywords: Mapping[str, Any]) -> list[int]:
        """First on this thread, unless it is for a player: a second try would change a seed's choices."""
        stop = keywords.get("stop")
        if wanted != Wanted.CHOICE and len(position) < _LONGEST and (stop is None or not stop.is_set()):
            numbers = _Numbers()
            count = _try(self.handle, wanted, position, len(position), numbers, _ROOM)
            if count >= 0:
                return numbers[:count]
        return self.examine_in_job(wanted, position, keywords)

    def examine_in_job(self, wanted: int, position: bytes, keywords: Mapping[str, Any]) -> list[int]:
        with Job("examine", position, self.handle, wanted=wanted) as job:
            return list(job.finish(keywords))


class Exclusive:
    """An engine, for one call at a time. In a child that was forked during a call, it starts afresh."""

    def __init__(self, make: Callable[[], Engine]) -> None:
        self.engine = make()
        self.variants: dict[Any, Engine] = {}
        """For calls with keywords of their own. They share the solver of `engine`."""
        self._make = make
        self._lock = threading.RLock()
        self._busy = False
        self._numbers = _Numbers()
        _exclusives.add(self)

    def examine(self, wanted: int, position: bytes, keywords: Mapping[str, Any]) -> list[int]:
        """As `run(engine.examine, ...)` for a solver without a `stop`, but quicker on a late position."""
        with self._lock:
            if not self._busy and (size := len(position)) < _LONGEST:
                try:
                    self._busy = True
                    count = _try(self.engine.handle, wanted, position, size, self._numbers, _ROOM)
                    if count >= 0:
                        return self._numbers[:count]
                finally:
                    self._busy = False
            return list(self.run(self.engine.examine_in_job, wanted, position, keywords))

    def run(self, use: Callable[..., Any], *arguments: Any) -> Any:
        with self._lock:
            if self._busy:
                raise RuntimeError("it cannot be used from within one of its own calls")
            try:
                self._busy = True
                return use(*arguments)
            finally:
                self._busy = False

    def after_fork(self) -> None:
        self._lock = threading.RLock()
        if self._busy:
            self.engine, self.variants, self._busy = self._make(), {}, False


_exclusives: weakref.WeakSet[Exclusive] = weakref.WeakSet()


def _after_fork() -> None:
    for each in _exclusives:
        each.after_fork()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
