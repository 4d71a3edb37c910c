"""Printed pages, and colours in night mode."""

import io
import re

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.preview.support import (
    built_page,
    definitions,
    draw,
    get_row_offset,
    scroll_to_row,
    write,
)

LAST_CARD = r"""
> [!theorem] Last
> It is $\mathfrak{A}$. ![[plot.png]]

> [!proof]
> By induction.
"""
SQUARE = r"\blacksquare"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    write(root / "terms.md", definitions(150) + LAST_CARD)
    draw(root / "plot.png", 200)
    return root


def print_pages(tab):
    return list(pypdfium2.PdfDocument(tab.page.pdf(print_background=True)))


def extract_text(pages):
    return " ".join(page.get_textpage().get_text_bounded() for page in pages)


@pytest.mark.parametrize("is_live", [False, True])
def test_every_card_is_printed_whole_and_in_day_colours(visit, preview, course, is_live):
    address = preview(course).address if is_live else built_page(course).as_uri()
    tab = visit(address + "#answers=true", color_scheme="dark")
    offset = scroll_to_row(tab, 50)
    pages = print_pages(tab)
    text = extract_text(pages)
    assert re.findall(r"Term n(\d+)", text) == [str(number) for number in range(150)]
    assert text.count("It is") == 151
    assert "By induction" in text
    assert "\\" not in text
    assert "A" in extract_text(pages[-1:]).split()  # The only use of the Fraktur font.
    last_page = pages[-1].render().to_pil().convert("RGB")
    colours = {colour: count for count, colour in last_page.getcolors(1 << 20)}
    assert max(colours, key=colours.get) == (255, 255, 255)
    assert colours.get((0, 128, 128), 0) > 1000

    expect(tab.page.locator("#night")).to_have_attribute("aria-pressed", "true")
    assert get_row_offset(tab, 50) == pytest.approx(offset, abs=2)
    assert tab.page.locator("mjx-container").count() < 60


def test_printing_follows_the_filters(visit, course):
    tab = visit(built_page(course).as_uri() + "#search=n14")
    expect(tab.count).to_have_text("11 of 151 cards")
    text = extract_text(print_pages(tab))
    assert (text.count("Term n"), text.count("It is")) == (11, 0)


def measure_square_colour(tab, index):
    square = tab.rows.nth(index).locator("mjx-math mjx-c").last
    expect(square).to_be_visible()
    get_row_offset(tab, index)
    image = Image.open(io.BytesIO(square.screenshot())).convert("RGB")
    return image.getpixel((image.width // 2, image.height // 2))


def test_night_mode_inverts_a_colour_once_and_only_on_the_page_background(visit, tmp_path):
    formulas = [
        rf"\color{{navy}} {SQUARE}",
        rf"\color{{red}} a \color{{navy}} {SQUARE}",
        rf"\textcolor{{red}}{{a \textcolor{{green}}{{b \textcolor{{navy}}{{{SQUARE}}}}}}}",
        rf"\bbox[yellow]{{\color{{navy}} {SQUARE}}}",
        rf"\color{{red}} a \cloze{{{SQUARE}}}",
    ]
    cards = [f"> [!definition] Term n{n}\n> ${tex}$\n\n" for n, tex in enumerate(formulas)]
    write(tmp_path / "colours.md", "".join(cards))
    tab = visit(built_page(tmp_path).as_uri() + "#answers=true", color_scheme="dark")
    single, double, triple, boxed, blank = (measure_square_colour(tab, n) for n in range(5))
    assert min(single) > 150
    assert double == triple == single
    assert boxed == (0, 0, 128)
    assert blank[2] > 200
