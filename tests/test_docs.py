"""The README and the manual say what is so."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

from assistant.cli import cardtable as commands
from tests.serving import Caller, served

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), ROOT / "samples" / "README.md"]


def text_of(page):
    return page.read_text(encoding="utf-8")


README = text_of(PAGES[0])


@pytest.mark.parametrize(
    ("typed", "shown"), re.findall(r"^\$ python start\.py (.*)\n((?:[^$`].*\n)+)", README, re.M)
)
def test_the_readmes_examples(cardtable, tmp_path, monkeypatch, typed, shown):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    output = cardtable(*shlex.split(typed)).stdout
    assert doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS), output


@pytest.mark.parametrize("typed", re.findall(r"^python start\.py ?(\w*) +#", README, re.M))
def test_the_readmes_ways_to_start(data_folder, typed):
    with served(data_folder, program=("-m", "assistant", *typed.split(), "--no-browser", "--port", "0")) as (
        _,
        port,
    ):
        status, html = Caller(port).call("/")
    assert (status, "Print cards" in html) == (200, True)


def test_the_python_examples():
    results = doctest.testfile(
        str(ROOT / "docs" / "command-line.md"), module_relative=False, encoding="utf-8"
    )
    assert results.attempted > 0
    assert results.failed == 0


def test_every_command_and_flag_is_in_the_manual():
    def names(command, path):
        yield path
        yield from (max(each.opts, key=len) for each in command.params if isinstance(each, click.Option))
        if isinstance(command, click.Group):
            for name in command.list_commands(None):
                yield from names(command.get_command(None, name), f"{path} {name}")

    manual = "".join(map(text_of, PAGES))
    assert {name for name in names(commands, "cardtable") if name not in manual} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_picture_is_there(page):
    broken = []
    prose = re.sub(r"`[^`\n]*`", "", text_of(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        headings = re.findall(r"^#+ (.*)", text_of(target), re.M) if anchor and target.exists() else []
        anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
        if not target.exists() or (anchor and anchor not in anchors):
            broken.append(f"{path}#{anchor}")
    assert broken == []
