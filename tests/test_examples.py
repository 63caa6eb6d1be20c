"""The examples in the docstrings, the docs and the README."""

import doctest
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

from xlsim_st import cli

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def with_examples(*patterns):
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return [path.relative_to(ROOT).as_posix() for path in paths if b">>> " in path.read_bytes()]


@pytest.mark.parametrize("name", with_examples("xlsim_st/**/*.py", "training/**/*.py", "hub_card/**/*.py"))
def test_a_docstring_example(name):
    module = import_module(name.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


@pytest.mark.parametrize("name", with_examples("docs/*.md"))
def test_an_example_in_the_docs(name):
    failed, attempted = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def commands(page):
    blocks = re.findall(r"```(?:sh|console)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    lines = re.findall(r"^(?:\$ )?xlsim ([^<|>\n]*)", "".join(blocks).replace("\\\n", ""), re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_the_commands_shown_are_accepted(page):
    for command in commands(page):
        assert cli._parser(command[:1]).parse_args(command).run


def test_the_lead_example_has_a_verb_that_we_wrote_no_training_data_for():
    paths = [*ROOT.glob("hub_card/dataset/written/train/*"), *ROOT.glob("training/sets/*.train.tsv")]
    taught = "".join(path.read_text(encoding="utf-8") for path in paths)
    for verb in "耙", "تىرنىلى":
        assert verb in README.read_text(encoding="utf-8") and not re.search(rf"(?<![ئ-ە]){verb}", taught)


@pytest.mark.shipped
def test_the_python_of_the_readme():
    failed, attempted = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert attempted and not failed


@pytest.mark.shipped
def test_the_readme_shows_what_compare_prints(capsys):
    (shown,) = re.findall(r"```console\n\$ xlsim (.*?)```", README.read_text(encoding="utf-8"), re.DOTALL)
    command, _, expected = shown.partition("\n")
    assert cli.main([*shlex.split(command), "--lang", "en"]) == 0
    score = re.compile(r"0\.\d{3}")
    printed = capsys.readouterr().out
    assert score.sub("", printed) == score.sub("", expected)
    assert float(score.search(printed)[0]) == pytest.approx(float(score.search(expected)[0]), abs=0.02)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title).lower().replace(" ", "-") for title in titles}


def test_every_link_of_the_docs_leads_somewhere():
    broken = []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert not broken, "\n".join(broken)
