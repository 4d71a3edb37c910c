"""Finding where a formula ends, and reading it."""

import re
from functools import partial

from notes2cards.model.mapped import MappedText
from notes2cards.model.nodes import Blank, Math
from notes2cards.model.source import Span
from notes2cards.readers.flow import Flow
from notes2cards.readers.latex import diagrams
from notes2cards.readers.latex.context import Context
from notes2cards.readers.latex.environments import is_text_environment
from notes2cards.readers.latex.formula_bounds import MAX_FAILURE_COUNT, FormulaScanner, Malformed
from notes2cards.readers.latex.labels import LABEL
from notes2cards.readers.latex.references import resolve_in_formula
from notes2cards.readers.latex.verbatim import is_shielded, unshield
from notes2cards.tex.blanks import find_blanks
from notes2cards.tex.commands import is_known
from notes2cards.tex.formula import read_formula
from notes2cards.tex.macros import convention
from notes2cards.tex.native import SIGNATURES
from notes2cards.tex.scan import argument_at

_UNWRAPPED = frozenset({"equation", "displaymath", "math", "dmath"})
_SPECIAL = re.compile(r"\\(?:[a-zA-Z]*(?:ref|group)\b|label|verb)")
_GROUPING = {r"\bgroup": "{", r"\egroup": "}", r"\begingroup": " ", r"\endgroup": " "}
_REPLACED = re.compile(r"\\(?:begin|end|b|e)group\b|\\verb\b|[\U000f0000-\U000f007f]")
_ESCAPED = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
_FILLER = re.compile(
    r"(?:[\s.,;{}]|\\[,;!: \\]|\\q?quad|\\(?:begin|end)\{(?:gather|align)\w*\*?\}|&)*"
)


class Finder:
    def __init__(self, tex: MappedText, context: Context) -> None:
        self.tex = tex
        self.context = context
        self.scanner = FormulaScanner(tex.text, partial(is_text_environment, context))

    def at(self, opener: str, start: int, inside: int) -> tuple[Flow, int] | Malformed:
        """The formula that `opener` begins, and where it ends."""
        bounds = self.scanner.scan_formula(opener, start, inside)
        if isinstance(bounds, Malformed):
            return bounds
        name = opener[7:-1].rstrip("*")
        whole = name and name not in _UNWRAPPED
        tex = self.tex.slice(*((start, bounds.end) if whole else (inside, bounds.content_end)))
        display = opener not in ("$", r"\(") and name != "math"
        return self._read(tex, start, bounds.end, display=display), bounds.end

    def command_in_text(self, name: str, start: int, end: int) -> tuple[Flow, int] | None:
        r"""A command such as `\ce{…}` or `\SI{3}{m}`, which needs no dollars around it."""
        text = self.tex.text
        macro = convention(name)
        is_limited = self.scanner.failure_count > MAX_FAILURE_COUNT
        if is_limited or not (macro or (name.isalpha() and is_known(name))):
            return None
        if macro:
            call = macro(text, end)
            self.scanner.failure_count += call is None
            end = call.end if call else end
        else:
            signature = "m" if name == "ensuremath" else SIGNATURES.get("\\" + name, "")
            for _ in re.findall("[mr]", signature):
                argument = argument_at(text, end)
                self.scanner.failure_count += argument is None
                end = argument.after if argument else end
        return self._read(self.tex.slice(start, end), start, end, display=False), end

    def _read(self, tex: MappedText, start: int, end: int, *, display: bool) -> Flow:
        span, context = self.tex.span(start, end), self.context
        if "\\" not in tex.text and tex.text.strip() == tex.text != "":
            return [Math(span, tex, display)]
        if tex.text == r"\empty":  # It prints nothing, and starts a list on a line of its own.
            return []
        if opener := diagrams.OPENER.search(tex.text):
            return _with_diagrams(tex, span, context, opener)
        if _SPECIAL.search(tex.text) or is_shielded(tex.text):
            tex = resolve_in_formula(tex, start, context).sub(_REPLACED, _replacement)
        math = read_formula(tex, span, context.conventions, context.diagnostics, display=display)
        return [math] if math.tex.text else []


def _replacement(found: re.Match[str]) -> str:
    if found[0][0] == "\\":
        return _GROUPING.get(found[0], r"\texttt")
    character = unshield(found[0])
    return _ESCAPED.get(character, character if character in "[]" else "\\" + character)


def _with_diagrams(tex: MappedText, span: Span, context: Context, opener: re.Match[str]) -> Flow:
    """A diagram that shares its formula with more than punctuation is drawn with all of it."""
    text = tex.text
    blank = next(find_blanks(text), None)
    if blank and _FILLER.fullmatch(text[: blank.start] + text[blank.body.after :]):
        inside = tex.slice(blank.body.start, blank.body.end)
        if (inner := diagrams.OPENER.search(inside.text)) and r"\cloze" not in inside.text:
            flow = _with_diagrams(inside, span, context, inner)
            return [Blank(span, tuple(flow), blank.number)]
    end = diagrams.end_of(opener[1], text, opener.end()) or len(text)
    code = text[opener.start() : end]
    whole = f"${code}$" if opener[1] in ("xymatrix", "Qcircuit") else code
    if not _FILLER.fullmatch(LABEL.sub("", text[: opener.start()] + text[end:])):
        whole = re.sub(r"\\(begin|end)\{(align|gather)\*?\}", r"\\\1{\2ed}", LABEL.sub("", text))
        whole = rf"$\displaystyle {whole.strip()}$"
    return [diagrams.diagram(opener[1], code, span, context.setting, whole)]
