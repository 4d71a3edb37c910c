"""Growth is measured in executed lines, which do not depend on the machine's load."""

import io
import random
import sys
from pathlib import Path

import pytest
from PIL import Image

from notes2cards import project
from notes2cards.model.source import Span
from notes2cards.project.span_index import SpanIndex
from tests.support.commands import run
from tests.support.notes import write_files

PROJECT_DIRECTORY = str(Path(project.__file__).parent)


def count_executed_lines(root, *arguments):
    line_count = 0

    def trace_line(frame, event, argument):
        nonlocal line_count
        line_count += 1
        return trace_line

    def trace_call(frame, event, argument):
        return trace_line if frame.f_code.co_filename.startswith(PROJECT_DIRECTORY) else None

    previous = sys.gettrace()
    sys.settrace(trace_call)
    try:
        run(root, *arguments, "--no-cache")
    finally:
        sys.settrace(previous)
    return line_count


def create_card(index, answer):
    return f"> [!card] What is value {index}?\n> {answer}\n\n"


def create_commented_note(comment, count):
    body = "$6 \\times 9 = 56$ %% notes2cards: {} %%".format
    return {"a.md": "".join(create_card(index, body(comment)) for index in range(count))}


def create_namesake_images(count):
    stream = io.BytesIO()
    Image.new("L", (1, 1)).save(stream, "PNG")
    notes = {f"{n}/a.md": create_card(n, "![[plot.png]]") for n in range(count)}
    images = {f"{n}/images/plot.png": stream.getvalue() for n in range(count)}
    return {**notes, **images, "notes2cards.toml": "exclude = ['private/']"}


@pytest.mark.parametrize(
    "create_files",
    [
        lambda count: create_commented_note("ignore", count),
        lambda count: create_commented_note("ignore-file", count),
        lambda count: create_commented_note("skip", count),
        create_namesake_images,
    ],
    ids=["ignore", "ignore-file", "skip", "images"],
)
def test_work_grows_linearly(tmp_path, create_files):
    small, large = (
        count_executed_lines(write_files(tmp_path / str(count), create_files(count)), "build")
        for count in (50, 200)
    )
    assert large < 4.2 * small


def test_the_span_index_agrees_with_a_scan():
    generator = random.Random(0)
    starts = [generator.randrange(100) for _ in range(200)]
    spans = [Span(generator.choice("ab"), s, s + generator.choice([0, 1, 5, 60])) for s in starts]
    index = SpanIndex(spans, "a")
    for start in range(110):
        end = start + generator.randrange(6)
        expected = [
            i for i, s in enumerate(spans) if s.path == "a" and s.start < end and start < s.end
        ]
        assert sorted(index.iter_overlapping(start, end)) == expected
