"""Moments and densities in words, such as "its mean is 0.1", and kernels of densities."""

import re
from collections.abc import Iterator, Sequence

from notes2cards.check.binding.environment import Environment
from notes2cards.check.binding.terms import get_term_key
from notes2cards.check.claims.claim import Claim, Operator
from notes2cards.check.claims.probability.context import CHANGE, Context, build_claim, collect_keys
from notes2cards.check.claims.probability.declarations import NOUNS, ROLES, Declaration
from notes2cards.check.claims.probability.notation import fill_template
from notes2cards.check.claims.probability.text import AMOUNT, AND, find_key
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.cues import Cue
from notes2cards.check.discourse.lexicon import FORMULA
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.evaluation.probability.terms import Term, build_term, is_term
from notes2cards.check.syntax.chains import Operand
from notes2cards.check.syntax.expr import (
    MISSING,
    Expr,
    build_node,
    is_name,
    iter_names,
    match_call,
)

_MEASURES = {
    Term.MEAN: ROLES["mean"],
    Term.VARIANCE: ROLES["variance"],
    Term.DEVIATION: ROLES["deviation"],
    Term.MODE: "mode",
    Term.QUANTILE: r"mediana?|\d\d?th percentile",
    Term.DENSITY: r"(?:probability )?(?:density|mass)(?: function)?|p[dm]f|densit[éà]|dichte",
    Term.CDF: r"cdf|cumulative distribution function",
    Term.MGF: r"mgf|moment.generating function",
    Term.PGF: r"pgf|probability.generating function",
}
_FUNCTIONS = (Term.DENSITY, Term.CDF, Term.MGF, Term.PGF)
_COPULA = r"(?:is|are|of|equals?|equal to|given by|ist|beträgt|est|vaut|è|vale|:)"
_STATEMENT = (
    rf"\b(?:(?P<stage>prior|posterior|sample) )?(?P<measure>{'|'.join(_MEASURES.values())})"
    rf"(?: (?:of|von|de|di)(?: an?| the)? (?P<owner>{FORMULA}){NOUNS}(?= {_COPULA}))?"
    rf"(?P<copula> ?{_COPULA})?(?: (?:then|thus|therefore|given by|equal to|about|approximately))*"
    rf" ?(?P<amount>{AMOUNT})(?![^\S\n]+(?:times|higher|lower|more|less|above|below|plus|minus|if"
    rf"|when|or|in|at|per|standard)\b| {AND} (?:\d|{FORMULA} resp)|[^\S\n]*{FORMULA}|-)"
)
_POSSESSION = (
    rf"{NOUNS},?(?: (?:which|and))?(?: (?:has|with|have|whose|hat?|haben)(?: (?:an?|its|den))?)? ?"
)
_CONTINUATION = rf"(?: [a-z]+)??,? {AND}(?: (?:its|an?|the|sa|la|die))? "
_ANAPHOR = (
    rf"\b(?:its|their|son|sa|sua|it has)|(?:^|[.,;:\n\d{FORMULA}]"
    r"|\b(?:then|so|thus|hence|that|giving|makes)) ?(?:the|a|der|die|la|il)"
)
_OPERATION_CUES = frozenset({Cue.OPERATION, Cue.STEP, Cue.TRANSFORMATION, Cue.SCOPE_CHANGE})
_IDENTIFICATION = r"\b(?:this|which|it|posterior(?: distribution)?) is(?: the kernel of)?(?: an?)?"


def extract_statements(scope: Scope, environments: Sequence[Environment]) -> Iterator[list[Claim]]:
    context = scope.analyze(Context)
    owner, end = None, 0
    for match in context.find_all(_STATEMENT) if context.declarations else ():
        if any(each.start <= match.start() < each.end for each in context.declarations):
            continue
        is_named = match["owner"] or match["stage"] in ("prior", "posterior")
        if is_named or not (owner and context.is_between(_CONTINUATION, end, match.start())):
            owner = _find_owner(context, match)
        end = match.end()
        if owner and (match["stage"] != "sample" or owner.name == "data"):
            environment = context.get_environment(environments, match.start("amount"))
            if claim := _build_statement_claim(context, owner, match, environment):
                yield [claim]


def _find_owner(context: Context, match: re.Match[str]) -> Declaration | None:
    """Return the last distribution, if the words of `match` refer to it."""
    earlier = [each for each in context.declarations if each.start < match.start("amount")]
    if not earlier:
        return None
    last, offset, stage = earlier[-1], match.start(), match["stage"]
    if match["owner"]:
        if not context.match_before(rf"{_ANAPHOR}|\b{AND} (?:the|la|die)", offset):
            return None
        if last.start == match.start("owner"):
            return last
        chain = context.get_lone_chain(match.start("owner"))
        name = chain.operands[0].expr if chain else MISSING
        head, arguments = match_call(name) or ("", ())
        is_meant = (arguments[0] if head == r"\pi" else name).key in [s.key for s in last.subjects]
    elif stage in ("prior", "posterior"):
        is_only = earlier == [last] and not last.stage and last.name in ("beta", "gamma")
        is_unique = [each for each in earlier if each.stage == stage] == [last]
        is_meant = bool(match["copula"]) and (is_unique or (is_only and stage == "prior"))
    elif context.is_between(_POSSESSION, last.end, offset):
        # In "Y = 2X, where X ~ N(0, 1), has mean 0", the subject is Y.
        return (
            None if context.match_before(rf"{FORMULA},? (?:where|with|for)", last.start) else last
        )
    else:
        is_predicate = match["copula"] or context.match_before("it has", offset)
        is_meant = bool(is_predicate and context.match_before(_ANAPHOR, offset))
    return last if is_meant and _is_only_subject(context, last, offset) else None


