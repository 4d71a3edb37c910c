"""Running TeX, dvisvgm and Ghostscript."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from notes2cards.media.files import CannotShowError
from notes2cards.media.toolchain import GHOSTSCRIPT
from notes2cards.temporary import create_temporary_directory

TIME_LIMIT = 30
"""Seconds for one run of a program."""


def run(
    command: Sequence[str], folder: Path, variables: Mapping[str, str] | None = None, runs: int = 1
) -> None:
    """`runs` is how many ordinary runs this one stands for. The results are in files."""
    timeout = TIME_LIMIT + runs - 1
    try:
        with subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, **(variables or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as process:
            try:
                _limit_cpu_time(process.pid, timeout + 1)
                process.wait(timeout)
            finally:
                process.kill()
    except subprocess.TimeoutExpired as error:
        raise CannotShowError(f"{command[0]} passed the limit of {TIME_LIMIT} seconds") from error
    except OSError as error:
        raise CannotShowError(f"{command[0]} cannot be run ({error.strerror})") from error


def _limit_cpu_time(pid: int, seconds: int) -> None:
    """End a looping program even if this process is killed and cannot enforce the timeout."""
    if sys.platform == "linux":
        import resource

        with suppress(OSError, ValueError):
            resource.prlimit(pid, resource.RLIMIT_CPU, (seconds, seconds))


def postscript_to_pdf(content: bytes) -> bytes:
    program = next(filter(shutil.which, GHOSTSCRIPT), None)
    if program is None:
        raise CannotShowError("install Ghostscript, or save the figure as PDF or PNG")
    with create_temporary_directory() as folder:
        (folder / "figure.eps").write_bytes(content)
        options = ["-dSAFER", "-dEPSCrop", "-sDEVICE=pdfwrite", "-o", "figure.pdf"]
        # Even with -dSAFER, Ghostscript may read what lies in the temporary folder.
        run(
            [program, *options, "figure.eps"],
            folder,
            dict.fromkeys(("TMPDIR", "TEMP"), str(folder)),
        )
        if not (folder / "figure.pdf").is_file():
            raise CannotShowError("Ghostscript cannot read it")
        return (folder / "figure.pdf").read_bytes()
