"""Fills the marked parts of the docs, and the plot, from the recorded figures."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from training import figures
from training.benchmark import judge_page, rules_page, serving_page, verdicts
from training.benchmark.markdown import cell as _cell
from training.benchmark.markdown import table as _table
from training.benchmark.quality import LENGTHS
from xlsim_st.atomic import staged
from xlsim_st.runtime.neighbours import comparisons

ROOT = Path(__file__).parents[2]
PAGES = (
    "README.md",
    "docs/benchmark.md",
    "docs/checks.md",
    "docs/distributed.md",
    "docs/judge.md",
    "docs/mine.md",
    "docs/serve.md",
    "docs/training.md",
)
MARKED = re.compile(r"(<!-- figures: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_HEADLINE = ("software_pairs_cosine", "flores_top1", "strings_top1", "faq_across", "usts")


def _by_model(run: Any, titles: Mapping[str, str], names: Sequence[str], intervals: bool) -> str:
    models = {name: run["models"][name]["measures"] for name in names if name in run["models"]}
    rows = [
        [
            title,
            *([models["base"][key].get("n", "")] * intervals),
            *(_cell(m.get(key), intervals) for m in models.values()),
        ]
        for key, title in titles.items()
        if key in models["base"]
    ]
    return _table(["", *["Items"] * intervals, *models], rows)


def _quality(run: Any) -> str:
    return _by_model(run, run["titles"], ("LaBSE", "base", "small", "features"), intervals=True)


def _headline(run: Any) -> str:
    judged = figures.read("judge")
    models = {
        name: {"measures": each["measures"] | verdicts.quoted(judged, name, each["fingerprint"])}
        for name, each in run["models"].items()
    }
    titles = {key: verdicts.TITLES[key] for key in ("errors", "true/flores", "true/firefox")}
    titles |= {key: run["titles"][key] for key in _HEADLINE}
    return _by_model({"models": models}, titles, ("LaBSE", "base", "small"), False)


def _int8(run: Any) -> str:
    titles = {key: title for key, title in run["titles"].items() if key.endswith(("_cosine", "_top1"))}
    return _by_model(run, titles, ("base", "base, torch", "small", "small, torch"), False)


def _breakdown(run: Any) -> str:
    peer, ours = (run["models"][name]["measures"] for name in ("LaBSE", "base"))
    kinds = sorted((key for key in peer if key.startswith("kind/")), key=lambda key: -peer[key]["n"])
    lengths = [key for name in LENGTHS if (key := f"length/{name}_cosine") in peer]
    rows = [
        [
            key.partition("/")[2].removesuffix("_cosine") + " characters" * (key in lengths),
            peer[key]["n"],
            *map(_cell, (peer[key], ours[key])),
        ]
        for key in kinds + lengths
    ]
    return _table(["Change, or length of the Chinese", "Quads", "LaBSE", "base"], rows)


def _speed(run: Any) -> str:
    baseline = run["contenders"]["LaBSE"]
    rows = [
        [
            name,
            *(f"{row[pool]:.0f} ({row[pool] / baseline[pool]:.2f}×)" for pool in ("flores", "strings")),
            *(row[key] for key in ("latency_ms", "peak_mb", "load_seconds", "disk_mb")),
        ]
        for name, row in run["contenders"].items()
    ]
    header = ["", "FLORES a second", "Strings a second", "One sentence, ms", "Peak MB", "Load, s", "Disk MB"]
    commands = [
        [
            name.partition(",")[0],
            f"{row['check_seconds']:.1f} s ({baseline['flores_seconds'] / row['check_seconds']:.2f}×)",
            f"{row['check_seconds'] / row['flores_seconds']:.2f}",
            f"{row['compare_seconds']} s ({row['compare_seconds'] / run['load_peer']:.3f})",
            row["compare_peak_mb"],
        ]
        for name, row in run["contenders"].items()
        if "check_seconds" in row
    ]
    titles = [
        "",
        "`xlsim check` of the FLORES pairs (speed against LaBSE's encoding alone)",
        "That time over its own encoding alone",
        "A warm `xlsim compare` (share of LaBSE's load)",
        "Its peak MB",
    ]
    tables = "".join(f"{_table(*table)}\n" for table in ((header, rows), (titles, commands)) if table[1])
    return (
        f"Processor: {run['processor']}.\n\n{tables}"
        f"Importing sentence-transformers and loading LaBSE takes {run['load_peer']} s.\n"
    )


def _estimate(run: Any) -> str:
    side, small = 50_000_000, figures.read("speed")["contenders"]["small, ONNX int8"]
    steps = [
        ("Encoding short lines", 2 * side, small["strings"], "sentences"),
        ("Encoding news sentences", 2 * side, small["flores"], "sentences"),
        (
            "Search, in 100 parts",
            100 * comparisons(side // 100, side // 100),
            run["comparisons"],
            "comparisons",
        ),
    ]
    rows = [
        [step, f"{float(f'{rate:.2g}'):,.0f} {unit}", f"{float(f'{amount / rate / 3600:.2g}'):,.0f}"]
        for step, amount, rate, unit in steps
    ]
    return _table(["Step, for 50 million sentences a side", "Measured, a second", "Machine-hours"], rows)


def _scale(run: Any) -> str:
    sizes = next(iter(run["commands"].values()))
    rows = [
        [f"`{name}`", *(f"{each['seconds']:.0f} s, {each['peak_mb']} MB" for each in by_size.values())]
        for name, by_size in run["commands"].items()
    ]
    return f"Processor: {run['processor']}.\n\n" + _table(
        ["", *(f"{int(size):,} lines" for size in sizes)], rows
    )


def _growth(run: Any) -> str:
    header = [
        "",
        *(f"{int(size):,} lines a side" for size in run["runs"]),
        "Ratio",
        "Exact pairs kept",
        "Added",
    ]
    times = [f"{each['seconds']:.0f} s, {each['pairs']:,} pairs" for each in run["runs"].values()]
    row = [f"`{run['model']}`", *times, f"{run['ratio']}×", f"{run['kept']}%", f"{run['added']}%"]
    return f"Processor: {run['processor']}.\n\n" + _table(header, [row])


def _million(run: Any) -> str:
    keys = ("vectors", "recall_at_10", "peak_mb", "disk_mb", "query_seconds", "build_seconds")
    header = ["Vectors", "Recall@10", "Peak MB to search", "Disk MB", "A query, s", "Building, s"]
    return _table(header, [[f"{run[key]:,}" for key in keys]])


def _adapt(run: Any) -> str:
    cells = [_cell(run[key]) for key in ("before", "after", "gain")]
    header = ["Project", "Pairs given", "Seconds", "Other pairs scored", "Top-1 before", "After", "Gain"]
    return _table(header, [[run["project"], run["pairs"], run["seconds"], run["gain"]["n"], *cells]])


def _teachers(run: Any) -> str:
    return _table(["Teacher", "Spearman"], [[name, value] for name, value in run.items()])


_SECTIONS: dict[str, tuple[str, Callable[[Any], str]]] = {
    "headline": ("quality", _headline),
    "quality": ("quality", _quality),
    "breakdown": ("quality", _breakdown),
    "int8": ("quality", _int8),
    "failures": ("quality", lambda _: (ROOT / "hub_card/model/failures.md").read_text(encoding="utf-8")),
    "judge": ("judge", judge_page.section),
    "rules": ("rules", rules_page.section),
    "speed": ("speed", _speed),
    "estimate": ("estimate", _estimate),
    "scale": ("scale", _scale),
    "growth": ("growth", _growth),
    "million": ("million", _million),
    "serving": ("serving", serving_page.section),
    "adapt": ("adapt", _adapt),
    "teachers": ("teachers", _teachers),
}


def section(name: str) -> str:
    source, render = _SECTIONS[name]
    return render(run) if (run := figures.read(source)) else "Not measured.\n"


def filled(page: str) -> str:
    return MARKED.sub(lambda marked: marked[1] + section(marked[2]) + marked[3], page)


def _plot(run: Any, target: Path) -> None:
    plot = Figure(figsize=(9, 3), layout="constrained")
    colours = {"unrelated": "#888888", "changed": "#d55e00", "true": "#0072b2"}
    for axes, name in zip(plot.subplots(1, 2, sharey=True), ("LaBSE", "base"), strict=True):
        counts = run["models"][name]["distributions"]
        for group, colour in colours.items():
            shares = [100 * count / sum(counts[group]) for count in counts[group]]
            axes.stairs(shares, counts["edges"], fill=True, alpha=0.55, color=colour, label=group)
        axes.set(title=name, xlabel="cosine", ylabel="% of pairs")
        axes.label_outer()
    axes.legend(frameon=False)
    with staged(target) as draft:
        plot.savefig(draft, dpi=110)


def write() -> None:
    for name in PAGES:
        with staged(ROOT / name) as draft:
            draft.write_text(filled((ROOT / name).read_text(encoding="utf-8")), encoding="utf-8")
    if run := figures.read("quality"):
        _plot(run, ROOT / "docs" / "scores.png")
