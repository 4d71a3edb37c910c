"""The semantics of each `Term`."""

import cmath

from notes2cards.check.evaluation.evaluator import Evaluator
from notes2cards.check.evaluation.probability.distributions import Parametric
from notes2cards.check.evaluation.probability.events import (
    GenericModel,
    compute_stated_probability,
    intersect_events,
)
from notes2cards.check.evaluation.probability.terms import Term, iter_event_names
from notes2cards.check.evaluation.probability.variables import StatedModel, resolve_distribution
from notes2cards.check.evaluation.values import Value, divide, root
from notes2cards.check.syntax.expr import MISSING, Expr, UncheckedError

_MOMENTS = (Term.MEAN, Term.VARIANCE, Term.DEVIATION, Term.COVARIANCE, Term.CORRELATION)
_KERNEL_REFERENCE_POINT = 0.5


def evaluate_term(evaluator: Evaluator, expr: Expr) -> Value:
    head, *args = expr.args
    if expr.text == Term.DISTRIBUTION:
        raise UncheckedError("a distribution is not a number")
    if expr.text == Term.KERNEL:
        reference = evaluator.evaluate_at(args[0], {args[1].key: _KERNEL_REFERENCE_POINT})
        return divide(evaluator.evaluate_number(args[0]), reference)
    if expr.text != Term.PROBABILITY and expr.text not in _MOMENTS:
        return _evaluate_function(evaluator, Term(expr.text), *args)
    condition = args[-1]
    if head.args:
        model: GenericModel | StatedModel = GenericModel(evaluator, head)
    elif expr.text == Term.PROBABILITY and next(iter_event_names(args[0])).kind != "relation":
        return compute_stated_probability(evaluator, head.text, *args)
    else:
        model = StatedModel(evaluator, head.text, tuple(args))
    if expr.text == Term.PROBABILITY:
        total = 1 if condition is MISSING else model.compute_probability(condition)
        return divide(model.compute_probability(intersect_events(*args)), total)
    if expr.text == Term.MEAN:
        return model.compute_mean(*args)
    covariance = model.compute_covariance(args[0], args[-2], condition)
    if expr.text == Term.CORRELATION:
        first, second = (model.compute_covariance(each, each, condition) for each in args[:2])
        return divide(covariance, root(first * second, 2))
    return root(covariance, 2) if expr.text == Term.DEVIATION else covariance


def _evaluate_function(evaluator: Evaluator, term: Term, variable: Expr, argument: Expr) -> Value:
    distribution = resolve_distribution(evaluator, variable)
    point = 0 if argument is MISSING else evaluator.evaluate_real(argument)
    if term is Term.QUANTILE:
        return distribution.choose_approximation().compute_quantile(point)
    if term in (Term.DENSITY, Term.CDF):
        if distribution.is_discrete and evaluator.free:
            point = evaluator.evaluate_integer(argument)
        if term is Term.CDF:
            return distribution.compute_cdf(point)
        if not (density := distribution.compute_density(point)):
            raise UncheckedError("the point is outside the support, or the density underflows")
        return density
    if not isinstance(distribution, Parametric):
        raise UncheckedError("this is known only of the named distributions")
    if term is Term.MODE:
        return distribution.compute_mode()
    exponent = cmath.log(point) if term is Term.PGF else point
    return distribution.apply_formula(distribution.family.mgf, exponent)
