r"""What each `\label` names. `target_of` is a fact in the resolver's sense."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from notes2cards.model.resolver import Resolver
from notes2cards.readers.latex.documents import files_of, is_commented, text_of
from notes2cards.tex.macros import names
from notes2cards.tex.scan import group_at, optional_at

FORMULA_ENVIRONMENTS = names(
    """
        equation displaymath math dmath align alignat flalign xalignat xxalignat gather
        multline eqnarray IEEEeqnarray empheq numcases subnumcases aligned gathered cases
        array matrix pmatrix bmatrix vmatrix split CD prooftree
        """
)
LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
REFERENCE = re.compile(r"\\(?:eq|[cCvV]|[aA]uto|name|page|th|labelc)?ref\*?\s*\{([^{}]*)\}")
_MARK = re.compile(
    r"\\(?:(begin|end)\s*\{([^{}]*)\}|label\s*\{([^{}]*)\}|(item)\b"
    r"|(part|chapter|(?:sub)*section|caption)\*?(?![A-Za-z])|\\|([\[\]]))"
)
_TRANSPARENT = frozenset({"document", "frame", "center", "minipage", "subequations", "multicols"})
_TAG = re.compile(r"\\tag\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
_ROW_END = re.compile(r"\\\\|\\end\b|\\\]")
_LONGEST = 400


class Target(NamedTuple):
    """`text` is a title, a formula, or a list's options; `number` counts items or equations."""

    environment: str
    text: str = ""
    number: int = 0
    tag: str = ""


class _Open:
    __slots__ = ("items", "marker", "name", "start", "title")

    def __init__(self, name: str, start: int) -> None:
        self.name, self.start = name, start
        self.items = 0
        self.marker = self.title = ""


class Labels:
    """The labels of one text. A passage is a statement with its proof, or the prose between."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._passages = [0]
        self._positions: dict[str, int] = {}
        self._equations = 0

    @cached_property
    def targets(self) -> dict[str, Target]:
        targets: dict[str, Target] = {}
        stack = [_Open("", 0)]
        for mark in _MARK.finditer(self.text):
            if is_commented(self.text, mark.start()) or mark[2] in _TRANSPARENT:
                continue
            if mark[6] == "[":
                stack.append(_Open("displaymath", mark.end()))
            elif mark[6] and stack[-1].name == "displaymath":
                stack.pop()
            elif mark[1] == "begin":
                self._begin(stack, mark, targets)
            elif mark[1] and stack[-1].name == mark[2] and len(stack) > 1:
                stack.pop()
            elif mark[3] is not None:
                self._positions[mark[3]] = mark.start()
                targets[mark[3]] = self._target(stack, mark)
            elif mark[4]:
                stack[-1].marker = self._option(mark.end())
                stack[-1].items += not stack[-1].marker
            elif mark[5]:
                stack[-1].title = self._groups(mark.end())[0]
                stack[0].name = stack[0].name if mark[5] == "caption" else mark[5]
        return targets

    @cached_property
    def referred_to(self) -> frozenset[str]:
        """The equations that their own passage refers to, which therefore show a number."""
        return frozenset(
            name.strip()
            for use in REFERENCE.finditer(self.text)
            for name in use[1].split(",")
            if name.strip() in self.targets
            and self._passage(self._positions[name.strip()]) == self._passage(use.start())
        )

    def is_near(self, name: str, position: int) -> bool:
        return name in self.referred_to and self._passage(self._positions[name]) == self._passage(
            position
        )

    def _passage(self, position: int) -> int:
        return bisect_right(self._passages, position)

    def _begin(self, stack: list[_Open], mark: re.Match[str], targets: dict[str, Target]) -> None:
        name = mark[2]
        continues = name.rstrip("*") in FORMULA_ENVIRONMENTS or re.search(
            "proof|sol|enum|item", name
        )
        if len(stack) == 1 and not continues:
            self._passages.append(mark.start())
            self._equations = 0
        stack.append(_Open(name, mark.end()))
        if self.text.startswith(("{", "["), mark.end()) and not continues:
            # A tcolorbox theorem takes its title and then its label as arguments.
            title, label = self._groups(mark.end())
            if label:
                self._positions[label] = mark.start()
                targets.setdefault(label, Target(name, title))

    def _target(self, stack: list[_Open], mark: re.Match[str]) -> Target:
        inner = stack[-1]
        if inner.name.rstrip("*") in FORMULA_ENVIRONMENTS:
            closer = r"\]" if self.text[inner.start - 1] == "[" else rf"\end{{{inner.name}}}"
            end = self.text.find(closer, mark.end(), mark.end() + _LONGEST)
            whole = self.text[inner.start : end] if 0 <= end < inner.start + _LONGEST else ""
            row = self.text[max(inner.start, mark.start() - _LONGEST) : mark.start()].split("\\\\")[
                -1
            ]
            row += _ROW_END.split(self.text[mark.end() : mark.end() + _LONGEST])[0]
            tag = _TAG.search(row)
            self._equations += tag is None
            formula = _TAG.sub("", LABEL.sub("", whole)).strip()
            return Target("equation", formula, self._equations, tag[1] if tag else "")
        if inner.items or inner.marker:
            depth = sum(each.name.startswith("enumerate") for each in stack[:-1])
            return Target(f"item {depth}", self._option(inner.start), inner.items, inner.marker)
        return Target(inner.name, inner.title or (self._option(inner.start) if stack[1:] else ""))

    def _option(self, position: int) -> str:
        ahead = self.text[position : position + _LONGEST]
        option = optional_at(ahead, 0)
        return option.of(ahead) if option else ""

    def _groups(self, position: int) -> tuple[str, str]:
        ahead = self.text[position : position + _LONGEST]
        option = optional_at(ahead, 0)
        first = group_at(ahead, option.after if option else 0)
        second = first and ahead.startswith("{", first.after) and group_at(ahead, first.after)
        return first.of(ahead) if first else "", second.of(ahead) if second else ""


def target_of(resolver: Resolver, main: str, name: str) -> Target | None:
    """The target of a label in any file of a document."""
    homes: dict[str, str] = resolver.fact(_homes, main)
    for label in (name, name.partition(":")[2]):
        if label in homes and (target := resolver.fact(_targets, homes[label]).get(label)):
            return target
    return None


def _homes(resolver: Resolver, main: str) -> dict[str, str]:
    pattern = re.compile(rf"{LABEL.pattern}|\\begin\{{\w+\}}\{{[^\n]*?\}}\{{([^{{}}\n]+)\}}")
    return {
        labelled or boxed: path
        for path in reversed(files_of(resolver, main))
        for labelled, boxed in pattern.findall(text_of(resolver, path))
    }


def _targets(resolver: Resolver, path: str) -> dict[str, Target]:
    return Labels(text_of(resolver, path)).targets
