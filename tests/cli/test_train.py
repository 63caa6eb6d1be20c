import json
import re
import shlex

import numpy as np
import pytest
from sentence_transformers import SentenceTransformer
from transformers import AutoConfig, AutoModel, DistilBertConfig

from tests.fit.pairs import PAIRS
from tests.judge.tiny import tiny_judge
from training.tiny import tiny_backbone
from training.tiny_delta import CALIBRATION, tiny_delta
from xlsim_st.checks.check import Pair
from xlsim_st.checks.meaning.meaning import Meaning
from xlsim_st.cli import main
from xlsim_st.errors import InputError
from xlsim_st.fit import finetune
from xlsim_st.fit.adapter_trainer import AdapterTrainer
from xlsim_st.formats.corpus import write_pairs
from xlsim_st.models.calibration import Calibration
from xlsim_st.models.loading import load
from xlsim_st.runtime.encoders import open_encoder
from xlsim_st.runtime.judge.judge import own_judge
from xlsim_st.segment import Segment, Text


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
    assert "False pairs caught" in out
    assert "Leaving out 1 pair with an empty" in err
    assert "judges by its vectors alone" in err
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


def test_a_blank_label_is_refused_before_any_work(train, tmp_path):
    rows = [(*pair, "" if at == 20 else "yes" if at % 7 else "no") for at, pair in enumerate(PAIRS)]
    status, _, err = train([("zh", "ug", "correct"), *rows])
    assert status == 2
    assert "row 22" in err and "--labels 3" in err
    assert not list(tmp_path.glob("out*"))


def test_only_true_pairs_count_towards_the_fewest(train):
    status, _, err = train(
        [("zh", "ug", "label"), *((*pair, str(at % 2)) for at, pair in enumerate(PAIRS[:60]))]
    )
    assert status == 2
    assert "pairs.csv: expected at least 50 different true pairs, got 30" in err


@pytest.fixture
def changed(train, tmp_path):
    """The model as another trainer leaves it."""
    model = load(train.model, "cpu")
    model.transformers_model.embeddings.word_embeddings.weight.data += 0.01
    model.save(str(tmp_path / "my model"))
    return tmp_path / "my model"


@pytest.mark.parametrize("state", ["were fitted on other weights", "are missing"])
def test_the_command_that_a_refusal_names_brings_the_verdicts_back(train, changed, tmp_path, capsys, state):
    if state == "are missing":
        config = json.loads((changed / "config.json").read_bytes())
        del config["xlsim"]
        (changed / "config.json").write_text(json.dumps(config))
    write_pairs(table := tmp_path / "given.tsv", [{"zh": zh, "ug": ug} for zh, ug in PAIRS], ["zh", "ug"])
    assert main(["compare", *PAIRS[0], "--model", str(changed)]) == 2
    assert state in (err := capsys.readouterr().err)
    names = {"PAIRS": str(table), "DIR": str(tmp_path / "out")}
    assert main([names.get(word, word) for word in shlex.split(err.split("`")[1])[1:]]) == 0
    assert "Measured on 100 pairs, and trained on none" in capsys.readouterr().out
    refitted = open_encoder(tmp_path / "out")
    assert refitted.calibration.fingerprint == open_encoder(changed).fingerprint
    assert refitted.calibration.match not in (CALIBRATION.match, Calibration().match)
    assert main(["compare", *PAIRS[0], "--model", names["DIR"]]) == 0


def test_stale_thresholds_are_never_passed_off_as_fresh(train, changed, tmp_path):
    uneditable = [(re.sub(r"有\d+个", "的", zh), re.sub(r" \d+| بار", "", ug)) for zh, ug in PAIRS]
    status, _, err = train(uneditable, options=["--model", str(changed), "--epochs", "0"])
    assert status == 2
    assert "too few to fit the thresholds on" in err
    status, _, err = train(uneditable, options=["--model", str(changed), "--epochs", "0.2"])
    assert status == 0
    assert "gives no verdicts until" in err
    with pytest.raises(InputError, match="no verdicts"):
        _ = open_encoder(tmp_path / "out").calibration
    assert "the old ones stay" in train(uneditable, "fresh", ["--epochs", "0.2"])[2]
    assert open_encoder(tmp_path / "fresh").calibration.match == CALIBRATION.match


def test_another_architecture_gets_thresholds_but_no_training(train, tmp_path):
    folder = tiny_backbone(tmp_path / "other")
    size = AutoConfig.from_pretrained(folder).vocab_size
    AutoModel.from_config(
        DistilBertConfig(vocab_size=size, dim=24, n_layers=1, hidden_dim=24)
    ).save_pretrained(folder)
    status, _, err = train(PAIRS, options=["--model", str(folder)])
    assert status == 2
    assert "layers are not BERT's" in err
    assert train(PAIRS, options=["--model", str(folder), "--epochs", "0"])[0] == 0
    assert main(["compare", *PAIRS[0], "--model", str(tmp_path / "out")]) == 0


@pytest.mark.filterwarnings("error:.* has no judge")
def test_the_judge_is_refitted_and_works_on_both_backends_and_in_exports(train, tmp_path):
    tiny_judge(open_encoder(train.model).fingerprint, bias=3).save(tmp_path / "base.judge.safetensors")
    old = own_judge(open_encoder(train.model))
    wrong = [(zh, ug, "0") for (zh, _), (_, ug) in zip(PAIRS[:10], PAIRS[1:], strict=False)]
    status, _, err = train([("zh", "ug", "label"), *((*pair, "1") for pair in PAIRS), *wrong])
    assert status == 0
    assert "100 true, 10 false" in err and "no judge" not in err
    out = tmp_path / "out"
    new = own_judge(open_encoder(out))
    assert new.fingerprint != old.fingerprint
    moved = {name for name, x in old.weights.items() if not np.array_equal(x, new.weights[name])}
    assert "verdict" in moved and len(moved) > 10
    assert not any(name.startswith("space.") for name in moved)

    def risks(model, backend=None):
        pairs = [Pair.of(Segment(Text(zh), Text(ug))) for zh, ug, *_ in (*PAIRS[:3], *wrong[:3])]
        return [each.risk for each in Meaning(open_encoder(model, backend=backend)).opinions(pairs)]

    expected = risks(out, "torch")
    assert risks(out, "onnx") == pytest.approx(expected, abs=0.02)
    for form in "stock", "plugin", "onnx":
        assert main(["export", str(tmp_path / form), "--model", str(out), "--format", form]) == 0
        assert risks(tmp_path / form) == pytest.approx(expected, abs=0.02)


def test_it_never_writes_over_a_folder(train, tmp_path):
    status, _, err = train(PAIRS, "backbone")
    assert status == 2
    assert "already exists" in err
