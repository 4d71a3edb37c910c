"""The main path of the live page and of the exported one, in Firefox."""

import re

import pypdfium2
import pytest

from tests.preview.firefox import open_firefox
from tests.preview.support import built_page, definitions, edit, write, write_course

ROW = "document.querySelectorAll('article')[60]"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with open_firefox(tmp_path_factory.mktemp("firefox")) as opened:
        yield opened


def test_live_page(firefox, preview, tmp_path):
    firefox.driver.navigate(preview(write_course(tmp_path)).address)
    firefox.wait_for_element("#connection.pv-live")
    firefox.click(".title", "Bézout")
    assert firefox.wait_for_element("mjx-container[display] mjx-math").rect["width"] > 100
    firefox.wait_for_element(".pv-line mark", "38")

    edit(tmp_path / "algebra/groups.tex", "There are integers", "There exist integers")
    firefox.wait_for_element(".answer", "There exist integers")
    firefox.wait_for_element("#news", "1 card changed")

    firefox.type_keys("/g⁻¹")
    firefox.wait_for_element("#count", "1 of 5 cards")
    firefox.click("#clear")
    firefox.click("#flagged")
    firefox.wait_for_element("article:only-child", "Two dice")
    firefox.type_keys(" ")
    firefox.wait_for_element(".banner", "36")
    firefox.click("#night")
    card = firefox.wait_for_element(".card")
    assert card.value_of_css_property("background-color") == "rgb(32, 34, 38)"


def test_exported_page(firefox, tmp_path):
    write(write_course(tmp_path) / "terms.md", definitions(80))
    firefox.driver.navigate(built_page(tmp_path).as_uri() + "#answers=true")
    firefox.wait_for_element("#count", "85 cards")
    firefox.wait_until("document.querySelector('article img')?.naturalWidth === 40")
    firefox.evaluate(f"{ROW}.scrollIntoView({{block: 'center'}})")
    firefox.wait_for_element(".title", "Term n55")
    firefox.driver.refresh()
    firefox.wait_until(f"{ROW}?.querySelector('mjx-container')")
    assert 0 < firefox.evaluate(f"{ROW}.getBoundingClientRect().top / innerHeight") < 1

    pdf = pypdfium2.PdfDocument(firefox.print_pdf())
    text = " ".join(page.get_textpage().get_text_bounded() for page in pdf)
    assert len(re.findall(r"Term n\d+", text)) == 80
