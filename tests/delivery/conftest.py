import pytest
from msgspec.structs import replace

from notes2cards.check import driver
from notes2cards.writers import fields
from tests.support.anki_delivery import open_delivery


@pytest.fixture
def delivery(tmp_path, monkeypatch):
    with open_delivery(tmp_path / "notes", monkeypatch) as opened:
        yield opened


@pytest.fixture
def upgrade(monkeypatch):
    """Return a function that simulates a version with other "html" or other "messages".

    The cache does not notice, so later builds need `--no-cache`.
    """
    check_document, render_question = driver.check_document, fields._question

    def check_with_other_messages(*arguments, **options):
        result = check_document(*arguments, **options)
        findings = [replace(f, message=f"reworded: {f.message}") for f in result.findings]
        return replace(result, findings=tuple(findings))

    def render_other_question(*arguments):
        return f"<section>{render_question(*arguments)}</section>"

    def simulate_upgrade(*differences):
        if "messages" in differences:
            monkeypatch.setattr(driver, "check_document", check_with_other_messages)
        if "html" in differences:
            monkeypatch.setattr(fields, "_question", render_other_question)

    return simulate_upgrade
