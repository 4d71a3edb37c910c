"""Select the diagnostics and skipped items that may explain a missing card."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct, field

from notes2cards.model.report import Notice
from notes2cards.project.settings import Settings


class ProblemState(Struct, frozen=True):
    """One run's `card_counts` by path, all its `notices`, and the `problems` among them."""

    settings: Sequence[Settings] = ()
    card_counts: Counter[str] = field(default_factory=Counter)
    notices: Sequence[Notice] = ()
    problems: Sequence[Notice] = ()


def find_problems(
    previous: ProblemState,
    settings: Sequence[Settings],
    card_counts: Counter[str],
    notices: Sequence[Notice],
) -> ProblemState:
    """A problem has `loses_cards`, or appeared in a save that removed a card from its file.

    The second kind covers typos that a reader cannot tell from intent, such as a
    forgotten blank. A change of `settings` removes cards on purpose.
    """
    lost_counts = previous.card_counts - card_counts if settings == previous.settings else {}
    known_keys = set(map(_get_key, previous.notices))
    problem_keys = set(map(_get_key, previous.problems))
    problem_causes = set(map(_get_cause, previous.problems))

    def is_problem(notice: Notice) -> bool:
        key = _get_key(notice)
        if key in known_keys:
            return key in problem_keys
        return notice.excerpt.location.path in lost_counts or _get_cause(notice) in problem_causes

    problems = [notice for notice in notices if notice.loses_cards or is_problem(notice)]
    return ProblemState(settings, card_counts, notices, problems)


def _get_cause(notice: Notice) -> tuple[str, ...]:
    return notice.excerpt.location.path, notice.rule, notice.message


def _get_key(notice: Notice) -> tuple[str, ...]:
    """Identify `notice` by its first source line, since a save changes line numbers."""
    return *_get_cause(notice), *notice.excerpt.lines[:1]
