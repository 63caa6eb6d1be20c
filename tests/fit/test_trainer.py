import gc
import os
import pickle
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from datasets import Dataset
from safetensors.torch import load_file
from sentence_transformers import SentenceTransformer
from sentence_transformers.base.evaluation import BaseEvaluator

from tests.fit import toy
from tests.fit.toy import PAIRS, SGD, make_loss, make_trainer, weights
from training.tiny import tiny_backbone
from xlsim_st import FusionSoftmaxLoss
from xlsim_st.errors import InputError

EVERY_STEP = {"eval_strategy": "steps", "save_strategy": "steps", "eval_steps": 1, "save_steps": 1}


@pytest.fixture(scope="module")
def backbone(tmp_path_factory):
    gc.freeze()  # every run collects garbage, which is most of its time with the libraries loaded
    yield str(tiny_backbone(tmp_path_factory.mktemp("backbone"), layers=2))
    gc.unfreeze()


def loss_on_pairs(loss):
    return loss([loss.model.preprocess(PAIRS[side]) for side in ("zh", "ug")], torch.tensor(PAIRS["label"]))


def by_formula(backbone, rates, clip=None):
    """θ ← θ - rate × h(θ) for each rate, where a rate may be a function of the loss."""
    loss = make_loss(backbone)
    for rate in rates:
        loss.zero_grad()
        (value := loss_on_pairs(loss)).backward()
        moved = [p for p in loss.parameters() if p.grad is not None]
        scale = clip / torch.cat([p.grad.flatten() for p in moved]).norm() if clip else 1
        step = rate(value) if callable(rate) else rate
        for parameter in moved:
            parameter.data -= step * scale * parameter.grad
    return weights(loss.model)


def trained(backbone, folder, settings, **options):
    loss = make_loss(backbone)
    make_trainer(loss, folder, SGD | settings, **options).train()
    return weights(loss.model)


def assert_same(found, expected):
    torch.testing.assert_close(found, expected, atol=2e-6, rtol=0)


@pytest.mark.parametrize(("head", "width"), [("uv", 64), ("uv_diff", 96), ("diff", 32)])
def test_the_loss_is_the_cross_entropy_of_the_chosen_head(backbone, head, width):
    loss = make_loss(backbone, head=head)
    u, v = (loss.model.encode(PAIRS[side], convert_to_tensor=True) for side in ("zh", "ug"))
    fused = torch.cat([u, v, (u - v).abs()], 1)
    chances = loss.head.classifier(fused[:, 64:] if head == "diff" else fused[:, :width]).softmax(1)
    assert_same(loss_on_pairs(loss), -chances[range(8), PAIRS["label"]].log().mean())


def test_a_model_keeps_its_one_classifier(backbone):
    loss = make_loss(backbone)
    assert FusionSoftmaxLoss(loss.model).head is loss.head
    with pytest.raises(ValueError, match="expected head='uv_diff'"):
        FusionSoftmaxLoss(loss.model, "diff")


@pytest.mark.parametrize("labels", [[0.9] * 8, [2] * 8, [-100] * 8, None])
def test_labels_other_than_0_and_1_are_refused(backbone, labels):
    loss = make_loss(backbone)
    with pytest.raises(ValueError, match="label"):
        loss([loss.model.preprocess(PAIRS[side]) for side in ("zh", "ug")], labels and torch.tensor(labels))


@pytest.mark.parametrize(
    ("options", "settings", "rates"),
    [
        ({}, {}, [0.1] * 4),
        ({"flood_level": 0.0}, {}, [0.1] * 4),
        ({"flood_level": 50.0}, {"learning_rate": 0.01}, [-0.01] * 4),
        ({"ascent_rate": 0.03}, {}, [0.1, -0.03, 0.1, -0.03]),
        ({"ascent_rate": 0.04}, {"lr_scheduler_type": "linear"}, [0.1, -0.03, 0.05, -0.01]),
        (
            {"ascent_rate": 0.03},
            {"per_device_train_batch_size": 4, "gradient_accumulation_steps": 2},
            [0.1, -0.03],
        ),
    ],
)
def test_updates_follow_the_formulas(backbone, tmp_path, options, settings, rates):
    found = trained(backbone, tmp_path, settings | {"max_steps": len(rates)}, **options)
    assert_same(found, by_formula(backbone, rates))


def test_flooding_turns_round_at_the_flood_level(backbone, tmp_path):
    level, signs = loss_on_pairs(make_loss(backbone)).item() - 1e-5, []

    def rate(value):
        signs.append(1 if value > level else -1)
        return 0.01 * signs[-1]

    found = trained(backbone, tmp_path, {"max_steps": 4, "learning_rate": 0.01}, flood_level=level)
    assert_same(found, by_formula(backbone, [rate] * 4))
    assert signs[:2] == [1, -1]


def test_backstitch_leaves_the_moments_of_adamw_alone(backbone, tmp_path):
    loss = make_loss(backbone)
    optimizer = torch.optim.AdamW(loss.parameters(), weight_decay=0, eps=1e-4)
    for rate in (0.01, -0.004, 0.01):
        optimizer.zero_grad()
        loss_on_pairs(loss).backward()
        optimizer.param_groups[0]["lr"] = rate
        optimizer.step()
    settings = {"optim": "adamw_torch", "learning_rate": 0.01, "adam_epsilon": 1e-4, "max_steps": 3}
    found = trained(backbone, tmp_path, settings, ascent_rate=0.004)
    torch.testing.assert_close(found, weights(loss.model), atol=5e-5, rtol=0)


