"""Worked examples and exercises."""

import pytest

from notes2cards.cards.front import Reason
from notes2cards.model.tree import plain_text
from tests.support.fronts import callout, front, only_card, only_reason, statement

CHAIN = r"\[ p = 1 - q = 0.7 \]"


@pytest.mark.parametrize(
    ("body", "expected", "back"),
    [
        (
            "A coin is tossed twice. Solution: there are four cases.",
            "A coin is tossed twice.",
            "four",
        ),
        ("Eine Münze fällt zweimal. Lösung: vier Fälle.", "Eine Münze fällt zweimal.", "vier"),
        (
            "Which model? A fair coin. Chance of heads? One half.",
            "Which model? A fair coin. Chance of heads?",
            "half",
        ),
        (
            "Solve the system. $$x = y, y = 1$$ So $x = 1$.",
            "Solve the system. $x = y, y = 1$",
            "So",
        ),
        ("Is $7$ prime? It has no divisor. Why? Try them.", "Is $7$ prime?", "Try them"),
        ("Let $q = 0.3$. Find $p$. It is $0.7$.", "Let $q = 0.3$. Find $p$.", "0.7"),
        (
            f"A coin fails with $q = 0.3$. Success: {CHAIN}",
            "A coin fails with $q = 0.3$. Success:",
            "0.7",
        ),
        (
            f"A coin fails with $q = 0.3$. Then {CHAIN}",
            "A coin fails with $q = 0.3$. Then $p = …$",
            "0.7",
        ),
        (
            f"A coin fails with $q = 0.3$. Then {CHAIN} Is that much?",
            "A coin fails with $q = 0.3$. Then $p = …$",
            "much",
        ),
    ],
)
def test_the_front_is_the_set_up(body, expected, back):
    card = only_card(statement("example", body))
    assert front(card) == expected
    assert back in plain_text(card.prompt + card.answer)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Let $f(x) = x^3$. Then $f'(x) = 3x^2$.", "Let $f(x) = x^3$. Then $f'(x) = …$."),
        (r"\[ \int_0^1 2x \, dx = [x^2]_0^1 = 1 \]", r"$\int_0^1 2x \, dx = …$"),
        (r"$\int 2x$ $$= x^2 + C$$", r"$\int 2x$"),
        (
            "An urn has 5 balls. The chance of each is $1/5$.",
            "An urn has 5 balls. The chance of each is ….",
        ),
        ("Take $p = x^2 - 4$. The roots are $2, -2$.", "Take $p = x^2 - 4$. The roots are …."),
        (r"Consider $\int x e^x$. By parts it is $x e^x - e^x$.", r"Consider $\int x e^x$."),
    ],
)
def test_a_calculation_needs_no_question(body, expected):
    assert front(only_card(statement("example", body))) == expected


@pytest.mark.parametrize("working", ["\n$$3(x - 1) = 3x - 3$$ Done.", " $= 3x - 3$"])
def test_a_task_with_no_full_stop_ends_where_its_working_begins(working):
    note = callout("example", "Expand $3(x - 1)$" + working)
    assert front(only_card(note, "note.md")) == "Expand $3(x - 1)$"


def test_a_solution_makes_a_problem_of_any_example():
    note = statement("example", "The height of the cliff.") + statement("solution", "It is $20$.")
    assert front(only_card(note)) == "The height of the cliff."


def test_givens_between_two_questions_are_part_of_the_set_up():
    body = (
        r"A part is tested. We know: $$s = 0.9$$ Which prior? Say that we know a share $p$ fails."
        r" We have $p = 0.1$. Chance of a fault after an alarm? $$ps / (ps + r)$$"
    )
    assert front(only_card(statement("example", body))).endswith("after an alarm?")


@pytest.mark.parametrize("lead", ["Update:", "The updated law is", "Hence"])
def test_a_long_set_up_is_kept_whatever_leads_to_the_chain(lead):
    givens = "No part failed in a long season of trials. " * 8
    body = rf"{givens} Model: $$f = t^k$$ We have $$P(t < 1) = 0.9$$ {lead} {CHAIN}"
    shown = front(only_card(statement("example", body)))
    assert "0.9" in shown
    assert "0.7" not in shown


def test_a_result_that_is_stated_before_its_working_is_hidden():
    body = "Let $f = x^3$. Then $f'(1) = 3$. Indeed we have $$f'(1) = 3 x^2|_1 = 3$$"
    assert front(only_card(statement("example", body))) == "Let $f = x^3$. Then $f'(1) = …$."


def test_one_step_is_part_of_the_set_up():
    body = rf"A coin fails with \[ q = 0.3 \] each time. Success: {CHAIN}"
    assert "0.3" in front(only_card(statement("example", body)))


@pytest.mark.parametrize("nested", [True, False])
def test_a_solution_of_its_own_is_the_back(nested):
    solution = callout("solution", "It is $4$.")
    note = callout("exercise", "Add $2$ and $2$.\n" + solution.strip() * nested)
    card = only_card(note + solution * (not nested), "note.md")
    assert (front(card), plain_text(card.answer), card.proof) == (
        "Add $2$ and $2$.",
        "It is $4$.",
        (),
    )


def test_a_title_can_set_the_task():
    card = only_card(callout("example", "It is $2x$.", "Differentiate $x^2$"), "note.md")
    assert (front(card), plain_text(card.answer)) == ("Differentiate $x^2$", "It is $2x$.")


@pytest.mark.parametrize(
    ("kind", "body", "reason"),
    [
        ("example", "The integers are a ring.", Reason.NO_TASK),
        ("example", "Let $p$ be odd. Then $n = 2p$ is even.", Reason.NO_TASK),
        ("example", r"$\frac{dy}{dx} + y = 0$ is linear.", Reason.NO_TASK),
        ("example", CHAIN, Reason.NO_TASK),
        (
            "example",
            f"Take $a$. So $b = a$. Hence $c = b$. Thus $q = c$. Then {CHAIN}",
            Reason.NO_TASK,
        ),
        ("example", "Is $7$ prime? Justify your answer.", Reason.NO_SOLUTION),
        ("example", "What is $2 + 2$?", Reason.NO_SOLUTION),
        ("exercise", "Show that $7$ is prime. (Try small divisors.)", Reason.NO_SOLUTION),
        ("example", f"In the previous example $q = 0.3$. Then {CHAIN}", Reason.DANGLING),
    ],
)
def test_what_is_no_exercise_is_skipped(kind, body, reason):
    assert only_reason(statement(kind, body)) == reason
