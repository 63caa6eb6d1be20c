import json
import re
from pathlib import Path

import numpy as np
import pandas

from tests.fit.toy import PAIRS
from training.prefix import RESULTS
from training.tiny import tiny_backbone

PAGE = (Path(__file__).parents[2] / "docs" / "plugin.md").read_text(encoding="utf-8")


def test_the_documented_recipe_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("train", "validation"):
        pandas.DataFrame(PAIRS).to_csv(f"{name}.csv", index=False)
    code = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
    code = code.replace("FacebookAI/xlm-roberta-base", tiny_backbone(tmp_path / "tiny").as_posix())
    exec(code.replace("epochs=10", "epochs=2"), names := {})
    vectors = names["loaded"].encode(PAIRS["zh"] + PAIRS["ug"])
    np.testing.assert_array_equal(vectors, names["model"].encode(PAIRS["zh"] + PAIRS["ug"]))
    np.testing.assert_allclose(vectors.mean(0), 0, atol=1e-2)


def test_the_documented_agreement_is_the_recorded_one():
    found = json.loads(RESULTS.read_text())["test"]
    for name in ("length", "sentiment", "prefix"):
        assert f"{found[name]['agreement']:.0%} ({found[name]['chance']:.0%})" in PAGE
