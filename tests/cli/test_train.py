import numpy as np
import pytest
from sentence_transformers import SentenceTransformer

from tests.fit.pairs import PAIRS
from training.tiny_delta import CALIBRATION, tiny_delta
from xlsim_st.cli import main
from xlsim_st.fit import finetune
from xlsim_st.fit.adapter_trainer import AdapterTrainer
from xlsim_st.runtime.encoders import open_encoder


@pytest.fixture
def train(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XLSIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(finetune, "_SAVE_STEPS", 2)
    monkeypatch.setattr(finetune, "_RATE", 5e-3)
    model = tiny_delta(tmp_path)

    def run(rows, out="out", options=()):
        table = tmp_path / "pairs.csv"
        table.write_text("\n".join(",".join(row) for row in rows), encoding="utf-8")
        status = main(["train", str(table), "--out", str(tmp_path / out), "--model", str(model), *options])
        return status, *capsys.readouterr()

    run.model = model
    return run


def test_it_writes_a_stock_model_with_fresh_thresholds(train, tmp_path):
    status, out, err = train([*PAIRS, ("只有中文", "")])
    assert status == 0
    assert "Trained on 80 pairs and held out 20" in out
    assert "Verdict right" in out
    assert "Leaving out 1 pairs" in err
    zh = [text for text, _ in PAIRS]
    before, after = open_encoder(train.model), open_encoder(tmp_path / "out")
    assert after.calibration.fingerprint == after.fingerprint != before.fingerprint
    assert after.calibration.match != CALIBRATION.match
    assert np.allclose(SentenceTransformer(str(tmp_path / "out")).encode(zh), after(zh), atol=1e-5)
    assert not list(tmp_path.glob("*checkpoints"))


def test_a_killed_run_goes_on_to_the_same_model(train, tmp_path, monkeypatch):
    assert train(PAIRS, "whole")[0] == 0
    step, taken = AdapterTrainer.training_step, []

    def interrupted(self, *args):
        taken.append(self.state.global_step)
        if taken == [0, 1, 2, 3, 4, 5]:
            raise KeyboardInterrupt
        return step(self, *args)

    monkeypatch.setattr(AdapterTrainer, "training_step", interrupted)
    assert train(PAIRS)[0] == 130
    assert not (tmp_path / "out").exists()
    assert train(PAIRS)[0] == 0
    assert taken[6] == 4
    texts = list(PAIRS[0])
    assert np.allclose(
        open_encoder(tmp_path / "out")(texts), open_encoder(tmp_path / "whole")(texts), atol=2e-3
    )


@pytest.mark.parametrize(
    "name, options, message",
    [
        ("Label", [], "true pairs, got 20"),
        (None, [], "true pairs, got 20"),
        ("相似", ["--labels", "相似"], "true pairs, got 20"),
        ("reviewed", ["--labels", "3"], "true pairs, got 20"),
        ("reviewed", ["--labels", "none"], "true pairs, got 40"),
        ("reviewed", [], "“reviewed” may say which pairs are translations. If so, add --labels 3"),
        ("reviewed", ["--labels", "ok"], "no column “ok”: --labels takes reviewed, none"),
    ],
)
def test_a_column_gives_the_labels_only_where_that_is_clear(train, name, options, message):
    header = [("中文", "维吾尔文", name)] if name else []
    rows = [(*pair, "yes" if at % 2 else "no") for at, pair in enumerate(PAIRS[:40])]
    status, _, err = train([*header, *rows], options=options)
    assert status == 2
    assert message in err


def test_a_strange_label_is_refused_with_its_row(train):
    status, _, err = train([("zh", "ug", "label"), (*PAIRS[0], "1"), (*PAIRS[1], "maybe")])
    assert status == 2
    assert "pairs.csv, row 3: expected the label 1 or 0, got 'maybe'" in err


def test_it_never_writes_over_a_folder(train, tmp_path):
    status, _, err = train(PAIRS, "backbone")
    assert status == 2
    assert "already exists" in err
