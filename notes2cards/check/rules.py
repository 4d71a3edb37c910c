"""The rules that users name in settings, comments and baselines. This module imports no stage."""

from pathlib import Path
from typing import NamedTuple

from notes2cards.model.findings import Severity

RESTATED_VALUE = "restated-value"


class Rule(NamedTuple):
    """`severity` is the highest that the rule reports: weaker evidence gives a warning."""

    name: str
    severity: Severity
    summary: str

    @property
    def explanation(self) -> str:
        """Markdown, with a wrong and a right example."""
        file = Path(__file__).with_name("explanations") / f"{self.name}.md"
        return file.read_text(encoding="utf-8").strip()


_RULES = (
    Rule("does-not-follow", "error", "An equation has other solutions than the one it came from."),
    Rule("false-arithmetic", "error", "A calculation with numbers alone does not come out."),
    Rule("false-description", "error", "A sentence about points or polynomials is false."),
    Rule("false-identity", "error", "A step of algebra changes the value of an expression."),
    Rule("false-inequality", "error", "An inequality fails within its stated range."),
    Rule(
        "false-number-fact", "error", "A sentence about primes, multiples or remainders is false."
    ),
    Rule("false-probability-law", "error", "A rule for E, Var, Cov or P does not hold."),
    Rule("false-set-identity", "error", "A calculation with sets, or a law of logic, is false."),
    Rule("false-vector-identity", "error", "A law for vectors or matrices does not hold."),
    Rule("not-proportional", "error", "Two sides differ by more than a constant factor."),
    Rule("restated-value", "error", "A value is repeated wrongly: the result needs the original."),
    Rule("wrong-auxiliary-equation", "error", "A characteristic equation has a wrong coefficient."),
    Rule("wrong-coefficient", "error", "Constants found by comparing coefficients are wrong."),
    Rule("wrong-congruence", "error", "A congruence has other solutions than the one before it."),
    Rule("wrong-conjugate", "error", "An identity with complex conjugates does not hold."),
    Rule("wrong-convergence", "error", "A series is wrongly said to converge or to diverge."),
    Rule("wrong-density", "error", "A density or a generating function is not the distribution's."),
    Rule("wrong-derivative", "error", "A derivative is worked out wrongly."),
    Rule("wrong-eigenvalue", "error", "An eigenvalue or an eigenvector is not the matrix's."),
    Rule("wrong-elimination", "error", "An equation fails where the ones it came from all hold."),
    Rule("wrong-expansion", "error", "A term of a power series has the wrong coefficient."),
    Rule("wrong-inequality", "error", "An inequality is rearranged into a different one."),
    Rule("wrong-integral", "error", "An integral or an antiderivative is worked out wrongly."),
    Rule("wrong-kernel", "error", "A vector that should be in a kernel is not."),
    Rule("wrong-limit", "error", "A limit is not the value that is stated."),
    Rule("wrong-matrix", "error", "A calculation with matrices or vectors does not come out."),
    Rule("wrong-moment", "error", "A mean or a variance is not that of the stated distribution."),
    Rule("wrong-posterior", "error", "A posterior does not follow from the prior and the data."),
    Rule("wrong-probability", "error", "A probability or a critical value is wrong."),
    Rule("wrong-remainder", "error", "A quotient and a remainder do not make up the dividend."),
    Rule(
        "wrong-result-in-words", "error", "A sentence gives a wrong derivative, limit or inverse."
    ),
    Rule("wrong-root", "error", "A stated solution does not satisfy its equation."),
    Rule("wrong-row-operation", "error", "A step of row reduction does not come out."),
    Rule("wrong-simplification", "error", "An expression is said in words to equal another."),
    Rule("wrong-solution", "error", "A solution fails its differential equation or recurrence."),
    Rule("wrong-statistic", "error", "A statistic or an interval does not follow from the data."),
    Rule("wrong-sum", "error", "A sum or a product is not the value that is stated."),
    Rule("wrong-unit", "error", "A calculation with units does not come out."),
    Rule("wrong-value", "error", "A result does not follow from the values that were stated."),
    Rule("broken-pattern", "warning", "One term of an enumeration is out of step with the rest."),
    Rule("escaped-index", "warning", "The index of a sum or a limit is used outside it."),
    Rule("miscopied", "warning", "An expression is repeated with a number or a sign changed."),
    Rule("mistyped-tex", "warning", "A backslash or a pair of braces is missing."),
    Rule("repeated-term", "warning", "A term, a name or a case comes twice in place of another."),
    Rule("same-on-both-sides", "warning", "Two sides are alike where they must differ."),
    Rule("scalar-plus-vector", "warning", "A scalar is added to a vector."),
    Rule("stray-symbol", "warning", "A letter stands where parallel expressions have another."),
    Rule("unbalanced-bracket", "warning", "A bracket has no partner."),
    Rule("wrong-argument", "warning", "A function is declared in one letter, written in another."),
    Rule("wrong-differential", "warning", "An integral is taken over the wrong variable."),
    Rule("wrong-index", "warning", "A sum or a limit runs over another letter than its terms."),
)
RULES = {rule.name: rule for rule in _RULES}
