"""What `keysift.compare` returns."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from keysift.display import counted
from keysift.evaluation.result import Record, Result
from keysift.evaluation.standings import DatasetResult, SystemResult
from keysift.evaluation.tables import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Comparison(Result):
    """The standings of some systems, with one entry in `datasets` for each dataset."""

    def __init__(self, datasets: Sequence[DatasetResult]) -> None:
        self.datasets = list(datasets)

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """Draw bars by system and dataset, and save them if given a .png, .svg or .pdf path."""
        from keysift.evaluation.plot import draw_bars

        return draw_bars(self.datasets, path)

    def to_dict(self, *, per_document: bool = False) -> Record:
        def entry(system: SystemResult) -> Record:
            scored = system.scores.to_dict(per_document=per_document)
            del scored["signature"], scored["documents"]  # The dataset's entry has these.
            intervals = {name: list(ends) for name, ends in system.intervals.items()}
            return vars(system) | scored | {"intervals": intervals}

        return {
            "datasets": [
                {
                    **vars(dataset),
                    "tied_with_best": list(dataset.tied_with_best),
                    "systems": list(map(entry, dataset.systems)),
                }
                for dataset in self.datasets
            ]
        }

    def _records(self, per_document: bool) -> list[Record]:
        records = []
        for dataset in self.datasets:
            for system in dataset.systems:
                names = {"dataset": dataset.name, "system": system.name}
                if per_document:
                    by_id = system.scores.per_document
                    records += [
                        {**names, "id": id_, **scores, "seen": system.seen}
                        for id_, scores in by_id.items()
                    ]
                else:
                    records.append(names | _summary_record(dataset, system))
        return records

    def _tables(self, per_document: bool) -> list[Table]:
        details = map(_document_table, self.datasets if per_document else ())
        return [*details, *map(standings_table, self.datasets)]


def label(system: SystemResult) -> str:
    """The system's name, with a star if it was trained on documents that it is scored on."""
    return f"{system.name}*" if system.seen else system.name


def standings_table(dataset: DatasetResult) -> Table:
    systems, measure = dataset.systems, dataset.measure
    measures = list(systems[0].scores)

    columns = {"system": [label(system) for system in systems]}
    bold = set()
    for name in measures:
        scores = [system.scores[name] for system in systems]
        if len(systems) > 1:
            bold |= {(row, len(columns)) for row, s in enumerate(scores) if s == max(scores)}
        columns[name] = [f"{score:.3f}" for score in scores]
    if any(system.words_per_second for system in systems):
        speeds = (system.words_per_second for system in systems)
        columns["words/s"] = [f"{float(f'{speed:.3g}'):,.0f}" if speed else "-" for speed in speeds]
    fold_at = len(columns)
    columns[f"{measure} 95% interval"] = [
        "[{:.3f}, {:.3f}]".format(*system.intervals[measure]) for system in systems
    ]
    if len(systems) > 1:
        rivals = systems[1:]
        columns["wins/ties/losses"] = ["-", *(f"{s.wins}/{s.ties}/{s.losses}" for s in rivals)]
        columns["p"] = ["-", *(_format_p(system.p_value or 0) for system in rivals)]
        columns["against best"] = [_standing(dataset, system) for system in systems]
    starred = [
        f"* {system.name} was trained on {system.seen:,} of these documents."
        for system in systems
        if system.seen
    ]
    return Table(
        title=f"{dataset.name}: {counted(dataset.documents, 'document')}",
        header=list(columns),
        rows=list(zip(*columns.values(), strict=True)),
        numeric=[at for at, name in enumerate(columns) if name not in ("system", "against best")],
        bold=bold,
        notes=[dataset.verdict, *starred],
        signature=dataset.signature,
        fold_at=fold_at,
    )


def _format_p(p_value: float) -> str:
    return "<0.001" if p_value < 0.001 else f"{p_value:.3f}"


def _standing(dataset: DatasetResult, system: SystemResult) -> str:
    if system.name == dataset.best:
        return "best"
    return "too close" if system.name in dataset.tied_with_best else "worse"


def _summary_record(dataset: DatasetResult, system: SystemResult) -> Record:
    ends = {
        f"{name}_{side}": end
        for name, interval in system.intervals.items()
        for side, end in zip(("low", "high"), interval, strict=True)
    }
    details = ("p_value", "wins", "ties", "losses", "words_per_second", "seen")
    return {
        **system.scores,
        **ends,
        "against_best": _standing(dataset, system),
        **{name: getattr(system, name) for name in details},
        "documents": dataset.documents,
        "missing": system.scores.missing,
        "signature": dataset.signature,
    }


def _document_table(dataset: DatasetResult) -> Table:
    measures = list(dataset.systems[0].scores)
    rows = [
        [id_, label(system), *(f"{s:.3f}" for s in system.scores.per_document[id_].values())]
        for id_ in dataset.systems[0].scores.per_document
        for system in dataset.systems
    ]
    numeric = range(2, len(measures) + 2)
    return Table(f"{dataset.name}: by document", ["id", "system", *measures], rows, numeric)
