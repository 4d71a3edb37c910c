"""Cards as a phone shows them: Chromium, with Anki's own MathJax and style sheet."""

import importlib.util
import json
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import pytest

from tests.support.anki_collection import open_anki

PHONE_WIDTH = 390
_ORIGIN = "http://127.0.0.1"  # Never contacted: every request is answered from files.
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_PAGE = """<!doctype html><meta charset="utf-8">
<link rel="stylesheet" href="/_anki/css/reviewer.css"><style id="note-type"></style>
<script src="/_anki/js/mathjax.js"></script>
<script src="/_anki/js/vendor/mathjax/tex-chtml-full.js"></script>
<body class="card"><div id="qa"></div></body>"""
_SHOW = Path(__file__).with_name("show_sides.js").read_text()
_DEBRIS = re.compile(r"\\(?:[A-Za-z]+|[][()\\{}%&#_$,;!])|\{\{c\d")


class Side(NamedTuple):
    """What is on the screen. `text` has the characters of formulas too, `prose` has not."""

    text: str
    prose: str
    highlighted: str
    formulas: list
    images: list
    errors: list
    width: int

    @property
    def faults(self):
        return self.errors + [f"raw TeX: {found}" for found in _DEBRIS.findall(self.prose)]


class Reviewer:
    """`page` is Playwright's. `refused` lists the requests that would have left Anki."""

    def __init__(self, browser, assets):
        self._assets = assets
        self._media = None
        self.refused = []
        self.page = browser.new_page(viewport={"width": PHONE_WIDTH, "height": 700})
        self.page.route("**/*", self._serve)
        self.page.goto(f"{_ORIGIN}/")

    def show(self, sides, css="", media=None, night=False):
        """Put pieces of HTML on the page, one below the other, and return a `Side` for each."""
        self._media = media
        answer = self.page.evaluate(_SHOW, {"sides": list(sides), "css": css, "night": night})
        return [Side(**side) for side in json.loads(answer)]

    def show_package(self, package):
        """The front and the back of each card by its id, as a fresh Anki has them."""
        with open_anki(package) as anki:
            notes = anki.notes()
            html = [side for note in notes for side in (note.front, note.back)]
            sides = iter(self.show(html, notes[0].css, anki.media))
        return {note.guid: (next(sides), next(sides)) for note in notes}

    def _serve(self, route):
        url = route.request.url
        path = unquote(urlsplit(url).path)
        folder = self._assets if path.startswith("/_anki/") else self._media
        file = folder and folder / path.removeprefix("/_anki").lstrip("/")
        if url == f"{_ORIGIN}/":
            route.fulfill(body=_PAGE, content_type="text/html")
        elif url.startswith(f"{_ORIGIN}/") and file and file.is_file():
            route.fulfill(path=file)
        else:
            self.refused.append(url)
            route.abort()


def anki_assets():
    """The web files of the `aqt` package, found without importing it."""
    spec = importlib.util.find_spec("_aqt")
    if spec is None:
        pytest.skip("Anki's MathJax is missing: pip install --no-deps aqt")
    return Path(spec.submodule_search_locations[0], "data", "web")


@contextmanager
def open_browser():
    """Playwright's browser. Only one can be open at a time, so keep it for a module at most."""
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def open_reviewer():
    assets = anki_assets()
    with open_browser() as browser:
        yield Reviewer(browser, assets)
