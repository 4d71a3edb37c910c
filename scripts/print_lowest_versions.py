"""Print pip constraints that pin each dependency in pyproject.toml to its lower bound."""

import re
import tomllib
from pathlib import Path

pyproject = Path(__file__).parents[1] / "pyproject.toml"
for requirement in tomllib.loads(pyproject.read_text("utf-8"))["project"]["dependencies"]:
    match = re.match(r"([\w.-]+)>=([\d.]+)", requirement)
    if match is None:
        raise SystemExit(f"pyproject.toml: {requirement!r} does not start with NAME>=VERSION")
    print(f"{match[1]}=={match[2]}")
