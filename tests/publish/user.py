"""Somebody else's project, in which xlsim_st cannot be imported. Writes what it finds to found.json."""

import json
import sys
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__":
    from datasets import load_dataset
    from huggingface_hub import constants
    from sentence_transformers import (
        SentenceTransformer,
        SentenceTransformerTrainer,
        SentenceTransformerTrainingArguments,
    )
    from sentence_transformers.sentence_transformer.losses import MultipleNegativesRankingLoss

    assert find_spec("xlsim_st") is None
    sentences, token = json.loads(sys.argv[1]), sys.argv[2]
    found = {}

    def use(key, name, **options):
        model = SentenceTransformer(name, device="cpu", **options)
        found[key] = model.encode(sentences).tolist()
        return model

    base = use("base", "acme/xlsim-zh-ug")
    use("small", "acme/xlsim-zh-ug-small")
    use("features", "acme/xlsim-zh-ug-features", trust_remote_code=True).save("saved")
    use("features saved", "saved", trust_remote_code=True)
    found["processes"] = base.encode(sentences, device=["cpu", "cpu"], chunk_size=1).tolist()

    data = {
        config: load_dataset("acme/xlsim-zh-ug-pairs", config) for config in ("parallel", "pairs", "paper")
    }
    found["columns"] = {config: splits.column_names for config, splits in data.items()}
    for card in json.loads(Path("cards.json").read_bytes()):
        exec(card.split("```python\n")[1].split("```")[0], {})

    SentenceTransformerTrainer(
        base,
        SentenceTransformerTrainingArguments("run", max_steps=2, learning_rate=1e-2, use_cpu=True),
        train_dataset=data["parallel"]["train"].select_columns(["zh", "ug"]),
        loss=MultipleNegativesRankingLoss(base),
    ).train()
    found["tuned"] = base.encode(sentences).tolist()
    base.push_to_hub("acme/tuned", token=token)
    use("tuned pushed", "acme/tuned")

    constants.HF_HUB_OFFLINE = True
    use("offline", "acme/xlsim-zh-ug")
    Path("found.json").write_text(json.dumps(found))
