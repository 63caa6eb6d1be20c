"""The whole of `xlsim train`: a model's vectors, thresholds and judge, fitted to a user's pairs."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from xlsim_st.atomic import require_vacant, staged
from xlsim_st.errors import InputError
from xlsim_st.fit import examples as data
from xlsim_st.fit.given import Example
from xlsim_st.fit.judge.refit import matches, refit
from xlsim_st.fit.measure import FEWEST_FALSE, Figures, measure
from xlsim_st.models import judge_file
from xlsim_st.models.export import write_folder
from xlsim_st.models.fingerprint import store_calibration
from xlsim_st.models.judge_file import JudgeFile
from xlsim_st.models.loading import quiet_weights
from xlsim_st.runtime.encoder import refit_command
from xlsim_st.runtime.judge.judge import own_judge
from xlsim_st.runtime.torch_encoder import TorchEncoder

_TOO_FEW = f"give fewer than {FEWEST_FALSE} false or edited ones, too few to fit the thresholds on"


class Outcome(NamedTuple):
    before: Figures
    after: Figures
    trained: int
    held: int
    notes: list[str]


def readable(encoder: TorchEncoder, examples: Sequence[Example]) -> list[Example]:
    """Those that the model reads to their end."""
    lengths = encoder.token_counts([text for example in examples for text in example[:2]])
    return [x for at, x in enumerate(examples) if max(lengths[2 * at : 2 * at + 2]) <= encoder.max_tokens]


def _require_bert(encoder: TorchEncoder) -> None:
    try:
        encoder.model.transformers_model.get_submodule("encoder.layer.0.attention.self.query")
    except AttributeError as error:
        raise InputError(
            f"cannot train {encoder.name}, whose layers are not BERT's; --epochs 0 can fit its thresholds"
        ) from error


def _write(encoder: TorchEncoder, judge: JudgeFile | None, out: Path) -> None:
    require_vacant(out)
    with staged(out) as draft, quiet_weights():
        if judge:
            encoder.model.xlsim_judge = draft.with_name(f"{draft.name}.{judge_file.NAME}")
            judge.save(encoder.model.xlsim_judge)
        write_folder(encoder.model, draft)


def adapt(
    encoder: TorchEncoder,
    training: Sequence[Example],
    held: Sequence[Example],
    out: Path,
    epochs: float,
    seed: int,
) -> Outcome | None:
    """Fit the encoder's model in place and write it to `out`. Without `training`, only thresholds move.

    Of several processes, the first writes and the others return None.
    """
    if training:
        _require_bert(encoder)
    model, start, judge = encoder.model, encoder.stored_calibration, own_judge(encoder)
    was_fresh, tested = start.fingerprint == encoder.fingerprint, data.with_edits(held)
    before, fitted = measure(model, held, start)
    after, notes = before, []
    if not (training or fitted or was_fresh):
        raise InputError(f"these pairs {_TOO_FEW}: add more pairs, or some that are labelled 0")
    if judge:
        before = before.with_verdicts(tested, matches(judge, encoder, tested))
    checkpoints = out.with_name(f"{out.name}.xlsim-checkpoints")
    if training:
        from accelerate import PartialState

        from xlsim_st.fit.finetune import finetune

        finetune(model, data.lessons(training, held), checkpoints, epochs, seed)
        if not PartialState().is_main_process:
            return None
        after, fitted = measure(model, held, start)
    if fitted or was_fresh:
        store_calibration(model, fitted or start)
    if not fitted:
        remedy = f"the model gives no verdicts until `{refit_command(str(out))}` has read more pairs"
        notes += [f"The held-out pairs {_TOO_FEW}, so {'the old ones stay' if was_fresh else remedy}"]
    tuned = TorchEncoder(model, encoder.name)
    if judge:
        judge = refit(replace(judge, fingerprint=tuned.fingerprint), tuned, training, held, seed)
        after = after.with_verdicts(tested, matches(judge, tuned, tested))
    else:
        notes += [
            f"{encoder.name} has no judge for its weights, so the new model judges by its vectors alone"
        ]
    _write(tuned, judge, out)
    if training:
        shutil.rmtree(checkpoints)
    return Outcome(before, after, len(training), len(held), notes)
