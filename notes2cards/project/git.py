"""The little that we ask of git. Where it or the repository is missing, the answer is empty."""

import os
import subprocess
from pathlib import Path


def repository_mark(root: Path) -> str:
    """The repository's first commit, then the way from its top to `root`."""
    first = _git(root, "rev-list", "--max-parents=0", "--first-parent", "HEAD")
    inside = _git(root, "rev-parse", "--show-prefix")
    return " ".join((first + inside).decode(errors="replace").split())


def list_linked_roots(root: Path) -> set[Path]:
    """Return where `root` lies in the repository's local remotes and other worktrees."""
    location = os.fsdecode(_git(root, "rev-parse", "--show-toplevel", "--show-prefix"))
    top, _, prefix = location.rstrip("\n").partition("\n")
    pattern = r"^remote\..*\.url$"
    lines = os.fsdecode(_git(root, "config", "--get-regexp", pattern)).splitlines()
    worktrees = os.fsdecode(_git(root, "worktree", "list", "--porcelain")).splitlines()
    lines += [line for line in worktrees if line.startswith("worktree ")]
    paths = [line.partition(" ")[2].removeprefix("file://").removesuffix("/.git") for line in lines]
    return {Path(os.path.realpath(Path(top, path, prefix))) for path in paths} - {root}


def lines_added(root: Path, name: str, since: str) -> tuple[str, list[bytes]]:
    """The current commit, and every line that a file gained on the way to it from `since`."""
    head = _git(root, "rev-parse", "--verify", "HEAD").decode().strip()
    if head in ("", since):
        return head, []
    options = "-p", "-m", "-U0", "--full-history", "--format=", "--text", "--ignore-missing"
    plain = "--no-color", "--no-ext-diff", "--no-textconv", "--no-show-signature"
    commits = [head, f"^{since}"] if since else [head]
    patch = _git(root, "log", *options, *plain, *commits, "--", name)
    return head, [line[1:] for line in patch.splitlines() if line.startswith(b"+")]


def _git(root: Path, *arguments: str) -> bytes:
    if not any((folder / ".git").exists() for folder in (root, *root.parents)):
        return b""
    try:
        done = subprocess.run(["git", *arguments], cwd=root, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return b""
    return done.stdout
