"""The plots of the page."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from training.paper.cells import Result

_TITLES = {"plain": "Figure 4: plain", "backstitch": "Figure 5: backstitch", "flooding": "Flooding"}


def _distances(found: Result) -> Figure:
    figure = Figure((6, 3), layout="constrained")
    axes = figure.subplots()
    for name in ("similar", "dissimilar"):
        axes.stairs(found[name]["counts"], found["edges"], fill=True, alpha=0.55, label=name)
    axes.set(xlabel="L1 distance between U and V", ylabel="test pairs")
    axes.legend()
    return figure


def _curves(found: Result) -> Figure:
    figure = Figure((3.2 * len(found), 3), layout="constrained")
    panels = figure.subplots(1, len(found), sharey=True, squeeze=False)[0]
    for axes, (name, curves) in zip(panels, found.items(), strict=True):
        for split, marker in (("training", "o"), ("validation", "s")):
            axes.plot(range(1, len(curves[split]) + 1), curves[split], marker=marker, label=split)
        axes.set(title=_TITLES[name], xlabel="epoch")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    panels[0].set_ylabel("loss")
    panels[0].legend()
    return figure


def draw_plots(summary: Result, folder: Path) -> None:
    """Write the plots that have results, and remove those that have none."""
    for name, draw in (("distances", _distances), ("curves", _curves)):
        path = folder / f"paper-{name}.png"
        path.unlink(missing_ok=True)
        if summary[name]:
            draw(summary[name]).savefig(path, dpi=110)
