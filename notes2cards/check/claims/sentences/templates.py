"""The table of sentence templates. `matcher` defines the syntax of a pattern."""

from functools import partial

from notes2cards.check.claims.claim import Operator
from notes2cards.check.claims.sentences import calculus, equations, integers, matrices
from notes2cards.check.claims.sentences.integers import lower_divisibility, lower_predicate
from notes2cards.check.claims.sentences.lowering import Lowering, lower_to

Template = tuple[str, str, Lowering]
"""Triggers, a pattern and its lowering. The pattern is tried only in a scope with a trigger.

Triggers are separated by `|`. Each is a phrase with `#` for a formula, or a TeX command.
"""

_GIVES = "(?:is|equals|gives(?: us)?|yields|makes|results in|we (?:get|obtain|have))"
_STATED = "...(?:is|are|gives|us|get|have|obtain|equals)"
_ARE = "(?:are|is)(?: then| thus| therefore| given by)?"
_OF_INTEGERS = r"(?: \( \w+ \))? of <a:integer> and <b:integer> is <r:integer>"
_POINTS = "(?:the (?:points|vectors) )?<a:vector> and <b:vector>"
_LINE = f"the line (?:passing )?(?:through|joining) {_POINTS}"
_MATRIX = "(?:the matrix )?<m:matrix>"
_EQUATION = "(?:the (?:equation|polynomial|quadratic|cubic|function) )?<a:chain>"
_SERIES = r"(?:the (?:\w+ )?(?:series|sum|integral) )?"
_EXPRESSION = "(?:the (?:expression|product|sum|fraction|polynomial|quadratic) )?<a:expression>"
_REWRITING = "simplifying|expanding|factoring|factorising|factorizing"
_SPECTRUM = "<r:number+>(?:,? with (?:corresponding |associated )?eigenvectors? <v:vector+>)?"
_ESTIMATE = "<a:number>,? (?:which is|or) (?:approximately|about) <r:number>"
_KERNEL = f"(?:the|its) (?:kernel|null ?space)(?: of {_MATRIX})?"

_lower_remainder = lower_to("{a}", r"a = r \pmod b")
_lower_estimate = partial(equations.lower_rewrite, relation=r"\approx")
_lower_slope = lower_to("the slope from {a} to {b}", r"\text{Slope}(b - a) = r")


def _build_operation(verb: str, infix: str, *formulas: str) -> list[Template]:
    """Return the templates of "multiplying 2 by 3 gives 6" and of "2 times 3 is 6"."""
    lowering = lower_to(f"{{a}} {infix} {{b}}", *formulas)
    return [
        (verb, f"{verb} <a:number> by <b:number>,? {_GIVES} <r:number>", lowering),
        (infix, f"<a:number> {infix} <b:number> {_GIVES} <r:number>", lowering),
    ]


def _build_matrix_function(noun: str, kind: str, formula: str) -> list[Template]:
    lowering = lower_to(f"the {noun} of {{m}}", formula)
    return [
        (f"{noun} of", f"the {noun} of {_MATRIX} is(?: just| simply)? <r:{kind}>", lowering),
        (f"has {noun}", f"{_MATRIX} has {noun} <r:{kind}>", lowering),
    ]


def _build_jacobian(noun: str) -> Template:
    pattern = f"(?:the|its) {noun.lower()}(?: matrix)?(?: of <a:chain>)? {_ARE} <r:expression>"
    return noun.lower(), pattern, partial(calculus.lower_jacobian, noun=noun)