def _is_only_subject(context: Context, declaration: Declaration, offset: int) -> bool:
    """Return whether nothing else is named from its sentence to `offset`, at most in the next."""
    start = context.get_sentence(declaration.start)[0]
    end = context.get_sentence(declaration.end - 1)[1]
    keys = collect_keys(declaration.operand.expr, *declaration.subjects) | {r"\pi"}
    chains = context.get_chains(start, declaration.start) + context.get_chains(
        declaration.end, offset
    )
    subjects = [context.lower_without_variables(chain.operands[0].expr) for chain in chains]
    cues, _ = context.scope.prose.match_text(context.text[declaration.end : offset])
    return (
        not context.text[end : context.get_sentence(offset)[0]].strip()
        and all(is_term(each) or collect_free_keys(each) <= keys for each in subjects)
        and not any(declaration.start > each.start >= start for each in context.declarations)
        and not context.has_other_premises(declaration, offset)
        and all(map(_OPERATION_CUES.isdisjoint, cues))
    )


def _build_statement_claim(
    context: Context, owner: Declaration, match: re.Match[str], environment: Environment
) -> Claim | None:
    words = " ".join(match["measure"].split())
    term, point = find_key(_MEASURES, words), MISSING
    relations = [
        r for chain in context.get_chains(*match.span("amount"))[:1] for r in chain.relations
    ]
    operands = [each for amount in context.list_amounts(*match.span("amount")) for each in amount]
    if not operands or not set(relations) <= {"=", r"\approx", r"\propto"}:
        return None
    first = operands[0].expr
    call = match_call(first) if relations else None
    is_labelled = call or (relations and get_term_key(first))  # `f(x) = ...` or `s^2 = ...`
    stated = operands[1 if is_labelled else 0]
    if term is Term.QUANTILE:
        point = fill_template((re.sub(r"\D", "", words) or "50") + "/100")
    elif term in _FUNCTIONS:
        parameters = collect_keys(owner.operand.expr) | {"e", r"\pi"}
        names = {each.key: each for each in iter_names(first) if each.key not in parameters}
        point = call[1][0] if call else names.popitem()[1] if len(names) == 1 else MISSING
        # A copy, so that a repair of the formula leaves the argument of the density alone.
        point, stated = Expr(point.kind, point.text, point.args), _select_branch(stated)
        if not is_name(point) or stated.expr.key in ("0", "1"):
            return None
    if is_term(context.lower_without_variables(first)):
        return None  # the relation is a claim of its own
    title = f"the {words if term is Term.QUANTILE else term} of {owner.title}"
    lhs = stated.with_expr(build_term(term, owner.operand.expr, point), title)
    sides = (lhs, stated)
    if relations[:1] == [r"\propto"]:
        sides = _build_kernel(lhs, point), _build_kernel(stated, point)
    operator = Operator.DENSITY if term in _FUNCTIONS else Operator.MOMENT
    is_changed = context.search(CHANGE, owner.end, context.get_sentence(match.end() - 1)[1])
    return build_claim(
        Operator.STATISTIC if owner.name == "data" else operator,
        sides,
        Modality.QUESTIONED if is_changed else context.get_modality(match.start()),
        environment.without_names(point.key),
        (*owner.sources, stated),
    )


def _select_branch(formula: Operand) -> Operand:
    """Return the formula on the support, without constant cases and indicator factors."""
    expr = formula.expr
    if expr.kind == "cases":
        branches = [row.args[0] for row in expr.args if row.args[0].key not in ("0", "1")]
        return formula.narrow_to(branches[0]) if len(branches) == 1 else formula
    last = expr.args[-1] if expr.kind == "mul" else MISSING
    if last.kind == "index" and last.args[0].key in (r"\mathbf{1}", r"\mathbb{1}"):
        return formula.narrow_to(build_node("mul", *expr.args[:-1]))
    return formula


def _build_kernel(formula: Operand, variable: Expr) -> Operand:
    kernel = build_term(
        Term.KERNEL, formula.expr, Expr(variable.kind, variable.text, variable.args)
    )
    return formula.with_expr(
        kernel, f"{formula.description or '{}'}, relative to its value at 1/2,"
    )


def extract_kernels(scope: Scope, environments: Sequence[Environment]) -> Iterator[list[Claim]]:
    r"""After `\pi(q | x) \propto ...`, "this is a Beta(a, b)" claims that the kernels are equal."""
    context = scope.analyze(Context)
    for each in context.declarations if scope.search_tex(r"\\propto") else ():
        chains = [chain for chain in context.get_chains(0, each.start) if chain.relations]
        is_identified = context.match_before(_IDENTIFICATION, each.start)
        if not is_identified or not chains or r"\propto" not in chains[-1].relations:
            continue
        name, kernel = chains[-1].operands[0], chains[-1].operands[-1]
        argument = (match_call(name.expr) or ("", (MISSING,)))[1][0]
        variable = argument.args[0] if argument.kind == "given" else argument
        if not is_name(variable) or (each.stage == "posterior" and variable is argument):
            continue
        density = build_term(Term.DENSITY, each.operand.expr, variable)
        stated = each.operand.with_expr(density, f"the density of {each.title}")
        sides = _build_kernel(kernel, variable), _build_kernel(stated, variable)
        environment = context.get_environment(environments, each.start).without_names(variable.key)
        modality, sources = context.get_modality(each.start), (kernel, *each.sources)
        yield [build_claim(Operator.DENSITY, sides, modality, environment, sources)]
