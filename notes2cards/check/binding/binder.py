"""Building the environment of each chain from the definitions before it."""

from msgspec.structs import replace

from notes2cards.check.binding.environment import Binding, Environment
from notes2cards.check.binding.terms import get_head, get_sequence_key, get_term_key, match_counter
from notes2cards.check.discourse.annotations import Connective
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.syntax.chains import Operand, RelationChain
from notes2cards.check.syntax.commands import FUNCTIONS
from notes2cards.check.syntax.expr import (
    Expr,
    collect_node_kinds,
    is_literal,
    is_name,
    iter_names,
    match_call,
    walk,
)

_DEFINING_RELATIONS = ("=", ":=", r"\approx")


def bind_scope(scope: Scope) -> list[Environment]:
    """Return the environment of each chain and, last, the one at the end of the scope."""
    environment, environments = Environment(scope), []
    for chain in scope.chains:
        environments.append(_bind_qualifiers(replace(environment, chain=chain), chain))
        environment = bind_definition(environment, chain)
    return [*environments, environment]


def _bind_qualifiers(environment: Environment, chain: RelationChain) -> Environment:
    """Add the numbers that follow `chain`, as in ", where m = 2 and h = 5"."""
    scope, expected = environment.scope, Connective.QUALIFIER
    while chain.relations and (later := scope.get_chain(chain.index + 1)):
        if later.relations != ["="] or not is_literal(later.operands[1].expr):
            break
        if scope.discourse.get_connective(chain, later) is not expected:
            break
        environment = bind_definition(environment, later)
        chain, expected = later, Connective.CONJUNCTION
    return environment


def bind_definition(environment: Environment, chain: RelationChain) -> Environment:
    """Return `environment` with whatever `chain` defines."""
    if chain.relations == [r"\mapsto"]:
        return _bind_map(environment, chain)
    if not chain.relations or chain.relations[0] not in _DEFINING_RELATIONS or chain.modulus:
        return environment
    end = next((n for n, symbol in enumerate(chain.relations) if n and symbol != "="), None)
    name, *values = chain.operands[: None if end is None else end + 1]
    value = next((each for each in reversed(values) if each.expr.kind != "unparsed"), values[0])
    environment = _bind_term(environment, name, value, chain)
    second = values[0].expr
    is_joint = len(chain.operands) == 3 and is_name(name.expr) and is_name(second)  # `m = n = 25`
    if is_joint and is_literal(value.expr) and second.key not in (*environment.values, "e", r"\pi"):
        return _bind_term(environment, values[0], value, chain)
    return environment


def _bind_term(
    environment: Environment, name: Operand, value: Operand, chain: RelationChain
) -> Environment:
    key, call = get_term_key(name.expr), match_call(name.expr)
    if key is None or (call and "\\" + call[0] in FUNCTIONS and call[0] != "det"):
        return environment
    if _is_sequence_definition(name.expr, value.expr):
        sequence_key = get_sequence_key(name.expr.args[0])
        environment = _bind_function(
            environment, sequence_key, Binding(name, value, chain, name.expr.args[1:])
        )
    if call and all(map(is_name, call[1])) and any(_mentions(value.expr, p.key) for p in call[1]):
        return _bind_function(environment, call[0], Binding(name, value, chain, call[1]))
    if value.expr.kind == "unparsed" or _mentions(value.expr, key):
        return environment.without_names(key)
    if name.expr.kind == "sum" and "index" not in collect_node_kinds(name.expr):
        return environment
    return environment.with_value(key, Binding(name, value, chain, (), environment.values.get(key)))


def _bind_function(environment: Environment, key: str, binding: Binding) -> Environment:
    shadowed = environment.functions.get(key)
    if shadowed:
        # What was known of `f'` or `f(2)` describes the previous `f`.
        bindings = {**environment.values, **environment.functions}
        stale = [each for each, old in bindings.items() if get_head(old.name.expr).key == key]
        environment = environment.without_names(*stale)
    functions = {**environment.functions, key: replace(binding, shadowed=shadowed)}
    return replace(environment, functions=functions)


def _bind_map(environment: Environment, chain: RelationChain) -> Environment:
    r"""Bind `f \colon x \mapsto x^2`, with or without a real domain after the colon."""
    variable = chain.operands[0].expr
    for label in environment.scope.chains[max(0, chain.index - 2) : chain.index]:
        signature = environment.scope.chains[label.index + 1]
        is_real = signature is chain or all(_is_real_set(each.expr) for each in signature.operands)
        name = label.operands[0]
        if signature.separator == ":" and is_real and name.expr.kind == variable.kind == "symbol":
            call = Expr("apply", "", (name.expr, variable), name.expr.start, name.expr.end)
            return _bind_term(environment, name.with_expr(call), chain.operands[1], chain)
    return environment


def _is_real_set(expr: Expr) -> bool:
    return expr.key == r"\mathbb{R}" or (expr.kind == "tuple" and expr.text[:1] in ("(", "["))


def _is_sequence_definition(name: Expr, value: Expr) -> bool:
    """True for `a_n = 2n` and `a_{n+1} = 2a_n`."""
    if name.kind != "index" or len(name.args) != 2 or name.args[0].kind != "symbol":
        return False
    counter = match_counter(name.args[1])
    return counter is not None and any(node.key == counter[0] for node in walk(value))


def _mentions(expr: Expr, key: str) -> bool:
    return any(name.key == key for name in iter_names(expr))
