"""Grouped bars: a panel for each measure, a group for each system, a bar for each dataset."""

import math
import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keysift.atomic import atomic_path
from keysift.display import terminal_safe
from keysift.errors import OptionError
from keysift.evaluation.standings import DatasetResult

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#999999")
_PANELS_IN_A_ROW = 4
_LONGEST_LABEL = 40
# Without dates, the same scores give the same file.
_METADATA: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "keysift",
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def image_format(path: str | os.PathLike[str]) -> str:
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix not in _METADATA:
        raise OptionError(f"Cannot draw {path}: end the name with .png, .svg or .pdf.")
    return suffix


def draw_bars(datasets: Sequence[DatasetResult], path: str | os.PathLike[str] | None) -> "Figure":
    from matplotlib import rc_context

    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = _figure(datasets)
        if path is not None:
            kind = image_format(path)
            with atomic_path(path) as scratch:
                figure.savefig(scratch, format=kind, dpi=130, metadata=_METADATA[kind])
    return figure


def _figure(datasets: Sequence[DatasetResult]) -> "Figure":
    from matplotlib.figure import Figure

    names = list(dict.fromkeys(system.name for each in datasets for system in each.systems))
    measures = list(datasets[0].systems[0].scores)
    rows = math.ceil(len(measures) / _PANELS_IN_A_ROW)
    columns = math.ceil(len(measures) / rows)
    label_inches = 0.075 * max(len(_label(name)) for name in names)
    panel_inches = 0.8 + len(names) * (0.1 + 0.15 * len(datasets))
    size = (max(6.5, 2.5 * columns + label_inches), rows * panel_inches + 0.8)
    figure = Figure(figsize=size, layout="constrained")
    panels = list(figure.subplots(rows, columns, sharey=True, squeeze=False).flat)
    for panel, measure in zip(panels, measures, strict=False):
        _draw_panel(panel, datasets, names, measure)
    for panel in panels[len(measures) :]:
        panel.remove()
    panels[0].set_yticks(range(len(names)), map(_label, names))
    panels[0].set_ylim(len(names) - 0.5, -0.5)

    labels = [f"{_label(each.name)} (n = {each.documents:,})" for each in datasets]
    bars = panels[0].containers
    figure.legend(bars, labels, loc="outside upper center", ncols=columns, frameon=False)
    note = "Lines are 95% bootstrap intervals."
    if any(system.seen for each in datasets for system in each.systems):
        note += " * Trained on some of these documents."
    figure.supxlabel(note, fontsize=8, color="#555555")
    return figure


def _draw_panel(
    panel: "Axes", datasets: Sequence[DatasetResult], names: list[str], measure: str
) -> None:
    height = 0.8 / len(datasets)
    for number, dataset in enumerate(datasets):
        systems = dataset.systems
        places = [names.index(system.name) - 0.4 + height * (number + 0.5) for system in systems]
        scores = [system.scores[measure] for system in systems]
        lows, highs = zip(*(system.intervals[measure] for system in systems), strict=True)
        panel.barh(places, scores, height, color=_COLOURS[number % len(_COLOURS)])
        panel.hlines(places, lows, highs, color="#222222", linewidth=0.9)
        for system, place, score, high in zip(systems, places, scores, highs, strict=True):
            text = f" {score:.2f}{'*' if system.seen else ''}"
            panel.text(max(high, 0), place, text, va="center", fontsize=7.5)
    panel.set_title(measure, loc="left", fontweight="bold")
    panel.margins(x=0.18)
    panel.tick_params(axis="y", length=0)


def _label(name: str) -> str:
    text = terminal_safe(name)
    half = _LONGEST_LABEL // 2
    return text if len(text) <= _LONGEST_LABEL else f"{text[:half]}…{text[-half:]}"