def test_the_classifier_is_clipped_with_the_rest(backbone, tmp_path):
    found = trained(backbone, tmp_path, {"max_steps": 1, "max_grad_norm": 0.01, "learning_rate": 1})
    assert_same(found, by_formula(backbone, [1], clip=0.01))


def test_the_validation_loss_is_not_flooded(backbone, tmp_path):
    loss = make_loss(backbone)
    trainer = make_trainer(loss, tmp_path, {}, eval_dataset=Dataset.from_dict(PAIRS), flood_level=5)
    assert trainer.evaluate()["eval_loss"] == pytest.approx(loss_on_pairs(loss).item(), abs=1e-5)


@pytest.mark.parametrize(
    "options", [{"flood_level": -1}, {"ascent_rate": 0.1}, {"flood_level": 0.1, "ascent_rate": 0.01}]
)
def test_bad_regularisers_are_refused(backbone, tmp_path, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        make_trainer(make_loss(backbone), tmp_path, SGD, **options)


class SecondStepIsBest(BaseEvaluator):
    def __call__(self, model, output_path=None, epoch=-1, steps=-1):
        self.primary_metric = "quality"
        return {"quality": -abs(steps - 2)}


@pytest.mark.parametrize("evaluator", [SecondStepIsBest(), [SecondStepIsBest()]])
def test_training_ends_on_the_best_checkpoint(backbone, tmp_path, evaluator):
    found = trained(
        backbone, tmp_path, EVERY_STEP | {"max_steps": 4, "save_total_limit": 1}, evaluator=evaluator
    )
    assert_same(found, by_formula(backbone, [0.1] * 2))
    assert_same(weights(SentenceTransformer(str(tmp_path / "checkpoint-2"), trust_remote_code=True)), found)


def test_without_an_evaluator_the_lowest_validation_loss_wins(backbone, tmp_path):
    settings = EVERY_STEP | {"max_steps": 3, "learning_rate": 0.01}
    found = trained(backbone, tmp_path, settings, eval_dataset=Dataset.from_dict(PAIRS), flood_level=50)
    assert_same(found, by_formula(backbone, [-0.01]))


def test_the_best_checkpoint_from_before_a_resume_still_wins(backbone, tmp_path):
    trained(backbone, tmp_path, EVERY_STEP | {"max_steps": 3}, evaluator=SecondStepIsBest())
    loss = make_loss(backbone, seed=1)
    make_trainer(loss, tmp_path, SGD | EVERY_STEP | {"max_steps": 4}, evaluator=SecondStepIsBest()).train(
        True
    )
    assert_same(weights(loss.model), by_formula(backbone, [0.1] * 2))


@pytest.mark.parametrize("options", [{"flood_level": 0.69}, {"ascent_rate": 0.004}])
def test_a_resumed_run_equals_an_unbroken_one_and_reads_no_pickle(backbone, tmp_path, monkeypatch, options):
    settings = {"learning_rate": 0.01, "max_steps": 6, "per_device_train_batch_size": 2}
    settings |= {"save_strategy": "steps", "save_steps": 3}
    whole, resumed = make_loss(backbone, dropout=0.1), make_loss(backbone, dropout=0.1, seed=1)
    make_trainer(whole, tmp_path, settings, **options).train(resume_from_checkpoint=True)
    (tmp_path / "checkpoint-6" / "trainer_state.json").write_text('{"global_st')
    monkeypatch.delattr(torch, "load")
    monkeypatch.delattr(pickle, "load")
    make_trainer(resumed, tmp_path, settings, **options).train(resume_from_checkpoint=True)
    assert_same(weights(resumed.model), weights(whole.model))
    assert {path.suffix for path in tmp_path.rglob("*.*")} == {".json", ".safetensors", ".md"}


def test_a_checkpoint_of_another_trainer_is_refused(backbone, tmp_path):
    trained(backbone, tmp_path, {"max_steps": 1, "save_strategy": "steps"})
    (tmp_path / "checkpoint-1" / "optimizer.safetensors").rename(tmp_path / "checkpoint-1" / "optimizer.pt")
    with pytest.raises(InputError, match="not a checkpoint of this trainer"):
        make_trainer(make_loss(backbone), tmp_path, {"max_steps": 2}).train(resume_from_checkpoint=True)


@pytest.mark.skipif(sys.platform != "linux", reason="names the loopback interface of Linux")
def test_two_ranks_under_torchrun_end_where_one_process_does(backbone, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
    command += [f"--master-port={port}", toy.__file__, backbone, str(tmp_path)]
    environment = {"GLOO_SOCKET_IFNAME": "lo", "PYTHONPATH": str(Path(__file__).parents[2])}
    environment["HF_HUB_OFFLINE"] = "1"
    subprocess.run(command, check=True, env=os.environ | environment, timeout=600)
    for name, expected in toy.distributed_runs(backbone, tmp_path / "alone", ranks=1):
        for rank in (0, 1):
            assert_same(load_file(tmp_path / f"{name}-{rank}.safetensors"), expected)
