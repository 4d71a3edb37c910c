"""Lowerings of sentences about derivatives, limits and series."""

from msgspec.structs import replace

from notes2cards.check.binding.environment import Binding
from notes2cards.check.binding.terms import get_head
from notes2cards.check.claims.claim import Operator
from notes2cards.check.claims.sentences.lowering import Assertions, build_claims, quote_operand
from notes2cards.check.claims.sentences.matcher import Sentence
from notes2cards.check.evaluation.calculus.binders import build_derivative, collect_free_keys
from notes2cards.check.evaluation.linear.operations import LinearNotation
from notes2cards.check.syntax.expr import Expr, build_node, build_number, is_name, match_call, walk


def lower_derivative(sentence: Sentence, operator: Operator) -> Assertions:
    """The slot `r` is the derivative of the slot `a`, with respect to `x` or the only variable."""
    function, result = sentence["a"], sentence["r"]
    keys, result_keys = collect_free_keys(function.expr), collect_free_keys(result.expr)
    if function.expr.kind == "add":
        keys -= {function.expr.args[-1].key} - result_keys  # a constant of integration
    if "x" in sentence.slots:
        keys &= {sentence["x"].expr.key}
    if len(keys) != 1 or not keys <= result_keys or is_name(function.expr):
        return  # a result without the variable may be a value at a point
    variable = next(node for node in walk(function.expr) if node.key in keys and is_name(node))
    derivative = build_derivative(function.expr, variable)
    lhs = function.with_expr(derivative, "the derivative of {}")
    yield build_claims(sentence.with_slots(a=lhs).drop_bindings(variable.key), operator)


def lower_limit(sentence: Sentence, operator: Operator) -> Assertions:
    r"""The slot `x` is `n \to \infty`, and the slot `a` is `1/n \to 0`."""
    term, result = sentence.slots["a"]
    variable, target = (each.expr for each in sentence.slots["x"])
    keys, result_keys = collect_free_keys(term.expr), collect_free_keys(result.expr)
    if is_name(term.expr) or variable.key not in keys - result_keys:
        return
    side = target.text if target.kind == "marked" and target.text in ("+", "-") else ""
    arguments = term.expr, variable, target.args[0] if side else target
    limit = Expr("limit", side, arguments, term.expr.start, term.expr.end)
    approach = " tends to ".join(map(quote_operand, sentence.slots["x"]))
    lhs = term.with_expr(limit, "the limit of {} as " + approach)
    # A limit with parameters usually depends on conditions on them.
    sentence = sentence.assert_only_if(len(keys) == 1 and not result_keys)
    yield build_claims(sentence.with_slots(a=lhs, r=result).drop_bindings(variable.key), operator)


def lower_convergence(sentence: Sentence, operator: Operator) -> Assertions:
    """A negated sentence says "diverges"."""
    prefix = "{a} converges: " if sentence.is_negated else "{a} diverges: "
    ratio = prefix + "the estimated ratio of consecutive terms", r"\text{TermRatio}(a) < 1"
    exponent = prefix + "its exponent as a p-series", r"\text{DecayExponent}(a) > 1"
    yield [*build_claims(sentence, operator, *ratio), *build_claims(sentence, operator, *exponent)]


def _find_function(sentence: Sentence) -> Binding | None:
    """Return the function that the slot `a` names, or else the only one that has a formula."""
    environment = sentence.environment
    if "a" in sentence.slots:
        return environment.functions.get(sentence["a"].expr.key)
    bindings = [*environment.functions.values(), *environment.values.values()]
    heads = {get_head(b.name.expr).key for b in bindings if collect_free_keys(b.value.expr)}
    return environment.functions.get(heads.pop()) if len(heads) == 1 else None


def lower_jacobian(sentence: Sentence, operator: Operator, noun: str) -> Assertions:
    function, result = _find_function(sentence), sentence["r"]
    is_array = result.expr.kind in ("matrix", "tuple") and result.expr.text != "vmatrix"
    if not function or len(function.parameters) < 2 or not is_array:
        return
    variables, value = function.parameters, function.value.expr.unwrapped
    keys = [variable.key for variable in variables]
    call = match_call(sentence.chains["r"].operands[0].expr)
    is_generic = not call or [argument.key for argument in call[1]] == keys
    if not is_generic or collect_free_keys(result.expr).isdisjoint(keys):
        return  # it is evaluated at a point
    term = Expr("apply", "", (get_head(function.name.expr), *variables))
    components = [build_derivative(term, v) for v in variables] if noun == "Hessian" else [term]
    if value.kind in ("tuple", "matrix"):
        indices = range(len(value.args))
        axes = [build_node("row", *[build_number(int(m == n)) for m in indices]) for n in indices]
        components = [build_node("mul", term, axis, text=r"\cdot") for axis in axes]
    rows = [build_node("row", *[build_derivative(c, v) for v in variables]) for c in components]
    jacobian = build_node("matrix", *rows, text="bmatrix")
    is_cartesian = sentence.environment.scope.analyze(LinearNotation).lists_are_vectors
    sentence = sentence.assert_only_if(is_cartesian or noun == "Jacobian")
    sentence = sentence.drop_bindings(*keys).with_slots(a=function.name.with_expr(jacobian))
    claims = build_claims(sentence, operator, f"the {noun} of {{a}}", "a = r", "a^T = r")
    span = result.get_span()
    yield [replace(c, span=span, sources=(result,), with_bindings=True) for c in claims]
