"""Building the claim of a matched sentence from a formula over its slots."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, Presentation
from notes2cards.check.claims.sentences.matcher import Sentence
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.evaluation.sentences.registry import FUNCTION_PREFIX, FUNCTIONS
from notes2cards.check.syntax.chains import Formula, Operand, RelationChain, parse_chains
from notes2cards.check.syntax.expr import MISSING, Expr, collect_node_kinds, walk
from notes2cards.check.syntax.quoting import quote_tex
from notes2cards.model.mapped import MappedText
from notes2cards.model.source import Span

Assertions = Iterator[list[Claim]]
"""The interpretations of each assertion in a sentence."""
Lowering = Callable[[Sentence, Operator], Iterable[list[Claim]]]

_NEGATIONS = {"=": r"\ne", "<": r"\ge", ">": r"\le"}
_DISCRETE_KINDS = frozenset({"call", "mod", "floor"})
"""The repair search cannot enumerate the edits of their arguments."""


def lower_to(description: str, *formulas: str) -> Lowering:
    """Return the lowering to `formulas`, which are interpretations of one assertion."""
    return lambda sentence, operator: [build_claims(sentence, operator, description, *formulas)]


def lower_each(name: str, lowering: Lowering) -> Lowering:
    """Return the lowering that applies `lowering` to each item of the list slot `name`."""
    return lambda sentence, operator: [
        claims
        for item in sentence.slots.get(name, [])
        for claims in lowering(sentence.with_slots(**{name: item}), operator)
    ]


def build_claims(
    sentence: Sentence, operator: Operator, description: str = "", *formulas: str
) -> list[Claim]:
    r"""Each of `formulas` is a relation in TeX whose symbols are slot names: `a = r` by default.

    `description` names the left side in messages, and the right side too after a `|`. In it, `{a}`
    quotes a slot and `{not}` is the word that contradicts the sentence. A formula's `\text{Name}`
    calls one of `FUNCTIONS`.
    """
    quotes = {name: quote_operand(operands[0]) for name, operands in sentence.slots.items()}
    quotes["not"] = "" if sentence.is_negated else "not "
    descriptions = [each.format_map(quotes) for each in description.partition("|")[::2]]
    chains = map(_parse_formula, formulas or ["a = r"])
    return [_build_claim(sentence, operator, descriptions, chain) for chain in chains]


def quote_operand(operand: Operand) -> str:
    return quote_tex(operand.get_tex()).replace("{}", "{ }")


@cache
def _parse_formula(tex: str) -> RelationChain:
    tex = tex.replace(r"\text", r"\operatorname")
    (chain,) = parse_chains(Formula(MappedText(tex, "", ()), False, 0), ())
    return chain


def _build_claim(
    sentence: Sentence, operator: Operator, descriptions: list[str], formula: RelationChain
) -> Claim:
    keys = [n.key for side in formula.operands for n in walk(side.expr) if n.kind == "symbol"]
    sources = [sentence[key] for key in sorted(set(keys), key=lambda key: (key in "rv", key))]
    spans = [each.get_span() for each in sources]
    span = min(spans).through(max(spans))
    lhs, rhs = (
        _build_side(side, sentence, description, span)
        for side, description in zip(formula.operands, descriptions, strict=True)
    )
    unknowns = collect_free_keys(lhs.expr) | collect_free_keys(rhs.expr)
    is_discrete = not _DISCRETE_KINDS.isdisjoint(collect_node_kinds(formula.operands[0].expr))
    if rhs not in sources or formula.modulus or is_discrete:
        sources = [each.with_expr(MISSING) for each in sources]  # no repair, and so no fix
    relation = formula.relations[0]
    return Claim(
        ClaimKind.IDENTITY if collect_free_keys(rhs.expr) else ClaimKind.EVALUATION,
        operator,
        lhs,
        _NEGATIONS[relation] if sentence.is_negated else relation,
        rhs,
        sentence.modality,
        sentence.environment,
        span,
        tuple(sources),
        with_bindings=not unknowns.isdisjoint(sentence.environment.values),
        presentation=Presentation.CHAINED,
        modulus=_instantiate(formula.modulus.expr, sentence) if formula.modulus else None,
    )


def _build_side(side: Operand, sentence: Sentence, description: str, span: Span) -> Operand:
    if side.expr.kind == "symbol":
        written = sentence[side.expr.key]
        return written.with_expr(written.expr, description) if description else written
    formula = Formula(MappedText.standing_for(side.get_tex(), span), False, 0)
    return Operand(formula, None).with_expr(_instantiate(side.expr, sentence), description)


def _instantiate(expr: Expr, sentence: Sentence) -> Expr:
    if expr.kind == "symbol":
        return sentence[expr.key].expr
    text = FUNCTION_PREFIX + expr.text if expr.text in FUNCTIONS else expr.text
    return Expr(
        "row" if expr.kind == "tuple" else expr.kind,
        text,
        tuple([_instantiate(arg, sentence) for arg in expr.args]),
    )
