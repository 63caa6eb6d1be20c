"""Runs the quality measures model by model, recording each group of them as soon as it is done."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

from training.benchmark import quality
from training.benchmark.remembering import Remembering
from training.benchmark.sets import Sets
from xlsim_st.runtime.encoders import open_encoder

PEER = "sentence-transformers/LaBSE"
#: Each group of measures, and a figure that shows it to be recorded.
GROUPS = {
    "meaning": "written_cosine",
    "search": "strings_top1",
    "faq": "faq_across",
    "scripts": "script_arabic",
    "usts": "usts",
    "jobs": "align_f1",
}


class Contender(NamedTuple):
    model: str
    backend: str
    groups: tuple[str, ...] = tuple(GROUPS)


#: Each of ours runs as it does by default on a CPU. The last two show what int8 costs.
CONTENDERS = {
    "base": Contender("base", "onnx"),
    "small": Contender("small", "onnx"),
    "LaBSE": Contender(PEER, "torch"),
    "features": Contender("features", "torch"),
    "base, torch": Contender("base", "torch", ("meaning", "search")),
    "small, torch": Contender("small", "torch", ("meaning", "search")),
}


def _stages(
    contender: Contender, known: Mapping[str, Any], sets: Sets, again: Collection[str]
) -> Iterator[Any]:
    """The contender's record, after each group that it lacked or that is asked for again."""
    encoder = Remembering(open_encoder(contender.model, backend=contender.backend, progress=True))
    ours = contender.model != PEER
    record = dict(known) if known.get("fingerprint") == encoder.fingerprint else {"measures": {}}
    thresholds = asdict(encoder.calibration).items() if ours else ()
    record["fingerprint"] = encoder.fingerprint
    record["calibration"] = {key: value for key, value in thresholds if isinstance(value, float)}
    groups: dict[str, Callable[..., dict[str, quality.Figure]]] = {
        "meaning": quality.meaning,
        "search": quality.search,
        "faq": quality.faq,
        "scripts": partial(quality.scripts, ours=ours),
        "usts": quality.usts,
        "jobs": partial(quality.jobs, ours=ours),
    }
    for group in contender.groups:
        if group in again or GROUPS[group] not in record["measures"]:
            record["measures"] = record["measures"] | groups[group](encoder, sets)
            if group == "meaning":
                record["distributions"] = quality.distributions(encoder, sets)
            yield group, record
    yield "done", record


def measure(
    contenders: Mapping[str, Contender],
    sets: Sets,
    recorded: Mapping[str, Any],
    save: Callable[[dict[str, Any]], None],
    again: Collection[str] = (),
) -> dict[str, Any]:
    """`recorded` is an earlier run. Its figures are kept where they are of the same weights."""
    models = dict(recorded.get("models", {}))
    run = {"split": "test", "titles": quality.TITLES, "models": models}
    for name, contender in contenders.items():
        for stage, record in _stages(contender, models.get(name, {}), sets, again):
            models[name] = record
            save(run)
            print(f"{name}: {stage}", flush=True)
    return run
