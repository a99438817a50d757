"""The examples in the README and the manual run, and print what they show."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


COMMANDS = [
    pytest.param(line, shown, id=f"{page.stem}: {line}")
    for page in PAGES
    for block in blocks(page, "console")
    for line, shown in re.findall(r"^\$ lagreg (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.stem
)
def test_python_blocks_run(page):
    exec(compile("\n".join(blocks(page, "python")), page.name, "exec"), {"__name__": "example"})


@pytest.mark.parametrize(("line", "shown"), COMMANDS)
def test_commands_print_what_is_shown(lagreg, line, shown):
    finished = lagreg(line)
    assert finished.status == ("refuted" in shown), finished.err
    printed = " ".join((finished.out + finished.err).split())
    for piece in shown.split("..."):
        assert " ".join(piece.split()) in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert not [target for target in targets if not (page.parent / target).exists()]
