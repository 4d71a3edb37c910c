"""Cleaning up when the process is told to terminate."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNAL_NAMES = ("SIGTERM", "SIGHUP")


@contextmanager
def unwind_on_termination() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into `SystemExit` inside the block, and then die of that signal."""
    received: list[int] = []

    def raise_system_exit(signal_number: int, frame: object) -> None:
        received.append(signal_number)
        signal.signal(signal_number, signal.SIG_DFL)
        raise SystemExit(128 + signal_number)

    for number in (getattr(signal, name) for name in _SIGNAL_NAMES if hasattr(signal, name)):
        # `nohup` makes us ignore SIGHUP.
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, raise_system_exit)
    try:
        yield
    finally:
        if received:
            os.kill(os.getpid(), received[0])
