import pytest

from tests.support.commands import cards, listed, run
from tests.support.history import theorem
from tests.support.notes import write_files


@pytest.fixture
def root(tmp_path):
    files = {
        "notes/a.md": theorem("Rolle"),
        "notes/notes2cards.toml": "allow-folders = ['../shared']",
        "shared/deep/b.md": theorem("Cauchy"),
    }
    write_files(tmp_path, files)
    (tmp_path / "notes/link").symlink_to("../shared")
    return tmp_path / "notes"


def list_paths(root, *arguments):
    return [card["path"] for card in cards(root, "--no-check", *arguments)]


def test_a_symlinked_directory_in_allow_folders_is_read(root):
    whole = cards(root)
    assert [card["path"] for card in whole] == ["a.md", "link/deep/b.md"]
    for path in ("link", "link/deep", "link/deep/b.md"):
        assert cards(root, path) == whole[1:]


def test_a_symlinked_directory_that_is_not_read_is_reported(root):
    result = listed(write_files(root, {"notes2cards.toml": ""}))
    (diagnostic,) = result["diagnostics"]
    assert (len(result["cards"]), diagnostic["path"]) == (1, "link/")
    assert "allow-folders" in diagnostic["message"]


def test_cycles_and_second_links_give_each_card_once(root):
    (root / "again").symlink_to("../shared/deep")
    (root / "self").symlink_to(".")
    (root / "loop").symlink_to("loop")
    (root / "link/deep/up").symlink_to("..")
    (root / "link/back").symlink_to("../notes")
    assert list_paths(root) == ["a.md", "again/b.md"]
    assert list_paths(root, "link") == ["again/b.md"]


def test_a_link_onward_out_of_allow_folders_is_not_followed(root):
    write_files(root.parent, {"private/c.md": theorem("Lagrange")})
    (root / "link/onward").symlink_to("../private")
    assert list_paths(root) == ["a.md", "link/deep/b.md"]
    assert [d["path"] for d in listed(root)["diagnostics"]] == ["link/onward/"]


@pytest.mark.parametrize(
    ("target", "files"),
    [(".store", {}), ("2024", {"notes2cards.toml": "include = ['current/']"})],
)
def test_a_link_is_read_where_its_target_is_not(tmp_path, target, files):
    write_files(tmp_path, {f"{target}/a.md": theorem("Rolle"), **files})
    (tmp_path / "current").symlink_to(target)
    assert list_paths(tmp_path) == ["current/a.md"]


def test_a_missing_target_removes_no_card(root):
    run(root, "build", "--no-check")
    (root.parent / "shared").rename(root.parent / "unmounted")
    assert "link/" in run(root, "build", "--no-check").stderr
    assert listed(root)["removed"] == []
