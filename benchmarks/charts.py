"""The charts in the manual."""

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

OURS, PEERS = "#0072B2", "#D55E00"

# The points that are drawn, and where each one's label lies from it.
_LABELS = {
    "keysift:auto": ("auto (default)", 8, 0),
    "keysift:positionrank": ("positionrank", 8, 3),
    "keysift:singlerank": ("singlerank", 8, -2),
    "keysift:multipartiterank": ("multipartiterank", -8, 0),
    "keysift:topicrank": ("topicrank", 8, 0),
    "keysift:textrank": ("textrank", 8, 0),
    "keysift:yake": ("yake", 8, 0),
    "rapid-textrank:PositionRank": ("rapid-textrank PositionRank", -8, 0),
    "yake-rust": ("yake-rust", -8, 0),
    "yake": ("yake", 8, 0),
}
_PKE_F1 = 0.284  # pke 2.0.0's best on DUC, PositionRank, from the reference runs


def draw_accuracy_against_speed(points: dict[str, tuple[float, float]], path: str) -> None:
    figure = Figure(figsize=(7.5, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    for is_ours, colour, marker in ((True, OURS, "o"), (False, PEERS, "s")):
        names = [name for name in _LABELS if name.startswith("keysift:") == is_ours]
        speeds, scores = zip(*map(points.get, names), strict=True)
        axes.scatter(speeds, scores, c=colour, marker=marker, label="keysift" * is_ours or "peers")
        for name in names:
            label, *offset = _LABELS[name]
            side = "left" if offset[0] > 0 else "right"
            style = {"textcoords": "offset points", "va": "center", "color": colour, "size": 9}
            axes.annotate(label, points[name], offset, ha=side, **style)
    low, high = points["yake"][0] / 1.5, 2.2 * max(points[name][0] for name in _LABELS)
    axes.axhline(_PKE_F1, xmax=0.6, color=PEERS, linestyle=":", linewidth=1)
    axes.text(1.05 * low, _PKE_F1 + 0.004, "pke's best (not timed)", color=PEERS, size=9)
    axes.set(xscale="log", xlim=(low, high), xlabel="words a second, one core")
    axes.set_xticks([tick for tick in (1e4, 3e4, 1e5, 3e5, 1e6, 3e6) if low < tick < high])
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))
    axes.set_ylabel("F1@10 on DUC-2001 news")
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    figure.savefig(path, dpi=120)


def draw_learning_curves(
    curves: dict[str, dict[int, float]], rivals: dict[str, tuple[str, float]], path: str
) -> None:
    figure = Figure(figsize=(9, 3), layout="constrained")
    for axes, (name, curve) in zip(figure.subplots(1, len(curves)), curves.items(), strict=True):
        rival, score = rivals[name]
        axes.plot(list(curve), list(curve.values()), "o-", color=OURS, label="trained")
        axes.axhline(score, color=PEERS, linestyle=":", label=f"best built-in: {rival}")
        axes.set(title=name, xscale="log", xlabel="training documents", ylabel="F1@10")
        axes.set_xticks(list(curve), map(str, curve))
        axes.minorticks_off()
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False, fontsize=8, loc="best")
    figure.savefig(path, dpi=120)
