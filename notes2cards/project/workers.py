"""A process pool whose workers exit with the main process, however that ends."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import partial
from multiprocessing import parent_process
from typing import TypeVar

from notes2cards.model.errors import UserError

Task = TypeVar("Task")
Result = TypeVar("Result")

CLEANUP_TIMEOUT_SECONDS = 2
_TERMINATED_STATUS = 128 + signal.SIGTERM


def map_in_processes(
    function: Callable[[Task], Result],
    tasks: Sequence[Task],
    process_count: int,
    initializer: Callable[[], None],
) -> Iterator[Result]:
    pool = ProcessPoolExecutor(process_count, initializer=_start_worker, initargs=(initializer,))
    is_abandoned = False
    try:
        yield from pool.map(partial(_run_task, function), tasks)
    except BrokenProcessPool:
        raise UserError("a worker process was killed, perhaps for lack of memory") from None
    except (SystemExit, GeneratorExit):
        # A running task may take minutes, and the workers stop once this process has exited.
        is_abandoned = True
        raise
    finally:
        pool.shutdown(wait=not is_abandoned, cancel_futures=True)


def _start_worker(initializer: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "SIGHUP") and callable(signal.getsignal(signal.SIGHUP)):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
    threading.Thread(target=_exit_after_parent, daemon=True).start()
    initializer()


def _exit_after_parent() -> None:
    """An idle worker would wait on the task queue for ever, as its siblings hold that open."""
    if parent := parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(CLEANUP_TIMEOUT_SECONDS)
        os._exit(_TERMINATED_STATUS)


def _run_task(function: Callable[[Task], Result], task: Task) -> Result:
    """A signal unwinds the task, which stops TeX and removes temporary files, and ends the worker.

    Ctrl-C is ignored between tasks: the pool would never get the rest of a half-sent result.
    """
    signal.signal(signal.SIGINT, _raise_system_exit)
    signal.signal(signal.SIGTERM, _raise_system_exit)
    try:
        try:
            return function(task)
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
    except SystemExit:
        os._exit(_TERMINATED_STATUS)


def _raise_system_exit(signal_number: int, frame: object) -> None:
    raise SystemExit