TEMPLATES: dict[Operator, list[Template]] = {
    Operator.NUMBER_FACT: [
        ("is prime|is a prime", "<a:integer> is (?:a )?prime(?: number)?", lower_predicate(
            "{a} is not prime: its smallest prime factor", r"\text{SmallestPrimeFactor}(a) = a")),
        ("perfect square", "<a:integer> ~ a perfect square", lower_predicate(
            "{a} is {not}a perfect square: the nearest square", r"\text{NearestSquare}(a) = a")),
        ("coprime|relatively prime",
         "<a:integer> and <b:integer> are(?P<not> not)? (?:coprime|relatively prime)",
         lower_predicate("{a} and {b} are {not}coprime: their gcd", r"\gcd(a, b) = 1")),
        ("divisible|multiple of", "<a:integer> ~ (?:divisible by|a multiple of) <b:integer>",
         lower_divisibility),
        ("divisible", "(?:both )?<a:integer+> are (?:both |all )?divisible by <b:integer>",
         lower_divisibility),
        ("divides|not divide|factor of|divisor of",
         "<b:integer> (?:(?P<not>does not divide)|divides|is a (?:factor|divisor) of) <a:integer>",
         lower_divisibility),
        ("divisors of|factors of",
         "the (?:positive )?(?:divisors|factors) of <a:integer> are <b:integer+>",
         integers.lower_divisor_list),
        ("factorisation of|factorization of",
         "the prime factori[sz]ation of <r:integer> is <a:integer>", lower_to("")),
        ("remainder",
         "the remainder (?:when|of) <a:integer> (?:is )?divided by <b:integer> is <r:integer>",
         _lower_remainder),
        ("remainder",
         "<a:integer> divided by <b:integer> (?:leaves|has) (?:a )?remainder (?:of )?<r:integer>",
         _lower_remainder),
        ("inverse of",
         "the (?:multiplicative )?inverse of <a:integer> mod(?:ulo)? <b:integer> is <r:integer>",
         lower_to("{a} times its stated inverse {r}", r"a \cdot r = 1 \pmod b")),
        ("common divisor|common factor|gcd|hcf",
         f"the (?:(?:greatest|highest) common (?:divisor|factor)|gcd|hcf){_OF_INTEGERS}",
         lower_to("the greatest common divisor of {a} and {b}", r"\gcd(a, b) = r")),
        ("common multiple|lcm", f"the (?:(?:least|lowest) common multiple|lcm){_OF_INTEGERS}",
         lower_to("the least common multiple of {a} and {b}", r"\lcm(a, b) = r")),
        (r"% of|\%", "<a:percentage> of <b:number> (?:is|equals) <r:number>",
         lower_to("{a} of {b}", r"a \cdot b = r")),
        ("sum of", "the sum of <a:number> and <b:number> is <r:number>",
         lower_to("the sum of {a} and {b}", "a + b = r")),
        *_build_operation("multiplying", "times", r"a \cdot b = r"),
        *_build_operation("dividing", "divided by", "a / b = r", r"\lfloor a / b \rfloor = r"),
    ],
    Operator.REMAINDER: [
        (r"remainder|# r|\div",
         "...<a:division>(?:,? (?:with )?(?:a )?(?:remainder|r)(?: of)? <r:integer>)?",
         integers.lower_division),
    ],
    Operator.DESCRIPTION: [
        ("distance between", f"the distance between {_POINTS} is <r:number>",
         lower_to("the distance between {a} and {b}", "|b - a| = r")),
        ("midpoint of", f"the midpoint of {_POINTS} is <r:vector>",
         lower_to("the midpoint of {a} and {b}", "(a + b) / 2 = r")),
        ("has slope|has gradient", f"{_LINE} has (?:slope|gradient) <r:number>", _lower_slope),
        ("slope of|gradient of", f"the (?:slope|gradient) of {_LINE} is <r:number>", _lower_slope),
        ("orthogonal|perpendicular", f"{_POINTS} are(?P<not> not)? (?:orthogonal|perpendicular)",
         lower_to("{a} and {b} are {not}orthogonal: their dot product", r"a \cdot b = 0")),
        ("singular", f"{_MATRIX} ~ singular",
         lower_to("{m} is {not}singular: its determinant", r"\det(m) = 0")),
    ],
    Operator.NAMED_OPERATION: [
        ("derivative of",
         "the derivative of <a:expression>(?: with respect to <x:expression>)? is(?: just| simply)?"
         " <r:expression>", calculus.lower_derivative),
        ("antiderivative of|integral of",
         "(?:the|an) (?:antiderivative|integral) of <r:expression> is <a:expression>",
         calculus.lower_derivative),
        ("converges to", f"{_SERIES}<a:series_value> converges to <r:number>", lower_to("")),
        ("as #", "as <x:arrow>,?(?: we have)? <a:arrow>", calculus.lower_limit),
        ("as #", "<a:arrow>,? as <x:arrow>", calculus.lower_limit),
        *_build_matrix_function("determinant", "number", r"\det(m) = r"),
        *_build_matrix_function("trace", "number", r"\tr(m) = r"),
        *_build_matrix_function("rank", "integer", r"\text{rank}(m) = r"),
        *_build_matrix_function("inverse", "matrix", "m^{-1} = r"),
    ],
    Operator.CONVERGENCE: [
        ("converges|diverges|is convergent|is divergent",
         f"{_SERIES}<a:series> (?:is )?(?:con|(?P<not>di))verge(?:s|nt)(?: absolutely)?",
         calculus.lower_convergence),
    ],
    Operator.SIMPLIFICATION: [
        ("simplifies to|expands to|factors as|factorises as",
         f"{_EXPRESSION} (?:simplifies to|expands to|factor(?:ise)?s as) <r:expression>",
         equations.lower_rewrite),
        (_REWRITING, f"(?:{_REWRITING}) {_EXPRESSION},? {_GIVES} <r:expression>",
         equations.lower_rewrite),
        (_REWRITING,
         f"...<a:expression>(?: [.,\n])* (?:{_REWRITING})(?: this| it| further)?"
         f"(?: :|,? {_GIVES}|,? this becomes) <r:expression>", equations.lower_next_form),
        ("# , which is|# which is", f"{_STATED} <a:number>,? which is <r:number>",
         equations.lower_rewrite),
        ("is approximately|or about|is about", _ESTIMATE, _lower_estimate),
        ("is approximately|or about|is about", f"{_STATED} {_ESTIMATE}", _lower_estimate),
        ("# equals", f"(?:with|for|at|when) <x:assignment+>,? {_EXPRESSION} equals <r:number>",
         equations.lower_evaluation),
    ],
    Operator.EIGENVALUE: [
        ("eigenvalue|eigenvalues", f"{_MATRIX} has (?:the |an )?eigenvalues? {_SPECTRUM}",
         matrices.lower_spectrum),
        ("eigenvalues", f"(?:the|its) eigenvalues(?: of {_MATRIX})? {_ARE} {_SPECTRUM}",
         matrices.lower_spectrum),
        ("eigenvalues", f"for {_MATRIX},? the eigenvalues {_ARE} {_SPECTRUM}",
         matrices.lower_spectrum),
        ("eigenvector",
         f"(?:the vector )?<v:vector> is an eigenvector of {_MATRIX}"
         "(?: with eigenvalue <r:number>)?", matrices.lower_spectrum),
        ("eigenvector", f"for <r:number>,? (?:an|the) eigenvector {_ARE} <v:vector>",
         matrices.lower_spectrum),
        ("characteristic polynomial",
         f"(?:the|its) characteristic polynomial(?: of {_MATRIX})? {_ARE} <r:expression>",
         matrices.lower_characteristic_polynomial),
    ],
    Operator.KERNEL: [
        ("kernel|null space|nullspace",
         f"{_KERNEL} (?:is spanned by|has (?:a |the )?basis)(?: the vectors?)? <v:vector+>",
         matrices.lower_kernel),
    ],
    Operator.ALGEBRA: [
        ("has roots|has solutions|has zeros",
         f"{_EQUATION} has (?:roots|solutions|zeros) <r:number+>", equations.lower_roots),
        ("roots of|solutions of|solutions to|zeros of",
         f"the (?:roots|solutions|zeros) (?:of|to) {_EQUATION} {_ARE} <r:number+>",
         equations.lower_roots),
    ],
    Operator.SUBSTITUTION: [
        ("solved by", "(?:the system )?<a:equation+> is solved by <r:assignment+>",
         equations.lower_solution),
        ("substituting|plugging",
         "(?:substituting|plugging) <x:assignment+> (?:back )?in(?:to)? (?:the equation )?"
         f"<a:equation>,? {_GIVES} <r:assignment>", equations.lower_solution),
    ],
    Operator.DERIVATIVE: [_build_jacobian(noun) for noun in ("gradient", "Jacobian", "Hessian")],
}  # fmt: skip
