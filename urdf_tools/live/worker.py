"""Slow work on a thread of its own, where only the newest request matters."""

import gc
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class NewestWins(Generic[Result]):
    """A job that is overtaken while it waits is never run; one that is running is finished."""

    def __init__(self, on_result: Callable[[], None]) -> None:
        self._on_result = on_result
        self._changed = threading.Condition()
        self._job: Callable[[], Result] | None = None
        self._result: Result | Exception | None = None
        self._closed = False
        # A daemon, so that Ctrl-C need not wait for a long check.
        threading.Thread(target=self._work, daemon=True).start()

    def submit(self, job: Callable[[], Result]) -> None:
        with self._changed:
            self._job = job
            self._changed.notify()

    def take(self) -> Result | Exception | None:
        """What the latest finished job returned or raised, once."""
        with self._changed:
            result, self._result = self._result, None
        return result

    def close(self) -> None:
        """`on_result` is never called after this returns."""
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _work(self) -> None:
        while job := self._next_job():
            self._run(job)
            # A model is full of cycles, and Python lets dozens pile up before it looks for them.
            gc.collect()

    def _next_job(self) -> Callable[[], Result] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._job is not None or self._closed)
            job, self._job = self._job, None
            return None if self._closed else job

    def _run(self, job: Callable[[], Result]) -> None:
        result: Result | Exception
        try:
            result = job()
        except Exception as error:
            result = error
        with self._changed:
            self._result = result
            if not self._closed:
                self._on_result()
