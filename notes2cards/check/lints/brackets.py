"""unbalanced-bracket: a bracket has no partner in its formula, its block or the prose."""

import re
from collections.abc import Iterator, Sequence

from notes2cards.check.discourse.mentions import get_block_formulas, has_partner_in_prose
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.lints import token_queries as query
from notes2cards.check.lints.context import iter_chain_warnings
from notes2cards.check.lints.warning import LintWarning
from notes2cards.check.syntax import commands
from notes2cards.check.syntax.chains import Formula, RelationChain
from notes2cards.check.syntax.quoting import quote_tex
from notes2cards.check.syntax.tokens import Token

_PARTNERS = {"(": ")", "[": "]", r"\{": r"\}", ")": "(", "]": "[", "|": "|"}
"""A lone closing brace groups rows, so it is not listed."""
_BRACKETS = _PARTNERS.keys() - {"|"}
_ONE_SIDED = re.compile(
    r"\\right\s*\.|\\[bB]igg?l?\\\{|\\\{\s*\\begin|\]_|\]\^\S+_|\{\s?(?:\\big)?\)"
    r"|\(\s*\\[cl]?dots\s*\(|\\left\s*\.|\^\{[^{}(]*\)\}"
)
"""A brace before rows, an evaluation bracket, long division, elided brackets, an explicitly
invisible partner, or the order of a derivative as `y^{n)}`."""
_EVALUATION_BAR = re.compile(r"\|\s*_")
_LABEL = re.compile(r"[ivx]{1,4}|[IVX]{1,4}|[A-Za-z]?\d*(?:\.\d*)?[a-z]?|\\[A-Za-z]+|\*")
_LABEL_LOOKBEHIND_COUNT = 8
_LABEL_SEPARATORS = commands.SEPARATORS | {"&", "\\\\", r"\to", ")"}


def find_unbalanced_brackets(scopes: Sequence[Scope]) -> Iterator[LintWarning]:
    yield from iter_chain_warnings(scopes, r"\|", _check_bars)
    for scope in scopes:
        for index, formula in enumerate(scope.formulas):
            tex = formula.tex.text
            if _has_odd_count(tex) and not _ONE_SIDED.search(tex):
                for token in _list_unmatched(formula)[:1]:
                    is_quoted = len(formula.tokens) + len(token.children) < 3
                    if not is_quoted and not _has_partner(token.text, index, scope):
                        yield _build_warning(formula, token)


def _check_bars(chain: RelationChain, _: Scope) -> Iterator[LintWarning]:
    """A bar has many uses, but one that starts an operand can only open an absolute value."""
    # Without a relation, a later chain is an operation on both sides, noted in the margin.
    for operand in chain.operands if chain.relations or not chain.separator else ():
        tokens, tex = operand.tokens, operand.formula.tex.text
        if len(tokens) > 2 and tokens[0].text == "|" and tokens[1].text not in query.SCRIPT_SIGNS:
            is_ket = ">" in tex or "rangle" in tex or _EVALUATION_BAR.search(tex)
            if not is_ket and not query.has_token(tokens[1:], query.BARS) and tex.count("|") % 2:
                yield _build_warning(operand.formula, tokens[0])


def _build_warning(formula: Formula, token: Token) -> LintWarning:
    start = max(token.start, formula.tex.text.find(token.text, token.start, token.end))
    bracket, partner = quote_tex(token.text), quote_tex(_PARTNERS[token.text])
    return LintWarning(
        formula.tex.span(start, start + len(token.text)),
        f"{bracket} is never {'opened' if token.text in ')]' else 'closed'}",
        f"add {partner} or remove {bracket}",
    )


def _has_odd_count(tex: str) -> bool:
    r"""An interval has two ends, whatever their kind: `]0, 1]` or `\langle 0, 1)`."""
    if tex.count(r"\{") > tex.count(r"\}"):
        return True
    if "[" not in tex and "]" not in tex and "angle" not in tex:
        return tex.count("(") != tex.count(")")
    count = sum(map(tex.count, "()[]"))
    return count % 2 == 1 and (tex.count(r"\langle") + tex.count(r"\rangle")) % 2 == 0


def _list_unmatched(formula: Formula) -> list[Token]:
    return [
        token
        for tokens in query.iter_sequences(formula.tokens)
        for index, token in enumerate(tokens)
        if token.text in _BRACKETS and token.kind != "words"
        if token.text != ")" or not _ends_label(tokens, index)
    ]


def _ends_label(tokens: query.Tokens, index: int) -> bool:
    r"""Return whether the `)` at `index` ends an item label, as in `ii)` or `\implies)`."""
    preceding = tokens[max(0, index - _LABEL_LOOKBEHIND_COUNT) : index]
    label = query.split_at(preceding, _LABEL_SEPARATORS)[-1]
    if not label:
        return bool(preceding) and preceding[-1].text not in (")", ",")
    return _LABEL.fullmatch("".join(query.strip_font(token.text) for token in label)) is not None


def _has_partner(bracket: str, index: int, scope: Scope) -> bool:
    formula, partner = scope.formulas[index], _PARTNERS[bracket]
    if formula.tex.text.count(bracket) <= formula.tex.text.count(partner):
        return True  # it is inside `\text` or another group
    inline = [each for each in get_block_formulas(scope, formula) if not each.is_display]
    nearby = scope.formulas[max(0, index - 1) : index + 2] + (inline if formula in inline else [])
    is_closer = bracket in ")]"
    return has_partner_in_prose(scope, formula, bracket, partner) or any(
        other.tex.text.count(partner) > other.tex.text.count(bracket)
        and query.has_token(other.tokens, (partner,))
        for other in nearby
        if (other.offset < formula.offset) == is_closer
    )
