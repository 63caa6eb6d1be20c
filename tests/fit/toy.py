"""A small labelled problem and a trainer for it. Run as a script, it is one rank of a `torchrun` job."""

import os
import sys

import torch
from datasets import Dataset
from safetensors.torch import save_file
from sentence_transformers import SentenceTransformer, SentenceTransformerTrainingArguments
from sentence_transformers.base.modules import Transformer

from xlsim_st import FloodingTrainer, FusionSoftmaxLoss, PenultimateMeanPooling

PAIRS = {
    "zh": ["我喝水", "我喝水", "猫来了", "猫来了", "书很好", "书很好", "门开了", "门开了"],
    "ug": [
        "سۇ ئىچتىم",
        "سۇ ئىچمىدىم",
        "مۈشۈك كەلدى",
        "ئىت كەتتى",
        "ياخشى كىتاب",
        "ناچار",
        "ئېچىلدى",
        "يېپىلدى",
    ],
    "label": [1, 0, 1, 0, 1, 0, 1, 0],
}
SGD = {"optim": "sgd", "learning_rate": 0.1, "lr_scheduler_type": "constant", "max_grad_norm": 0}


def make_loss(backbone, dropout=0.0, seed=0, head="uv_diff"):
    config = {"hidden_dropout_prob": dropout, "attention_probs_dropout_prob": dropout}
    model = SentenceTransformer(
        modules=[Transformer(backbone, config_kwargs=config), PenultimateMeanPooling(32)], device="cpu"
    )
    torch.manual_seed(seed)
    return FusionSoftmaxLoss(model, head)


def make_trainer(loss, folder, settings, **options):
    defaults = {"per_device_train_batch_size": 8, "save_strategy": "no", "report_to": [], "use_cpu": True}
    args = SentenceTransformerTrainingArguments(str(folder), disable_tqdm=True, **defaults | settings)
    return FloodingTrainer(loss.model, args, Dataset.from_dict(PAIRS), loss=loss, **options)


def weights(model):
    return {name: value.detach().clone() for name, value in model.named_parameters()}


def distributed_runs(backbone, folder, ranks, seed=0):
    """Final weights by regulariser. The flood level is so near the loss that the ranks fall either side."""
    runs = {"plain": {}, "backstitch": {"ascent_rate": 0.03}, "flooding": {"flood_level": 0.69}}
    for name, options in runs.items():
        loss = make_loss(backbone, seed=seed)
        model = loss.model
        settings = SGD | {"max_steps": 4, "max_grad_norm": 1.0, "per_device_train_batch_size": 8 // ranks}
        settings |= {"save_strategy": "steps", "save_steps": 2, "ddp_backend": "gloo" if ranks > 1 else None}
        make_trainer(loss, f"{folder}/{name}", settings, **options).train()
        yield name, weights(model)


if __name__ == "__main__":
    rank = int(os.environ["RANK"])
    for name, found in distributed_runs(*sys.argv[1:], ranks=2, seed=rank):
        save_file(found, f"{sys.argv[2]}/{name}-{rank}.safetensors")
    torch.distributed.destroy_process_group()
