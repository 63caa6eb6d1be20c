"""What docs/ci.md shows: a gate that goes green, then red, and the commit hook."""

import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import polib
import pytest
import yaml

ROOT = Path(__file__).parents[2]
HOOKS = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))


def test_a_catalogue_goes_green_and_then_red_on_one_fault(xlsim, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("po").mkdir()
    for lang in ("zh", "ug"):
        shutil.copy(ROOT / "xlsim_st" / "report" / "locale" / f"xlsim.{lang}.po", f"po/{lang}.po")
    gate = "check", "po", "--strict", "--baseline", "xlsim-baseline.json", "--out", "junit.xml"
    assert xlsim(*gate[:3])[0] == 1
    assert xlsim(*gate, "--update-baseline")[0] == xlsim(*gate)[0] == 0

    catalogue = polib.pofile("po/ug.po")
    catalogue.reverse()
    catalogue.save()
    assert xlsim(*gate)[0] == 0

    entry = catalogue.find("Wrote {path}")
    entry.msgstr = entry.msgstr.replace("{path}", "{yol}")
    catalogue.save()
    assert xlsim(*gate)[0] == 1
    (case,) = ElementTree.parse("junit.xml").findall(".//testcase[failure]")
    assert case[0].get("message") == "placeholder differs: {path}, {yol}"


def po(text, msgid="Tea"):
    return (
        f'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\nmsgid "{msgid}"\nmsgstr "{text}"\n'
    )


def android(text):
    return f'<resources><string name="tea">{text}</string></resources>'


@pytest.fixture
def hook(xlsim, tmp_path, monkeypatch):
    """Runs the hook in a project as pre-commit does, and gives the status, the rows' files, and errors."""
    monkeypatch.chdir(tmp_path)
    project = {
        "po/zh_CN.po": po("茶好"),
        "po/ug.po": po("چاي ياخشى"),
        "po/fr.po": po("Bon thé"),
        "po/de.po": "not a catalogue",
        "res/values/strings.xml": android("Good tea"),
        "res/values-zh-rCN/strings.xml": android("水不好"),
        "res/values-ug/strings.xml": android("سۇ ياخشى"),
        "help/manual.po": po("چوڭ تاغ", msgid="大山"),
        "lone/ug.json": '{"tea": "چاي"}',
        "package.json": "{}",
        "pairs.csv": "zh,ug\n茶好,چاي ياخشى",
    }
    for name, content in project.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content, encoding="utf-8")

    def run(*names, options=()):
        passed = [name for name in names if re.search(HOOKS[0]["files"], name)]
        status, out, error = xlsim(*HOOKS[0]["entry"].split()[1:], "--json", *options, *passed)
        return status, [Path(json.loads(line)["file"]).as_posix() for line in out.splitlines()], error

    return run


@pytest.mark.parametrize(
    ("changed", "status", "checked"),
    [
        (["po/ug.po"], 0, ["po/ug.po"]),
        (["po/zh_CN.po"], 0, ["po/ug.po"]),
        (["po/fr.po", "po/ug.po", "po/zh_CN.po", "package.json"], 0, ["po/ug.po"]),
        (["po/fr.po", "po/de.po"], 0, []),
        (["help/manual.po", "res/values-ug/strings.xml"], 1, ["help/manual.po", "res/values-ug/strings.xml"]),
        (["lone/ug.json"], 2, []),
    ],
)
def test_the_hook_checks_what_changed_with_its_counterpart(hook, changed, status, checked):
    assert hook(*changed)[:2] == (status, checked)


def test_the_hook_takes_a_baseline_that_was_made_for_the_folder(hook, xlsim):
    xlsim("check", ".", "--baseline", "b.json", "--update-baseline")
    assert hook("res/values-zh-rCN/strings.xml", options=["--baseline", "b.json"])[0] == 0
    assert "0 accepted, 0 lapsed" in hook("po/ug.po", options=["--baseline", "b.json"])[2]


@pytest.mark.parametrize("name", ["a.html", "a.csv", "a.xlsx", "a.xml"])
def test_nothing_to_check_still_gives_an_output(hook, name):
    assert hook("po/fr.po", options=["--out", name])[0] == 0 and Path(name).exists()


def test_several_files_need_each_and_are_named(hook, xlsim):
    names = "pairs.csv", "po/ug.po", "res/values-ug/strings.xml"
    assert "add --each" in xlsim("check", *names)[2]
    out = xlsim("check", "--each", *names, "pairs.csv")[1]
    assert "strings.xml, row 1 (tea)  conflict" in out and "3 pairs" in out


def test_an_output_never_replaces_a_file_that_was_found(hook, xlsim):
    assert "also an input" in xlsim("check", "res", "--out", "res/values-ug/strings.xml")[2]
