import gc
import json
import shutil

import pandas
import pytest
from safetensors.torch import load_file, save_file

from training.paper import __main__ as command
from training.paper.page import render
from training.paper.store import Store
from training.paper.summary import summarise
from training.paper.tables import CELLS
from training.paper.toy import QUADS
from training.paper.word_vectors import words

PAIRS = pandas.DataFrame(
    [row for zh, ug, _, denial in QUADS for row in ((zh, ug, 1), (zh, denial, 0))],
    columns=["zh", "ug", "label"],
)


def paper(*arguments):
    try:
        return command.main([str(argument) for argument in arguments])
    except SystemExit as stop:
        return stop.code


def dataset_folder(folder):
    for config in ("paper", "pairs", "parallel"):
        (folder / config).mkdir(parents=True)
        for at, split in enumerate(("train", "validation", "test")):
            PAIRS[40 * at : 40 * at + 40].to_parquet(folder / config / f"{split}.parquet")
    return folder


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("smoke")
    words("水")  # loads SnowNLP
    gc.freeze()  # every cell collects garbage, which is most of its time with the libraries loaded
    assert paper("--scale", "smoke", "--out", folder) == 0
    yield folder
    gc.unfreeze()


@pytest.fixture
def out(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "out")


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "ROOT", tmp_path / "project")
    return command.ROOT


def test_smoke_fills_every_table_and_plot_and_says_what_it_is(finished):
    page = (finished / "paper.md").read_text(encoding="utf-8")
    assert "smoke run" in page and "not run" not in page.lower() and "nan" not in page
    assert sorted(path.name for path in finished.glob("*.png")) == ["paper-curves.png", "paper-distances.png"]


def test_every_setting_changes_the_run(finished):
    results = [Store(finished).result(cell) for cell in {c for cells in CELLS.values() for c in cells}]
    curves = [tuple(result["curves"]["training"]) for result in results if "curves" in result]
    assert len(set(curves)) == len(curves) == 52


def test_only_missing_cells_are_run_again_and_come_out_the_same(out, capsys):
    cell = CELLS["9"][2]
    before = Store(out).result(cell)
    (out / "cells" / f"{cell.name}.json").unlink()
    assert paper("--scale", "smoke", "--out", out) == 0
    assert capsys.readouterr().err.count("Running") == 1
    assert Store(out).result(cell)["curves"] == before["curves"]


def test_the_probe_starts_from_the_trained_weights(out):
    cell = CELLS["11"][0]
    before, path = Store(out).result(cell), out / "weights" / "none.safetensors"
    save_file({name: -30 * weight for name, weight in load_file(path).items()}, path)
    (out / "cells" / f"{cell.name}.json").unlink()
    assert paper("11", "--scale", "smoke", "--out", out) == 0
    assert Store(out).result(cell)["curves"]["training"] != pytest.approx(
        before["curves"]["training"], abs=1e-4
    )


def test_a_users_pairs_and_vectors_are_run_but_never_mixed_with_others(out, tmp_path, capsys):
    PAIRS.to_csv(tmp_path / "mine.csv", index=False)
    (tmp_path / "mine.vec").write_text("2 3\n今天 1 0 2 \nبۈگۈن 1 1 2 \n", encoding="utf-8")
    arguments = [
        "4",
        "--scale",
        "smoke",
        "--pairs",
        tmp_path / "mine.csv",
        "--vectors",
        tmp_path / "mine.vec",
    ]
    assert paper(*arguments, "--out", out) == 2
    assert "other settings" in capsys.readouterr().err
    assert paper(*arguments, "--out", tmp_path / "new") == 0
    assert summarise(Store(tmp_path / "new"))["cells"] == [2, 51]
    assert not (tmp_path / "new" / "words.vec").exists()


def test_a_study_goes_on_though_its_settings_omit_a_default(tmp_path):
    arguments = ["1", "--scale", "smoke", "--out", tmp_path]
    assert paper(*arguments) == 0
    settings = json.loads((tmp_path / "settings.json").read_bytes())
    del settings["scale"]["falling_rate"]
    (tmp_path / "settings.json").write_text(json.dumps(settings))
    assert paper(*arguments) == 0
    settings["scale"]["falling_rate"] = True
    (tmp_path / "settings.json").write_text(json.dumps(settings))
    assert paper(*arguments) == 2


def test_a_dataset_folder_is_read(tmp_path, capsys):
    arguments = ["1", "--scale", "smoke", "--dataset", tmp_path, "--out", tmp_path / "out"]
    assert paper(*arguments) == 2
    assert "training.dataset" in capsys.readouterr().err
    dataset_folder(tmp_path)
    assert paper(*arguments) == 0
    assert sum(summarise(Store(tmp_path / "out"))["distances"]["similar"]["counts"]) == 8


@pytest.mark.parametrize("arguments", ["12 --scale smoke", "--scale cpu", "--scale smoke --update-docs"])
def test_bad_usage_is_refused(arguments, project):
    assert paper(*arguments.split()) == 2
    assert not project.exists()


def test_the_docs_are_written_from_the_projects_cells_which_another_scale_cannot_replace(out, project):
    cells = shutil.copytree(out, project / "training" / "results" / "paper")
    shutil.copytree(out, cells / "whole")
    assert paper("--scale", "cpu", "--report-only", "--update-docs") == 0
    assert (project / "docs" / "paper.md").read_bytes() == (out / "paper.md").read_bytes()
    assert paper("--scale", "cpu", "--dataset", dataset_folder(out / "dataset"), "--update-docs") == 2
    assert summarise(Store(cells)) == summarise(Store(out))


def test_the_committed_page_is_made_from_the_committed_results():
    folder = command.ROOT / "training" / "results" / "paper"
    summary = summarise(Store(folder), Store(folder / "whole"))
    assert (command.ROOT / "docs" / "paper.md").read_text(encoding="utf-8") == render(summary)
