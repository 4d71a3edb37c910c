import pytest
from playwright.sync_api import expect

from tests.preview.support import Preview, Tab
from tests.support.browser import open_browser

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with open_browser() as opened:
        yield opened


@pytest.fixture
def visit(browser):
    """Opens an address. A script's error, or a request to anywhere else, fails the test."""
    tabs = []

    def opened(address, **options):
        tabs.append(Tab(browser.new_page(**options), address))
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.page.close()
    assert [problem for tab in tabs for problem in tab.problems] == []


@pytest.fixture
def preview():
    """Starts the real program in a folder."""
    started = []

    def start(folder, *arguments, **options):
        started.append(Preview(folder, *arguments, **options))
        return started[-1]

    yield start
    for program in started:
        program.stop()
