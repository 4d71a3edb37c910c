"""Anki shows new cards in the document's order."""

import random
import re

import pytest

from tests.support.anki_collection import open_anki
from tests.support.anki_delivery import format_question


def format_markdown(*names):
    return "".join(format_question(f"What is item-{name}?", f"It is {name}.") for name in names)


def format_latex(*names):
    return "".join(
        f"\\begin{{theorem}}[About item-{name}]\\label{{{name}}}\nIt is {name}.\n\\end{{theorem}}\n"
        for name in names
    )


def format_document(body):
    return f"\\documentclass{{book}}\n\\begin{{document}}\n{body}\\end{{document}}\n"


def read_queue(anki):
    """Return the names of the new cards, as Anki's scheduler would show them."""
    col = anki.col
    preset = col.decks.get_config(1)
    preset["new"]["perDay"] = preset["rev"]["perDay"] = 9999
    col.decks.update_config(preset)
    col.decks.select(col.decks.id_for_name("notes"))
    queued = col.sched.get_queued_cards(fetch_limit=9999).cards
    notes = [col.get_note(item.card.note_id) for item in queued if item.card.ctype == 0]
    return [re.search(r"item-(\w+)", note["Front"])[1] for note in notes]


@pytest.fixture(params=["build_and_import", "sync"])
def deliver(request, delivery):
    return lambda *paths: getattr(delivery, request.param)("--no-check", *paths)


BOOK = {
    "main.tex": format_document(
        format_latex("a")
        + "\\input{zeta}\n"
        + format_latex("e")
        + "% \\include{omitted}\n\\input{beta}\\input{alpha}\n"
        + format_latex("i")
    ),
    "zeta.tex": format_latex("b") + "\\input{inner}\n" + format_latex("d"),
    "inner.tex": format_latex("c"),
    "omitted.tex": format_latex("f"),
    "beta.tex": format_latex("g"),
    "alpha.tex": format_latex("h"),
    "draft.tex": format_latex("j"),
}


def test_files_are_sorted_naturally(delivery, deliver):
    paths = ["1.md", "Lecture 1.md", "lecture 1.5.md", "lecture 2.md", "Lecture 10.md"]
    paths += ["week9/b.md", "week10/a.md"]
    delivery.write({f"course/{path}": format_markdown(index) for index, path in enumerate(paths)})
    deliver()
    assert read_queue(delivery.anki) == list("0123456")


def test_a_document_is_in_input_order(delivery, deliver):
    delivery.write(BOOK)
    deliver()
    assert read_queue(delivery.anki) == list("abcdefghij")


@pytest.mark.parametrize("seed", range(3))
def test_files_that_are_delivered_one_by_one_are_in_input_order(delivery, deliver, seed):
    delivery.write(BOOK)
    for path in random.Random(seed).sample(sorted(BOOK), len(BOOK)):
        deliver(path)
    assert read_queue(delivery.anki) == list("abcdefghij")


@pytest.mark.parametrize("seed", range(2))
def test_cards_and_files_that_are_inserted_later_take_their_place(delivery, deliver, seed):
    generator, files = random.Random(seed), {}
    for step in range(14):
        number = generator.randrange(1, 13)
        names = files.setdefault(number, [])
        index = generator.randint(0, len(names))
        names[index:index] = [f"{step}x{count}" for count in range(generator.randint(1, 4))]
        delivery.write({f"lecture{number}.md": format_markdown(*names)})
        deliver(*generator.choice([(), (f"lecture{number}.md",)]))
    assert read_queue(delivery.anki) == [name for n in sorted(files) for name in files[n]]


def test_a_term_of_lectures_stays_before_the_appendix(delivery, deliver):
    delivery.write({"summary.md": format_markdown("last")})
    names = []
    for number in range(1, 31):
        lecture = [f"{number}x{index}" for index in range(12)]
        delivery.write({f"lecture{number}.md": format_markdown(*lecture)})
        deliver(f"lecture{number}.md", "summary.md")
        names += lecture
    assert read_queue(delivery.anki) == [*names, "last"]


def test_positions_survive_check_database(delivery):
    delivery.write({f"c{n}/a.md": format_markdown(n, f"{n}b") for n in range(40)})
    delivery.build_and_import("--no-check")
    assert delivery.col.fix_integrity()[1]


def test_another_checkout_continues_the_order(delivery, monkeypatch, tmp_path):
    delivery.write({"a.md": format_markdown("a", "c", "d")})
    delivery.build_and_import()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "other-state"))
    delivery.write({"a.md": format_markdown("x", "y", "a", "b", "c", "d")})
    delivery.build_and_import()
    assert read_queue(delivery.anki) == list("xyabcd")


def test_reordered_cards_are_in_order_in_a_fresh_import_and_after_a_sync(delivery):
    delivery.write({"a.md": format_markdown(*"abcde")})
    delivery.build_and_import()
    delivery.write({"a.md": format_markdown(*"dbcea")})
    delivery.build()
    with open_anki(delivery.package) as fresh:
        assert read_queue(fresh) == list("dbcea")
    assert "2 repositioned" in delivery.sync()
    assert read_queue(delivery.anki) == list("dbcea")
    assert "Synced: 5 unchanged." in delivery.sync()


def test_sync_renumbers_when_a_gap_is_full(delivery):
    names = ["first", "last"]
    for step in range(12):
        delivery.write({"a.md": format_markdown(*names)})
        delivery.sync("--no-check")
        assert read_queue(delivery.anki) == names
        names.insert(1, f"n{step}")


def test_sync_moves_no_card_that_is_reviewed_filtered_or_repositioned_by_the_user(delivery):
    delivery.write({"a.md": format_markdown(*"abcdefg")})
    delivery.sync()
    col, (reviewed, filtered, moved) = delivery.col, delivery.anki.notes()[:3]
    delivery.anki.review(reviewed.guid)
    col.sched.reposition_new_cards([moved.card_id], 3, 1, False, False)
    cram = col.sched.get_or_create_filtered_deck(0)
    del cram.config.search_terms[1:]
    cram.config.search_terms[0].search = f"cid:{filtered.card_id}"
    col.sched.add_or_update_filtered_deck(cram)
    query = "select id, due, odue from cards order by id"
    before = col.db.all(query)
    delivery.write({"a.md": format_markdown(*"defgabc")})
    delivery.sync()
    assert col.db.all(query) == before
