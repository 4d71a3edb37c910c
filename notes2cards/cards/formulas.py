"""The outermost structure of a formula: enough to hide one side of it."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from notes2cards.cards.visibility import squeezed, visible_length
from notes2cards.model.mapped import MappedText
from notes2cards.model.nodes import Math
from notes2cards.tex.scan import group_at

Role = Literal[
    "logic", "equal", "order", "limit", "relation", "row", "pause", "words", "quantifier", "cell"
]
Range = tuple[int, int]

_LISTED: dict[Role, str] = {
    "logic": r"\iff \Leftrightarrow \Longleftrightarrow \implies \Rightarrow \Longrightarrow"
    " ⇔ ⟺ ⇒ ⟹",
    "equal": r"= := \coloneq \coloneqq \triangleq \equiv \cong \simeq \approx"
    r" \sim \propto \asymp ≡ ≅ ≈",
    "order": r"< > \le \leq \leqslant \ge \geq \geqslant \ll \gg \lesssim \gtrsim \lt \gt ≤ ≥"
    r" \subset \subseteq \subsetneq \supset \supseteq ⊂ ⊆",
    "limit": r"\in \to \rightarrow \longrightarrow \xrightarrow ∈ →",
    "relation": r"\not \ne \neq \notin \mid \nmid \perp \lhd \unlhd \trianglelefteq \triangleleft"
    r" \vdash \models \vDash \mapsto \longmapsto ≠",
    "cell": "&",
    "row": r"\\",
    "pause": r", ; : \colon \quad \qquad \land",
    "words": r"\text \textrm \mbox \textit \textnormal \intertext \tag",
    "quantifier": r"\forall \exists \nexists ∀ ∃",
}
_ROLES = {token: role for role, tokens in _LISTED.items() for token in tokens.split()}
_RELATIONS: tuple[Role, ...] = ("equal", "order", "limit", "relation")
_OPENERS = frozenset({"{", "(", "[", r"\{", r"\langle", r"\left", r"\begin", r"\lbrace"})
_CLOSERS = frozenset({"}", ")", "]", r"\}", r"\rangle", r"\right", r"\end", r"\rbrace"})
_TOKEN = re.compile(
    r"(\\(?:left|right|begin|end))(?![A-Za-z])\s*(?:\{[^{}]*\}|\\[A-Za-z]+|\\?.)"
    r"|\\(?:overset|stackrel|underset)\s*\{(?:[^{}]|\{[^{}]*\})*\}\s*\{\s*(=|\\to|\\sim)\s*\}"
    r"|(\\xrightarrow)(?:\[[^\]]*\])?\s*\{(?:[^{}]|\{[^{}]*\})*\}"
    r"|(\\\\)(?:\[[^\]]{0,12}\])?|(\\not)(?![A-Za-z])\s*(?:\\(?![A-Z]|i[fm]|ex)[a-z]+|[=<>])"
    r"|\\[A-Za-z]+|\\.|:=|[^\w\s]",
    re.DOTALL,
)
_FRAME = re.compile(
    r"\s*(?:\\displaystyle\s*)?(?:\\begin\{((?:align|gather|equation|multline|split|eqnarray|flalign)"
    r"[a-z]*\*?)\}(?:\{\d\})?|(?:\\(?:boxed|mathbf|boldsymbol|bm)\s*)?(?=\{))"
)
_EDGE = r"[\s&.,;]|\\[,;! \n]|\\\\|\\(?:q?quad|nonumber|notag|displaystyle)(?![A-Za-z])"
_LEADING = re.compile(f"(?:{_EDGE})*")
_TRAILING = re.compile(rf"(?:{_EDGE}|\\)\Z")
_MAX_TEX = 6000
_MIN_MEANING = 5
_SAME_CLAIM = re.compile(r"\{\s*(?:or|oder|ou|o|oppure|i\.?e|d\. ?h)\b")
_FUNCTION = re.compile(r"[\\A-Za-z]+\(")
_IFF = re.compile(r"\b(?:iff|only if|solo s[ei]|seulement si|ssi|genau dann|g\.?d\.?w)\b")
_IMPLIES = ("\\implies", "\\Rightarrow", "\\Longrightarrow", "⇒", "⟹")
_MAP = re.compile(r":|\\colon|mapsto")


class Sign(NamedTuple):
    role: Role
    start: int
    end: int


class Clause(NamedTuple):
    """A chain such as `a = b < c`. A `qualifier` only says when the others hold."""

    start: int
    end: int
    relations: list[Sign]
    qualifier: bool


class Formula:
    def __init__(self, math: Math) -> None:
        self.math = math
        self.tex = math.tex.text
        self.start, self.end = _unframed(self.tex[:_MAX_TEX])
        self.signs = (
            list(_signs(self.tex, self.start, self.end)) if len(self.tex) < _MAX_TEX else []
        )

    def having(self, *roles: Role) -> list[Sign]:
        return [sign for sign in self.signs if sign.role in roles]

    def clauses(self) -> list[Clause]:
        found: list[Clause] = []
        start, qualifier = self.start, False
        relations: list[Sign] = []
        for sign in [*self.signs, Sign("pause", self.end, self.end)]:
            if sign.role in _RELATIONS:
                relations.append(sign)
            elif sign.role == "pause" and _SAME_CLAIM.match(
                self.tex[sign.end : sign.end + 20].strip().removeprefix("\\text")
            ):
                continue
            elif sign.role == "quantifier" and not relations:
                qualifier = True
            elif self._parts_clauses(sign, relations):
                if relations:
                    found.append(Clause(start, sign.start, relations, qualifier))
                elif found and sign.role != "words" and self._goes_on(found[-1], start, sign.start):
                    found[-1] = found[-1]._replace(end=sign.start)
                pending = qualifier and not relations and sign.role != "row"
                qualifier = pending or self._qualifies(sign)
                start, relations = sign.end, []
        return found

    def steps(self) -> int:
        """The length of its longest derivation."""
        chains = [
            sum(self.tex[sign.start : sign.end] != r"\in" for sign in clause.relations)
            for clause in self.clauses()
            if any(sign.role == "equal" for sign in clause.relations)
        ]
        return max([*chains, len(self.having("logic"))])

    def asked(self) -> list[Range]:
        """What to hide so that the rest still says what is wanted."""
        if logic := self.having("logic"):
            return self._filled([(logic[0].end, self.end)], after=(self.start, logic[0].start))
        claims = [clause for clause in self.clauses() if not clause.qualifier]
        chosen = [clause for clause in claims if clause.relations[0].role in ("equal", "order")]
        if not chosen and not _MAP.search(self.tex):
            chosen = [clause for clause in claims if clause.relations[0].role == "limit"][-1:]
        return [side for clause in chosen for side in self._sides(clause)]

    def is_one_sided(self, sign: Sign) -> bool:
        """Whether one side of a sign lies outside the formula, in the words around it."""
        left, right = self._tight(self.start, sign.start), self._tight(sign.end, self.end)
        return left[0] == left[1] or right[0] == right[1]

    def after(self, sign: Sign) -> list[Range]:
        start, end = self._tight(sign.end, self.end)
        return [(start, end)] if start < end else []

    def defines(self) -> bool:
        """Whether it gives a meaning, rather than a mere value as `K = C` does."""
        signs = self.having("logic") or self.having(*_RELATIONS)[:1]
        asked = self.asked()
        if not signs or not asked or visible_length(self.tex[slice(*asked[0])]) < _MIN_MEANING:
            return False
        sign = self.tex[signs[0].start : signs[0].end]
        if signs[0].role == "logic":
            return sign not in _IMPLIES
        return "=" in sign or sign.endswith(("eq", "eqq", "equiv"))

    def is_trivial(self, asked: list[Range]) -> bool:
        """As in `m = n`, where one letter is no cue for another."""
        return (
            all(
                len(self.tex[start:end]) == 1 and len(self.tex[self.start : start].strip()) <= 4
                for start, end in asked[:1]
            )
            and self.tex[asked[0][0]].isalpha()
        )

    def hiding(self, ranges: Sequence[Range]) -> Math:
        tex, parts, done = self.math.tex, [], 0
        for start, end in ranges:
            span = tex.span(start, end)
            opener, closer = (MappedText.standing_for(text, span) for text in (r" \cloze{", "}"))
            parts += [tex.slice(done, start), opener, tex.slice(start, end), closer]
            done = end
        return replace(self.math, tex=MappedText.join([*parts, tex.slice(done)]))

    def _sides(self, clause: Clause) -> list[Range]:
        first, last = clause.relations[0], clause.relations[-1]
        left = (clause.start, first.start)
        if len(clause.relations) == 2 and first.role == last.role == "order":
            return self._filled([left, (last.end, clause.end)], after=(first.end, last.start))
        right = (first.end, clause.end)
        cue, answer = (squeezed(self.tex[start:end]) for start, end in (left, right))
        if len(clause.relations) == 2 and last.role == "order" and visible_length(cue) == 1:
            # In `l = length(c) > d` the letter is only a name for what follows it.
            return self._filled([(last.end, clause.end)], after=left)
        if first is last and first.role == "equal" and _is_special_case(answer, cue):
            return self._filled([left], after=right)
        return self._filled([right], after=left)

    def _filled(self, ranges: list[Range], after: Range) -> list[Range]:
        """Nothing, unless `after` is a cue worth the name and every range hides something."""
        tight = [self._tight(*each) for each in ranges]
        cue = self.tex[slice(*self._tight(*after))]
        return (
            tight if cue and not cue.isdigit() and all(start < end for start, end in tight) else []
        )

    def _tight(self, start: int, end: int) -> Range:
        leading = _LEADING.match(self.tex, start, end)
        start = leading.end() if leading else start
        while edge := _TRAILING.search(self.tex, max(start, end - 14), end):
            if self.tex.endswith(("\\right", "\\big", "\\Big"), start, edge.start()):
                break
            end = edge.start()
        return start, end

    def _parts_clauses(self, sign: Sign, relations: list[Sign]) -> bool:
        if sign.role == "row":
            ahead = self.tex[slice(*self._tight(sign.end, min(self.end, sign.end + 60)))]
            token = _TOKEN.match(ahead)
            return not (token and (token[0] in "+-" or _ROLES.get(token[0]) in _RELATIONS))
        if sign.role == "cell":
            # An `&` beside a relation only aligns it; any other opens a column of remarks.
            token = _TOKEN.match(self.tex[sign.end : sign.end + 24].lstrip())
            aligns = token and (token[0] in "+-" or _ROLES.get(token[0]) in _RELATIONS)
            side = self.tex[relations[-1].end : sign.start] if relations else ""
            return bool(side.strip()) and not aligns and "\\\\" not in side
        if sign.role == "words":
            # Words straight after a relation are its right side; a name has no spaces around it.
            if _SAME_CLAIM.search(self.tex, sign.start, sign.end):
                return False
            spaced = "{ " in self.tex[sign.start : sign.end] or self.tex[sign.end - 2] == " "
            is_side = relations and not self.tex[relations[-1].end : sign.start].strip(" &")
            return (spaced or self.tex.startswith("\\tag", sign.start)) and not is_side
        return True

    def _qualifies(self, sign: Sign) -> bool:
        if sign.role == "words":
            words = re.findall(r"\w+", self.tex[sign.start : sign.end])[1:]
            return not set(words) <= {"and", "und", "et", "e", "y", "en"}
        return sign.role in ("quantifier", "cell")

    def _goes_on(self, clause: Clause, start: int, end: int) -> bool:
        """Whether a stretch without a relation is more of the right side, as in `x = 1, 2`."""
        tight = self._tight(start, end)
        return tight[0] < tight[1] and self.tex[clause.end : start] in (",", "\\\\", ":")


def _is_special_case(side: str, general: str) -> bool:
    """As `det(A^T)` is of `det(A)`: it is the better question, since the other fits any answer."""
    head = _FUNCTION.match(general)
    rest = iter(side)
    is_within = all(letter in rest for letter in general)
    is_one_term = head and side.startswith(head[0]) and side.count("(") == 1 and side.endswith(")")
    return bool(is_one_term and is_within and len(general) < len(side))


def _unframed(tex: str) -> Range:
    """The inside of any `align` or `\\boxed` that holds the whole formula."""
    start, end = 0, len(tex)
    while frame := _FRAME.match(tex, start, end):
        if frame[1]:
            inner = (frame.end(), tex.rfind(f"\\end{{{frame[1]}}}", start, end))
            after = inner[1] + len(frame[1]) + len("\\end{}")
        elif group := group_at(tex, frame.end()):
            inner, after = (group.start, group.end), group.after
        else:
            break
        if inner[1] < inner[0] or tex[after:end].strip(" \n.,;"):
            break
        start, end = inner
    return start, end


def _signs(tex: str, position: int, end: int) -> Iterator[Sign]:
    depth = 0
    while token := _TOKEN.search(tex, position, end):
        position = token.end()
        name = token[token.lastindex or 0]
        role = _ROLES.get(name)
        if role == "words" and tex.startswith("{", position):
            group = group_at(tex, position)
            position = min(group.after, end) if group else end
            role = "logic" if _IFF.search(tex, token.end(), position) else role
        depth += (name in _OPENERS) - (name in _CLOSERS)
        if role and not depth and not tex.endswith(("^", "_"), 0, token.start()):
            yield Sign(role, token.start(), position)
