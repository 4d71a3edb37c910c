"""Which of the programs that make pictures are installed."""

import shutil
from pathlib import Path

TEX = ("latex", "dvisvgm")
GHOSTSCRIPT = ("gs", "gswin64c")


def has_tex() -> bool:
    return all(map(shutil.which, TEX))


def toolchain() -> str:
    """Changes when one of the programs is installed, updated or removed."""
    found = filter(None, map(shutil.which, TEX + GHOSTSCRIPT))
    return " ".join(f"{program}:{Path(program).stat().st_mtime_ns}" for program in found)
