"""The manual's examples run, its links lead somewhere, and the buttons that it names exist."""

import doctest
import importlib
import re
import shlex
from pathlib import Path

import pytest

from tests.support.cli import run
from tools.messages import sentences, translations

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def in_russian(page):
    return page.parent.name == "ru" or ".ru" in page.suffixes


def text_of(page):
    return page.read_text(encoding="utf-8")


def pages_with(mark):
    return pytest.mark.parametrize("page", [page for page in PAGES if mark in text_of(page)], ids=name_of)


@pages_with(">>>")
def test_python_examples(page):
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)


@pages_with("```console")
def test_command_examples(page):
    for block in re.findall(r"```console\n(.*?)```", text_of(page), re.DOTALL):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, expected = example.partition("\n")
            program, *arguments = shlex.split(command)
            ran = run(*arguments, language="ru" if in_russian(page) else "en")
            assert program == "dicekeeper"
            assert (ran.out + ran.err).split() == expected.split(), command


@pages_with("](")
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


@pytest.mark.parametrize("readme", ["README.md", "README.ru.md"])
def test_both_readmes_list_every_page(readme):
    linked = {Path(path).name for path in re.findall(r"\]\((docs/[^)#]+\.md)", text_of(ROOT / readme))}
    assert linked == {page.name for page in ROOT.glob("docs/*.md")}


@pytest.mark.parametrize("name", ["gm.md", "player.md", "ru/gm.md", "ru/player.md"])
def test_the_guides_name_real_buttons(name):
    page = ROOT / "docs" / name
    real = (
        {one.string for _, one in translations()} if in_russian(page) else {text for _, text in sentences()}
    )
    named = {" ".join(label.split()) for label in re.findall(r"\*\*(.+?)\*\*", text_of(page), re.DOTALL)}
    assert named - real == set()


def test_every_public_name_exists():
    rows = re.findall(r"^\| `(dicekeeper[\w.]+)` \| (.*) \|$", text_of(ROOT / "docs/python.md"), re.MULTILINE)
    promised = [(module, name) for module, names in rows for name in re.findall(r"\w+", names)]
    assert len(promised) > 20
    assert [one for one in promised if not hasattr(importlib.import_module(one[0]), one[1])] == []
