"""The third pass: tokens for the parser.

Formulas and plain text are turned into nodes here, since the parser is slow at both; a whole run
of them is one token.
"""

import re
from functools import cached_property
from sys import intern
from typing import Literal

from msgspec import Struct

from notes2cards.model.mapped import MappedText
from notes2cards.model.nodes import CodeBlock, Node, Text
from notes2cards.model.typos import Typo
from notes2cards.readers.flow import CellBreak, Flow, ParagraphBreak, RowBreak
from notes2cards.readers.latex import diagrams, formulas
from notes2cards.readers.latex.commands import CLASS_COMMANDS, COMMANDS, UNKNOWN_COMMAND
from notes2cards.readers.latex.context import Context, Meaning, nothing
from notes2cards.readers.latex.documents import INCLUSION
from notes2cards.readers.latex.environments import environment_meaning, is_standard
from notes2cards.readers.latex.formula_bounds import Malformed
from notes2cards.readers.latex.inputs import INPUT, input_target
from notes2cards.readers.latex.labels import FORMULA_ENVIRONMENTS
from notes2cards.readers.latex.preamble import INCLUDERS
from notes2cards.readers.latex.pseudocode import meaning_in_algorithm
from notes2cards.readers.latex.slides import NO_SLIDE, REVEALING_COMMANDS
from notes2cards.readers.latex.symbols import ACCENTED, ACCENTS, accented, symbol, typeset
from notes2cards.readers.latex.verbatim import find_literal_end, unshield
from notes2cards.tex.imbalance import describe_unclosed, describe_unopened
from notes2cards.tex.macros import arguments_at, parameters_of
from notes2cards.tex.scan import optional_at, skip_space

Kind = Literal["run", "command", "begin", "end", "{", "}", "[", "]", "flaw", "gone"]

_MARK = re.compile(
    r"[{}\[\]&]|\$\$?|\n[ \t]*\n\s*|\\(?:(begin|end)\s*\{([^{}\\\n]*)\}|([A-Za-z@]+|.|$))",
    re.DOTALL,
)
_AFTER_WORD = re.compile(r"[ \t]*+(?:\n[ \t]*+(?!\n))?")
_AFTER_ROW = re.compile(r"\*?(?:\s*\[\s*-?[\d.]*\s*(?:[a-z]{2}|\\[A-Za-z]+)\s*\])?")
_OVERLAY = re.compile(r"<[\d+.][-+.\d,|() a-z@]{0,30}>|<-\d+>")
_DIMENSION = r"\s*-?(?:[\d.]+\s*(?:pt|em|ex|cm|mm|in|sp|mu|fill?|\\[A-Za-z]+)|\\[A-Za-z]+)"
_SKIP = re.compile(rf"{_DIMENSION}(?:\s*(?:plus|minus){_DIMENSION})*|\s*-?\d+")
_SKIPS = frozenset({"vskip", "hskip", "kern", "penalty", "raise", "lower"})
_ASSIGNMENT = re.compile(rf"\s*=(?:{_SKIP.pattern})|\s*-?[\d.]+(?:pt|em|ex|cm|mm)\b")
_GROUPING: dict[str, Kind] = {
    "{": "{", "}": "}", "[": "[", "]": "]",
    "bgroup": "{", "egroup": "}", "begingroup": "{", "endgroup": "}",
}  # fmt: skip
_MOST_MISFITS = 100
"""Each costs a search to the end of the text, so a ruined file is not searched further."""
_FI = re.compile(r"\\fi(?![A-Za-z])")
_CODE_OPTIONS = re.compile(r"(?:[ \t]*\[[^\]]{0,500}\])?(?:\{([\w+#-]*)\})?[ \t]*\n?")


class Token(Struct, gc=False):
    """`start` and `end` are places in the expanded text. A run holds `nodes`.

    A flaw is a typo, and has the message as its `name`.
    """

    kind: Kind
    start: int
    end: int
    name: str = ""
    meaning: Meaning | None = None
    raw: tuple[str, ...] = ()
    nodes: Flow = []


def tokenise(tex: MappedText, context: Context) -> list[Token]:
    """A stray `$` shows only at the end of its paragraph, and then costs a second pass."""
    diagnostic_count, reported = len(context.diagnostics), context.conventions.reported.copy()
    preambles = {code: queue.copy() for code, queue in context.setting.preambles.items()}
    first = _Tokeniser(tex, context)
    tokens = first.run()
    if not first.formulas.scanner.stray_dollars:
        return tokens
    del context.diagnostics[diagnostic_count:]
    context.conventions.reported, context.setting.preambles = reported, preambles
    second = _Tokeniser(tex, context)
    second.formulas.scanner.stray_dollars = first.formulas.scanner.stray_dollars
    return second.run()


