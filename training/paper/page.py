"""Writes a study's summary as a Markdown page."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from jinja2 import StrictUndefined, Template

from training.paper.cells import Result
from training.paper.claims import CLAIMS, WORTHWHILE
from training.paper.plots import draw_plots
from training.paper.probe import ANSWERS, PROMPT
from training.paper.readings import STRONGEST
from training.paper.samples import SAMPLES
from training.paper.scales import SCALES, Scale
from training.paper.tables import CELLS, SAMPLE_COLUMNS, TABLES
from xlsim_st.atomic import staged

_MISSING = "not run"


def _markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(str(c).replace("|", r"\|") for c in line) + " |" for line in lines)


def _bounded(figure: Sequence[float] | None, sign: str = "") -> str:
    return f"{figure[0]:{sign}.1f} ({figure[1]:{sign}.1f} to {figure[2]:{sign}.1f})" if figure else _MISSING


def _table(name: str, summary: Result) -> str:
    table, figures = TABLES[name], summary["tables"][name]
    columns = table.columns if any(figures) else []
    header: list[str] = [*table.labels, "Paper", *([column.title for column in columns] or ["Ours"])]
    rows: list[list[str]] = [
        [*line.labels, str(line.reported or ""), *map(_bounded, found or [None] * max(len(columns), 1))]
        for line, found in zip(table.lines, figures, strict=True)
    ]
    if not any(line.reported for line in table.lines):
        for row in (header, *rows):
            del row[len(table.labels)]
    return _markdown(header, rows)


def _claims(verdicts: Result, grid: bool) -> str:
    header, rows = ["Claim", "Verdict", "Gain in test macro F1", "Compares"], []
    for claim in CLAIMS:
        found = verdicts[claim.statement]
        gain = _bounded(found["gain"], "+") if found["gain"] else ""
        compared = f"{claim.comparison}, {len(claim.couples)} times"
        rows.append([claim.statement, f"**{found['verdict']}**", gain, compared][: 3 + grid])
    return _markdown(header[: 3 + grid], rows)


def _samples(summary: Result) -> str:
    def cosine(column: str, at: int) -> str:
        if column not in summary["samples"]:
            return _MISSING
        return "no known word" if (value := summary["samples"][column][at]) is None else f"{value:.3f}"

    rows = [
        [getattr(sample, side) + " †" * (sample.rebuilt == side) for side in ("zh", "ug", "ug_in_chinese")]
        + [
            f"{cosine(name, at)} [{figure:.3f}]"
            for name, figure in zip(SAMPLE_COLUMNS, sample.reported, strict=True)
        ]
        for at, sample in enumerate(SAMPLES)
    ]
    return _markdown(["Chinese", "Uyghur", "The Uyghur, in Chinese", *SAMPLE_COLUMNS], rows)


def _scales(scales: Sequence[Scale]) -> str:
    def describe(s: Scale) -> dict[str, object]:
        return {
            "Backbone": s.backbone or "tiny, random",
            "Training pairs, at most": s.training_pairs or "all",
            "Validation and test pairs, each at most": s.held_out_pairs or "all",
            "Trained": f"the layers above layer {s.frozen_layers}" if s.frozen_layers else "all weights",
            "Rank of the updates": s.rank or "full",
            "Batch size": s.batch_size,
            "Pairs that share a sentence": "batched together" if s.grouped_batches else "shuffled apart",
            "Epochs": s.epochs,
            "AdamW rate: encoder, head": f"{s.learning_rate:.0e}, {s.head_rate:.0e}",
            "Schedule": "a warm-up, then a fall to 0" if s.falling_rate else "constant",
            "Weight decay": s.weight_decay,
            "Tokens, at most": s.max_length,
            "Backstitch ε1, ε2": ", ".join(f"{rate:.0e}" for rate in s.backstitch),
            "Flood level b": s.flood_level,
            "Baselines' epochs": s.baseline_epochs,
        }

    columns = [describe(scale) for scale in scales]
    return _markdown(
        ["", *(f"`{s.name}`" for s in scales)], ([k, *(c[k] for c in columns)] for k in columns[0])
    )


def render(summary: Result) -> str:
    scales = dict(SCALES)
    for settings in filter(None, (summary["settings"], summary["best"]["settings"])):
        scales[settings["scale"]["name"]] = Scale(**settings["scale"])
    text = Path(__file__).with_name("page.md.jinja").read_text(encoding="utf-8")
    return Template(text, trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined).render(
        summary,
        table=lambda name: _table(name, summary),
        bounded=_bounded,
        best_claim_table=_claims(summary["best_claims"], grid=False),
        claim_table=_claims(summary["claims"], grid=True),
        strongest=STRONGEST,
        sample_table=_samples(summary),
        scale_table=_scales(list(scales.values())),
        names=list(CELLS),
        worthwhile=WORTHWHILE,
        prompt=PROMPT.format(mask="<mask>", sentence="SENTENCE"),
        answers=ANSWERS,
    )


def write_page(summary: Result, folder: Path) -> None:
    with staged(folder / "paper.md") as draft:
        draft.write_text(render(summary), encoding="utf-8")
    draw_plots(summary, folder)
