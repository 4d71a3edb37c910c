"""The random variables of a scope as bindings, and whether a claim's premises are complete."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from notes2cards.check.binding.environment import Binding, Environment
from notes2cards.check.binding.terms import get_head, get_sequence_key, get_term_key
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator
from notes2cards.check.claims.probability.declarations import Declaration, collect_declarations
from notes2cards.check.claims.probability.notation import Lowering
from notes2cards.check.claims.probability.text import Text, is_closed
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.cues import Cue
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.probability import terms
from notes2cards.check.evaluation.probability.terms import Assumption, Term
from notes2cards.check.syntax.chains import Operand
from notes2cards.check.syntax.expr import Expr, UncheckedError, is_name, iter_names, walk
from notes2cards.check.syntax.quoting import quote_tex

CHANGE = (
    r"\b(?:after|given (?:that|a|the)|condition\w*|overall|general|new|truncat\w+|mixture|under"
    r"|thousands?|millions?|bound|simulat\w+|empirical|estimat\w+|observed|actual|true|without"
    r"|remov\w+|exclud\w+)\b"
)
"""Words for another distribution than the stated one, or for a value that is not its own."""
_NEW_PARAGRAPH = r"\n\s*(?!(?:then|so|thus|hence|therefore|its?|this)\b)[^\W\d]"
_TIME_UNIT = r"\b(second|minute|hour|day|week|month|year)s?\b"
_INDEPENDENCE = r"(?<!not\s)\b(?:ind[eéi]pend[ae]n\w+\b(?! of)|iid|random sample|unabhängig\w*)"
_DEPENDENCE = r"correlat|\bdependent|without replacement|not independent"
_STATISTICS = (
    r"normal|gauss|confidence|% interval|critical|quantile|\btables?\b|p.value|hypothes|\btest"
)
_NORMAL = r"normal (?:distr|table)|from tables|p.value"


class Context(Text):
    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self.declarations = collect_declarations(self)
        self._bindings = [pair for each in self.declarations for pair in self._list_bindings(each)]
        is_normal = any(each.name == "normal" for each in self.declarations) or self.search(_NORMAL)
        symbols = {
            "Z": is_normal and all(chain.operands[0].get_tex() != "Z" for chain in scope.chains),
            r"\Phi": is_normal or scope.search_tex(r"(?:P|\\Pr)\W{1,9}[^$]*[<>]"),
            "z": self.search(_STATISTICS),
            "V": self.declarations or scope.search_tex(r"E\}?[(\[]"),
        }
        self.conventions = frozenset(symbol for symbol, holds in symbols.items() if holds)
        self.lower_without_variables = cache(self._lower_without_variables)

    def _list_bindings(self, declaration: Declaration) -> list[tuple[str, Binding]]:
        r"""A sample `X_1, ..., X_n` also binds each `X_i`, and `\bar X`."""
        chain, operand, subjects = declaration.chain, declaration.operand, declaration.subjects
        if not chain:
            return []
        nodes = {s.key: operand.expr for s in subjects if is_name(s) or s.kind == "given"}
        first, last = subjects[0], subjects[-1]
        if last.kind == "index" and last.args[1].key not in collect_keys(operand.expr):
            has_dots = any(each.kind == "dots" for each in subjects)
            if has_dots or last.args[1].key in ("i", "j"):
                nodes[get_sequence_key(last.args[0])] = operand.expr
            is_sample = has_dots and first.kind == "index" and first.args[1].key == "1"
            assumption = self.get_assumption([last], declaration.start)
            if is_sample and assumption is Assumption.INDEPENDENT:
                mean = terms.build_distribution("sample mean", [("", (operand.expr, last.args[1]))])
                nodes[Expr("accent", "bar", last.args[:1]).key] = mean
        title = declaration.title
        if chain.relations:
            title = quote_tex(rf"{chain.operands[-2].get_tex()} \sim {operand.get_tex()}")
        elif declaration.name != "table":
            title = f"{quote_tex(chain.operands[0].get_tex())} following {title}"
        return [
            (key, Binding(chain.operands[0], operand.with_expr(node), chain, description=title))
            for key, node in nodes.items()
        ]

    def get_environment(self, environments: Sequence[Environment], offset: int) -> Environment:
        """Return the environment of an amount at `offset`, which may be a plain number."""
        index = self.count_chains_before(offset)
        if not self.get_chains(offset, offset + 1):
            return replace(environments[index], chain=self.scope.get_chain(index - 1))
        return environments[index]

    def bind_variables(self, environment: Environment) -> Environment:
        """Add the distributions stated so far, and key stated moments by their terms."""
        assert environment.chain
        values: dict[str, Binding] = {}
        for key, binding in environment.values.items():
            name = self.lower_without_variables(binding.name.expr)
            if terms.is_term(name):
                if is_closed(binding.value.expr) and not terms.is_distribution(name.args[1]):
                    key = terms.get_stated_key(Term(name.text), *name.args[1:])
                    values[key] = replace(binding, name=binding.name.with_expr(name))
            elif binding.chain.separator != ":":  # `H_a: m = 2` is a hypothesis
                values[key] = binding
        use = environment.chain
        for key, binding in self._bindings:
            is_earlier = binding.chain.formula.offset < use.formula.offset
            if (is_earlier or binding.chain.index < use.index) and _takes_effect(
                key, binding, values
            ):
                values[key] = replace(binding, shadowed=values.get(key))
        # If a parameter is random itself, only a conditional distribution is known.
        compounds = [
            key
            for key, each in values.items()
            if terms.is_distribution(each.value.expr) and not key.startswith("given")
            if any(terms.find_distribution_key(n, values) for n in iter_names(each.value.expr))
        ]
        return replace(environment, values=values).without_names(*compounds)

    def _lower_without_variables(self, expr: Expr) -> Expr:
        try:
            return expr if is_name(expr) else Lowering({}, self.conventions).lower(expr)
        except UncheckedError:
            return expr

    def get_assumption(self, names: Sequence[Expr], offset: int) -> Assumption:
        """Return what the last sentence with such a cue, up to `offset`, says of all `names`."""
        end, heads = self.get_sentence(offset)[1], {get_head(name).key for name in names}
        matches = self.find_all(rf"{_INDEPENDENCE}|(mutually exclusive|disjoint)", 0, end)
        if not matches or self.search(_DEPENDENCE):
            is_sample = len(heads) == 1 and self.scope.search_tex(r"\bi\.?i\.?d\b")
            return Assumption.INDEPENDENT if is_sample else Assumption.NONE
        chains = self.get_chains(*self.get_sentence(matches[-1].start()))
        if not heads <= collect_keys(*[each.expr for chain in chains for each in chain.operands]):
            return Assumption.NONE
        return Assumption.DISJOINT if matches[-1][1] else Assumption.INDEPENDENT

    def mixes_units(self, start: int, end: int) -> bool:
        return len({match[1] for match in self.find_all(_TIME_UNIT, start, end)}) > 1

    def has_other_premises(self, declaration: Declaration, offset: int, *exprs: Expr) -> bool:
        """Return whether the text up to a claim at `offset` may change the distribution.

        Any number that neither the distribution nor `exprs` contain may be such a premise.
        """
        start, end = self.get_sentence(declaration.start)[0], self.get_sentence(offset)[1]
        is_apart = not self.scope.kind and self.search(_NEW_PARAGRAPH, declaration.end, offset)
        if is_apart or self.mixes_units(start, end) or self.search(CHANGE, declaration.end, end):
            return True
        keys = collect_keys(declaration.operand.expr, *exprs)
        for amount in self.list_amounts(declaration.end, offset):
            name, value = amount[0].expr, amount[-1].expr
            is_new = name is value or (is_name(name) and name.key not in keys)
            if is_new and is_closed(value) and value.key not in keys:
                return True
        subjects = {subject.key for subject in declaration.subjects}
        return any(  # "given X > 0", or "let X be"
            chain.relations or Cue.ASSUMPTION in self.scope.discourse.annotate_chain(chain).clause
            for chain in self.get_chains(declaration.end, offset)
            if chain.operands[0].expr.key in subjects
        )

    def get_modality(self, offset: int) -> Modality:
        """A value that a stated distribution determines cannot be assumed or solved for."""
        modality = self.scope.discourse.annotate_text(offset).modality
        return Modality.ASSERTED if modality in (Modality.ASSUMED, Modality.TO_SOLVE) else modality


def _takes_effect(key: str, binding: Binding, values: dict[str, Binding]) -> bool:
    """A formula is kept if it is later, or if it says how the variable depends on others."""
    old = values.get(key)
    if not old or terms.is_distribution(old.value.expr) or is_closed(old.value.expr):
        return True
    atoms = terms.iter_atoms(old.value.expr, values, set())
    is_derived = any(terms.find_distribution_key(atom, values) for atom in atoms)
    is_mean = binding.value.expr.args[0].text == "sample mean"
    return old.chain.index <= binding.chain.index and (is_mean or not is_derived)


def collect_keys(*exprs: Expr) -> set[str]:
    return {node.key for expr in exprs for node in walk(expr)}


def build_claim(
    operator: Operator,
    sides: tuple[Operand, Operand],
    modality: Modality,
    environment: Environment,
    sources: tuple[Operand, ...],
) -> Claim:
    """Return the claim that `sides` are equal. `sources[-1]` is blamed for a failure."""
    (lhs, rhs), values, span = sides, environment.values, sources[-1].get_span()
    nodes = [*walk(lhs.expr), *walk(rhs.expr)]
    is_bound = any(get_term_key(n) in values for n in nodes)
    kind = ClaimKind.EVALUATION if is_closed(rhs.expr) else ClaimKind.IDENTITY
    return Claim(kind, operator, lhs, "=", rhs, modality, environment, span, sources, is_bound)
