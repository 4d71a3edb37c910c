"""The constraints between the checker's stages."""

import ast
import graphlib
import re
from pathlib import Path

import notes2cards.check

ROOT = Path(notes2cards.check.__file__).parent
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
    for path in ROOT.rglob("*.py")
}
STAGES = (
    "syntax", "discourse", "binding", "evaluation", "claims", "verification", "repair", "lints",
    "report", "driver",
)  # fmt: skip


def collect_imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("notes2cards.check"):
            for alias in node.names:
                name = f"{node.module}.{alias.name}".removeprefix("notes2cards.check.")
                yield name if name in SOURCES else name.rpartition(".")[0]


IMPORTS = {module: set(collect_imports(source)) for module, source in SOURCES.items()}


def find_modules(pattern):
    return {module for module, source in SOURCES.items() if re.search(pattern, source)}


def test_there_is_no_import_cycle():
    order = list(graphlib.TopologicalSorter(IMPORTS).static_order())
    assert order.index("syntax.expr") < order.index("driver")


def test_a_stage_imports_only_earlier_stages():
    ranks = {
        module: STAGES.index(stage)
        for module in SOURCES
        if (stage := module.split(".")[0]) in STAGES
    }
    upward = [(a, b) for a in ranks for b in IMPORTS[a] if ranks.get(b, 0) > ranks[a]]
    assert upward == []


def test_only_annotate_and_extract_read_prose():
    readers = find_modules(r"\.prose\b|discourse\.(?:prose|lexicon)|\.(?:lead|trail)ing_text\b")
    assert {module.split(".")[0] for module in readers} - {"syntax"} == {"discourse", "claims"}


def test_only_the_driver_and_its_report_stage_make_findings():
    assert find_modules(r"\bFinding\(") == {"driver", "report.findings"}
    assert find_modules(r'"error"') == {"driver", "report.severity", "rules"}
    importers = {module for module, names in IMPORTS.items() if "report.severity" in names}
    assert importers == {"driver", "report.findings"}
