import json
import re
from pathlib import Path

from notes2cards.media import images, programs
from notes2cards.model.errors import MAX_NESTING
from tests.support.commands import cards, run
from tests.support.notes import write_files
from tests.support.rendering import expanded, formula_html

PAGE = (Path(__file__).parents[2] / "docs/rendering.md").read_text()


def examples(heading):
    section = PAGE.partition(heading)[2].partition("\n#")[0]
    found = re.findall("`(.+?)`", "\n".join(re.findall(r"(?m)^\|.*", section)))
    assert found
    return found


def test_the_sound_formulas_are_set_without_complaint(reviewer):
    written = examples("Commands that you have not defined") + examples("What is rewritten")
    html, messages = zip(*[formula_html(expanded(tex)) for tex in written], strict=True)
    assert not any(messages)
    assert [side.faults for side in reviewer.show(html)] == [[]] * len(written)


def test_the_broken_formulas_are_reported():
    assert all(formula_html(tex)[1] for tex in examples("### Broken formulas"))


def test_a_build_locates_a_broken_formula_and_writes_the_json_described(root):
    write_files(root, {"a.tex": "\\begin{flashcard}\nQ\n\\cloze{$x^a^b$}\n\\end{flashcard}"})
    assert re.search(r"a\.tex:3:\d+: .*broken-formula", run(root, "build", "-o", "c.json").stderr)
    (card,) = json.loads((root / "c.json").read_text())["cards"]
    assert cards(root)[0].items() <= card.items()
    assert all(f"`{key}`" in PAGE for key in card.keys() - cards(root)[0].keys())


def test_the_limits_are_those_of_the_code():
    assert f"| {MAX_NESTING} |" in PAGE and f"{programs.TIME_LIMIT} seconds" in PAGE
    assert f"{images.LONGEST_SIDE:,} pixels" in PAGE
    assert f"{images.MAX_PIXELS // 10**6} million pixels" in PAGE
