"""The discrete-prompt grammar probe: a Chinese question, answered through the masked-language head."""

from collections.abc import Sequence
from typing import Any

import torch
from sentence_transformers.util import batch_to_device
from transformers import AutoModelForMaskedLM

from training.paper.cells import Result
from training.paper.data import Row, Splits
from training.paper.epochs import in_batches, train_plainly
from training.paper.readings import HELD_OUT, digits, truth
from training.paper.scales import Scale
from xlsim_st.errors import InputError

PROMPT = "下面这句话有语法错误吗？{mask}。{sentence}"
ANSWERS = ("否", "是")
_BATCH = 4  # the paper's at every scale: so few sentences in larger batches give too few steps


def answer_head(backbone: str, tokenizer: Any) -> torch.nn.Module:
    """The backbone's masked-language head, frozen and cut down to the two answers."""
    model = AutoModelForMaskedLM.from_pretrained(backbone, token=False)
    rows = [tokenizer.encode(answer, add_special_tokens=False)[-1] for answer in ANSWERS]
    if tokenizer.unk_token_id in rows:
        raise InputError(f"{backbone} has no tokens for {' and '.join(ANSWERS)}")
    whole = model.get_output_embeddings()
    cut = torch.nn.Linear(whole.in_features, 2)
    cut.load_state_dict({"weight": whole.weight[rows], "bias": whole.bias[rows]})
    model.set_output_embeddings(cut)
    return next(child for child in model.children() if child is not model.base_model).requires_grad_(False)


def run_probe(scale: Scale, model: Any, head: torch.nn.Module, splits: Splits) -> Result:
    """Train `model`, whose token vectors are those of its last layer, to fill in the prompt."""
    tokenizer = model.tokenizer
    head.to(model.device)

    def classify(rows: Sequence[Row]) -> torch.Tensor:
        prompts = [PROMPT.format(mask=tokenizer.mask_token, sentence=row.ug) for row in rows]
        features = batch_to_device(model.preprocess(prompts), model.device)
        blanks = (features["input_ids"] == tokenizer.mask_token_id).int().argmax(1)
        return head(model[0](features)["token_embeddings"][range(len(rows)), blanks])

    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    rate = scale.learning_rate * (_BATCH / scale.batch_size) ** 0.5
    optimizer = torch.optim.AdamW(trained, rate, weight_decay=scale.weight_decay, fused=True)
    curves = train_plainly(model, classify, splits, optimizer, scale.epochs, _BATCH, scale.grouped_batches)
    with torch.no_grad():
        answers = {split: digits(in_batches(classify)(splits[split]).argmax(1)) for split in HELD_OUT}
    return {"truth": truth(splits), "readings": {"head": answers}, "curves": curves}
