"""Training that was stopped under version 0.1.0 goes on from where it was."""

from pathlib import Path
from shutil import copytree

import torch
from safetensors.torch import load_file

from tests.fit.pairs import PAIRS
from tests.fit.toy import make_loss, make_trainer, weights
from xlsim_st.cli import main
from xlsim_st.fit.adapter_trainer import AdapterTrainer

FIXTURES = Path(__file__).parents[1] / "fixtures"
CHECKPOINTS, MODEL = FIXTURES / "release-checkpoints", FIXTURES / "release-model"


def test_the_command_takes_up_the_step_the_weights_and_the_optimizer(tmp_path, monkeypatch):
    copytree(CHECKPOINTS / "train", tmp_path / "out.xlsim-checkpoints")
    (table := tmp_path / "pairs.csv").write_text("\n".join(map(",".join, PAIRS)), encoding="utf-8")
    stopped = []

    def stop(trainer, *_):
        stopped.append(trainer)
        raise KeyboardInterrupt

    monkeypatch.setattr(AdapterTrainer, "training_step", stop)
    assert main(["train", str(table), "--out", str(tmp_path / "out"), "--model", str(MODEL / "stock")]) == 130
    (trainer,), (stored,) = stopped, CHECKPOINTS.glob("train/*/checkpoint-10")
    assert trainer.state.global_step == trainer.lr_scheduler.state_dict()["last_epoch"] == 10
    trained = {name: x for name, x in trainer.model.named_parameters() if x.requires_grad}
    torch.testing.assert_close(trained, load_file(stored / "trained.safetensors"), atol=0, rtol=0)
    state = trainer.optimizer.state_dict()["state"]
    moments = {f"{at}/{name}": x for at, each in state.items() for name, x in each.items()}
    torch.testing.assert_close(moments, load_file(stored / "optimizer.safetensors"), atol=0, rtol=0)


def test_the_trainer_ends_where_the_release_did(tmp_path):
    loss = make_loss(str(MODEL / "backbone"), seed=1)
    loss.model[0].requires_grad_(False)
    loss.model.transformers_model.encoder.layer[0].output.requires_grad_(True)
    settings = {"learning_rate": 0.01, "max_steps": 4, "per_device_train_batch_size": 2}
    folder = copytree(CHECKPOINTS / "flooding", tmp_path / "run")
    make_trainer(loss, folder, settings, flood_level=0.69).train(resume_from_checkpoint=True)
    expected, found = load_file(folder / "final.safetensors"), weights(loss.model)
    torch.testing.assert_close({name: found[name] for name in expected}, expected, atol=1e-4, rtol=0)
