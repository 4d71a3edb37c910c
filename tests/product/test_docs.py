"""The examples of the README and of the pages on the project as a whole."""

import contextlib
import doctest
import re
import shlex

import pytest
import yaml

from notes2cards.project.settings import Settings, load_settings
from tests.support.commands import run
from tests.support.notes import FIXTURES, copy_fixtures, write_files

CHECKOUT = FIXTURES.parent
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (CHECKOUT / page).read_text(), re.DOTALL)


def test_the_readme_shows_what_the_tool_prints(tmp_path):
    copy_fixtures(tmp_path / "fixtures")
    command, shown = blocks("README.md", "console")[0].split("\n", 1)
    assert run(tmp_path, *shlex.split(command)[2:], status=1).stdout.strip() == shown.strip()


def test_the_api_page(tmp_path):
    copy_fixtures(tmp_path / "fixtures")
    with contextlib.chdir(tmp_path):
        result = doctest.testfile(str(CHECKOUT / "docs/api.md"), module_relative=False)
    assert result.attempted > result.failed == 0


def test_the_settings_page_names_every_key_and_its_example_loads(tmp_path):
    page = (CHECKOUT / "docs/settings.md").read_text()
    assert all(re.search(rf"`\[?{key}\]?`", page) for key in Settings.__struct_encode_fields__)
    write_files(tmp_path, {"notes2cards.toml": blocks("docs/settings.md", "toml")[0]})
    assert load_settings(tmp_path).kind_names == {"keyidea": "theorem"}


def test_the_commands_of_the_workflow(tmp_path):
    notes = copy_fixtures(tmp_path / "notes")
    run(notes, "build")
    steps = yaml.safe_load(blocks("docs/hook.md", "yaml")[-1])["jobs"]["deck"]["steps"]
    commands = [
        step["run"].split()[1:] for step in steps if step.get("run", "").startswith("notes2")
    ]
    assert [run(notes, *command, status=None).exit_code for command in commands] == [0, 1]
    assert (notes / "deck.apkg").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose) + re.findall(r'src="([^"]+)', prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