class _Tokeniser:
    def __init__(self, tex: MappedText, context: Context) -> None:
        self.tex = tex
        self.text = tex.text
        self.context = context
        self.tokens: list[Token] = []
        self.formulas = formulas.Finder(tex, context)
        self.misfits = 0
        self.in_algorithm = False

    def run(self) -> list[Token]:
        position = 0
        while mark := _MARK.search(self.text, position):
            if mark.start() > position:
                self._text(position, mark.start())
            position = self._mark(mark)
        if position < len(self.text):
            self._text(position, len(self.text))
        return self.tokens

    def _add(self, start: int, end: int, *nodes: Node) -> int:
        if self.tokens and (last := self.tokens[-1]).kind == "run":
            last.nodes += nodes
            last.end = end
        else:
            self.tokens.append(Token("run", start, end, nodes=list(nodes)))
        return end

    def _text(self, start: int, end: int) -> None:
        text = typeset(self.text[start:end], self.context.setting.language)
        self._characters(start, end, unshield(text))

    def _characters(self, start: int, end: int, text: str) -> int:
        return self._add(start, end, Text(self.tex.span(start, end), text)) if text else end

    def _mark(self, mark: re.Match[str]) -> int:
        start, end = mark.span()
        first = mark[0][0]
        if mark[1]:
            return self._environment(mark[1], intern(mark[2].strip()), start, end)
        if first == "\\":
            return self._command(intern(mark[3]), start, end)
        if first == "$":
            return self._formula(mark[0], start, end)
        if first == "\n":
            return self._add(start, end, ParagraphBreak(self.tex.span(start, end)))
        if first == "&":
            return self._add(start, end, CellBreak(self.tex.span(start, end)))
        self.tokens.append(Token(_GROUPING[first], start, end))
        return end

    def _formula(self, opener: str, start: int, end: int) -> int:
        found = self.formulas.at(opener, start, end)
        if isinstance(found, Malformed):
            self._add_typo(*found.typo)
            return found.end
        return self._add(start, found[1], *found[0])

    def _add_typo(self, start: int, end: int, message: str) -> int:
        self.tokens.append(Token("flaw", start, end, message))
        return end

    def _diagram(self, opener: str, start: int, position: int) -> int:
        end = diagrams.end_of(opener, self.text, position) if self.misfits < _MOST_MISFITS else None
        if end is None:
            self.misfits += 1
            return self._add_typo(start, position, describe_unclosed("\\" + opener))
        code, span = self.text[start:end], self.tex.span(start, end)
        return self._add(start, end, diagrams.diagram(opener, code, span, self.context.setting))

    def _environment(self, side: str, name: str, start: int, end: int) -> int:
        if name.startswith("algorithm"):
            self.in_algorithm = side == "begin"
        if side == "end":
            self.tokens.append(Token("end", start, end, name))
            return end
        if name in self.context.setting.screen.hidden:
            return self._report_open_comment(rf"\begin{{{name}}}", start, end)
        if name.rstrip("*") in FORMULA_ENVIRONMENTS:
            return self._formula(rf"\begin{{{name}}}", start, end)
        if f"begin{{{name}}}" in diagrams.OPENERS:
            return self._diagram(f"begin{{{name}}}", start, end)
        if name in self.context.setting.screen.code:
            return self._code(name, start, end)
        return self._with_arguments(
            "begin", name, environment_meaning(self.context, name), start, end
        )

    def _report_open_comment(self, opener: str, start: int, end: int) -> int:
        """Any text after `opener` may be private, so no later statement gives a card."""
        message = f"{opener} is never closed, so the rest of the file gives no card"
        span, scope = self.tex.span(start, end), self.tex.span(start)
        self.context.diagnostics.append(Typo("unbalanced", message, span, True, scope))
        return end

    def _code(self, name: str, start: int, position: int) -> int:
        closer = rf"\end{{{name}}}"
        end = find_literal_end(self.text, name, position) if self.misfits < _MOST_MISFITS else -1
        if end < 0:
            self.misfits += 1
            return self._add_typo(start, position, describe_unclosed(rf"\begin{{{name}}}"))
        code = unshield(self.text[position:end])
        options = _CODE_OPTIONS.match(code)
        language, code = (options[1] or "", code[options.end() :]) if options else ("", code)
        end += len(closer)
        return self._add(start, end, CodeBlock(self.tex.span(start, end), code.rstrip(), language))

    def _command(self, name: str, start: int, end: int) -> int:
        if name in ("[", "("):
            return self._formula("\\" + name, start, end)
        if name in ("]", ")"):
            return self._add_typo(start, end, describe_unopened("\\" + name))
        if name == "iffalse" and start > self._last_fi:
            return self._report_open_comment(r"\iffalse", start, end)
        if name in ("\\", "tabularnewline", "cr"):
            end = _past(_AFTER_ROW, self.text, end)
            return self._add(start, end, RowBreak(self.tex.span(start, end)))
        if self.in_algorithm and (meaning := meaning_in_algorithm(name)):
            return self._with_arguments("command", name, meaning, start, end)
        if name in COMMANDS:
            return self._with_arguments("command", name, COMMANDS[name], start, end)
        if name in ACCENTS and (letter := ACCENTED.match(self.text, end)):
            return self._characters(start, letter.end(), accented(name, letter))
        if (characters := symbol(name)) is not None:
            # TeX takes the space after a command, but one after `\ldots` was surely meant.
            if name.isalpha() and not name.endswith(("dots", "TeX")):
                end = _past(_AFTER_WORD, self.text, end)
            return self._characters(start, end, characters)
        return self._rare_command(name, start, end)

    def _rare_command(self, name: str, start: int, end: int) -> int:
        if meaning := CLASS_COMMANDS.get(self.context.setting.document_class, {}).get(name):
            return self._with_arguments("command", name, meaning, start, end)
        if self._is_bare_environment(name.removeprefix("end")):
            side = "end" if name.startswith("end") else "begin"
            return self._environment(side, name.removeprefix("end"), start, end)
        if name.endswith("group") and name in _GROUPING:
            self.tokens.append(Token(_GROUPING[name], start, end))
            return _past(_AFTER_WORD, self.text, end) if name[0] == "b" else end
        if name.partition("@")[0] in diagrams.OPENERS:
            name = name.partition("@")[0]
            return self._diagram(name, start, start + 1 + len(name))
        if name in INCLUDERS and (use := INCLUSION.match(self.text, start)):
            raw = (input_target(self.context, use) or "", use["braced"] or use["bare"] or "")
            self.tokens.append(Token("command", start, use.end(), name, INPUT, raw))
            return use.end()
        if setting := (_SKIP if name in _SKIPS else _ASSIGNMENT).match(self.text, end):
            return setting.end()
        if found := self.formulas.command_in_text(name, start, end):
            return self._add(start, found[1], *found[0])
        return self._with_arguments("command", name, UNKNOWN_COMMAND, start, end)

    def _is_bare_environment(self, name: str) -> bool:
        r"""As in `\proof…\endproof`."""
        known = name in self.context.setting.statements or name == "proof" or is_standard(name)
        return known and name in self._ended and name not in FORMULA_ENVIRONMENTS

    @cached_property
    def _last_fi(self) -> int:
        return max((match.start() for match in _FI.finditer(self.text)), default=-1)

    @cached_property
    def _ended(self) -> frozenset[str]:
        return frozenset(re.findall(r"\\end([A-Za-z]+)", self.text))

    def _with_arguments(self, kind: Kind, name: str, meaning: Meaning, start: int, end: int) -> int:
        if never := NO_SLIDE.match(self.text, end):
            end = never.end()
            if kind == "begin" or name in REVEALING_COMMANDS:
                meaning = meaning._replace(build=nothing)
        elif self.text.startswith("<", end):
            end = _past(_OVERLAY, self.text, end)
        raw, end = self._raw_arguments(meaning.raw, end) if meaning.raw else ((), end)
        self.tokens.append(Token(kind, start, end, name, meaning, raw))
        keeps_space = (raw and name != "color") or name == "xspace" or meaning is UNKNOWN_COMMAND
        takes_space = kind == "command" and not keeps_space
        return _past(_AFTER_WORD, self.text, end) if takes_space else end

    def _raw_arguments(self, specification: str, position: int) -> tuple[tuple[str, ...], int]:
        if self.misfits < _MOST_MISFITS and (
            taken := arguments_at(specification, self.text, position)
        ):
            return tuple(taken[0]), taken[1]
        self.misfits += 1
        bracket = skip_space(self.text, position)
        if self.misfits < _MOST_MISFITS and _is_unclosed_option(self.text, bracket):
            self._add_typo(bracket, bracket + 1, describe_unclosed("this ["))
        return ("",) * len(parameters_of(specification)), position


def _is_unclosed_option(text: str, offset: int) -> bool:
    return text.startswith("[", offset) and optional_at(text, offset) is None


def _past(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position
