"""Trainer checkpoints that hold no pickle and that a kill cannot leave half valid."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from sentence_transformers import SentenceTransformerTrainer

from xlsim_st.errors import InputError

FORMAT = 1
_OPTIMIZER = "optimizer.safetensors"


def last_checkpoint(folder: Path) -> Path | None:
    """The newest checkpoint that was written to its end. The trainer's state is written last."""
    for path in sorted(folder.glob("checkpoint-*[0-9]"), key=lambda p: -int(p.name.rpartition("-")[2])):
        try:
            json.loads((path / "trainer_state.json").read_bytes())
        except (OSError, ValueError):
            continue
        return path
    return None


def _read(path: Path) -> tuple[dict[str, torch.Tensor], dict[str, str]]:
    with safe_open(path, "pt") as file:
        return {name: file.get_tensor(name) for name in file.keys()}, file.metadata() or {}  # noqa: SIM118


class CheckpointingTrainer(SentenceTransformerTrainer):
    """The stock trainer, with the optimizer's and the generators' state in safetensors."""

    def train(self, resume_from_checkpoint: str | bool | None = None, **kwargs: Any) -> Any:
        """With `resume_from_checkpoint=True`, go on from the last whole checkpoint, if there is one."""
        if resume_from_checkpoint is True:
            found = last_checkpoint(Path(self.args.output_dir))
            resume_from_checkpoint = str(found) if found else None
        return super().train(resume_from_checkpoint=resume_from_checkpoint, **kwargs)

    def _save(self, output_dir: str | None = None, state_dict: Any = None) -> None:
        super()._save(output_dir, state_dict)
        Path(output_dir or self.args.output_dir, "training_args.bin").unlink(missing_ok=True)

    def _save_optimizer_and_scheduler(self, output_dir: str) -> None:
        if not self.args.should_save:
            return
        state = self.optimizer.state_dict()
        tensors = {
            f"{index}/{name}": torch.as_tensor(value).contiguous()
            for index, values in state["state"].items()
            for name, value in values.items()
            if value is not None
        }
        settings = {
            "format": FORMAT,
            "groups": state["param_groups"],
            "schedule": self.lr_scheduler.state_dict(),
        }
        save_file(tensors, Path(output_dir, _OPTIMIZER), {"settings": json.dumps(settings)})

    def _load_optimizer_and_scheduler(self, checkpoint: str | None) -> None:
        if checkpoint is None:
            return
        if not Path(checkpoint, _OPTIMIZER).exists():
            raise InputError(f"{checkpoint} has no {_OPTIMIZER}: it is not a checkpoint of this trainer")
        tensors, metadata = _read(Path(checkpoint, _OPTIMIZER))
        settings = json.loads(metadata["settings"])
        if settings["format"] != FORMAT:
            raise InputError(
                f"{checkpoint}: expected format {FORMAT}, got {settings['format']}; upgrade xlsim-st"
            )
        state: dict[int, dict[str, torch.Tensor]] = {}
        for key, value in tensors.items():
            index, name = key.split("/")
            state.setdefault(int(index), {})[name] = value
        self.optimizer.load_state_dict({"state": state, "param_groups": settings["groups"]})
        self.lr_scheduler.load_state_dict(settings["schedule"])

    def _rng_file(self, folder: str) -> Path:
        return Path(folder, f"random-{self.args.process_index}.safetensors")

    def _save_rng_state(self, output_dir: str) -> None:
        states = {"cpu": torch.get_rng_state()}
        if self.args.device.type == "cuda":
            states["cuda"] = torch.cuda.get_rng_state()
        Path(output_dir).mkdir(parents=True, exist_ok=True)
        save_file(states, self._rng_file(output_dir))
        self.accelerator.wait_for_everyone()

    def _load_rng_state(self, checkpoint: str | None) -> None:
        if checkpoint is not None and self._rng_file(checkpoint).exists():
            states, _ = _read(self._rng_file(checkpoint))
            torch.set_rng_state(states["cpu"])
            if "cuda" in states and self.args.device.type == "cuda":
                torch.cuda.set_rng_state(states["cuda"])

    def _save_scaler(self, output_dir: str) -> None:
        if self.accelerator.scaler is not None and self.args.should_save:
            Path(output_dir, "scaler.json").write_text(json.dumps(self.accelerator.scaler.state_dict()))

    def _load_scaler(self, checkpoint: str | None) -> None:
        if checkpoint and self.accelerator.scaler is not None and Path(checkpoint, "scaler.json").exists():
            self.accelerator.scaler.load_state_dict(json.loads(Path(checkpoint, "scaler.json").read_bytes()))
