"""Gold and a run as TREC files: a document is a query, and a phrase is a result."""

from pathlib import Path
from urllib.parse import quote

from keysift.atomic import write_text
from keysift.errors import InputError
from keysift.evaluation.hits import Hits, ranking
from keysift.types import Run

FILE_NAMES = ("qrels.txt", "run.txt")

# Percent-encoding never leaves a `!`, so these cannot be taken for a phrase.
_NO_PREDICTION = "!none"
_ALREADY_FOUND = "!again"


def write_trec(hits: Hits, run: Run, folder: Path) -> tuple[Path, Path]:
    """Write the qrels and the run so that comparing their ids gives these very hits.

    A phrase that matched is written with its gold item's id, whatever made them match.
    """
    gold = hits.gold
    if fractional := [grade for grade in gold.grades.tolist() if not grade.is_integer()]:
        raise InputError(
            f"TREC files hold whole grades, but {gold.dataset.name} has {fractional[0]:g}. "
            "Multiply all its grades by one factor: nDCG stays the same."
        )
    item_ids = [_encode(gold.normaliser.gold(item.phrase, gold.stemmed)) for item in gold.items]
    item_ranks = hits.item_ranks().tolist()
    qrels_lines, run_lines = [], []
    for at, document in enumerate(gold.documents):
        query, items = _encode(document.id), gold.items_of(at)
        qrels_lines += [f"{query} 0 {item_ids[item]} {gold.grades[item]:.0f}\n" for item in items]
        found = {item_ranks[item]: item_ids[item] for item in items}
        keys = ranking(gold, run.get(document.id, ()), gold.conventions.depth)
        accepted = gold.item_by_key(at)
        results = [
            found.get(rank, _encode(key) + (_ALREADY_FOUND if key in accepted else ""))
            for rank, key in enumerate(keys, start=1)
        ] or [_NO_PREDICTION]  # Other tools skip a query that has no line, rather than score it 0.
        run_lines += [
            f"{query} Q0 {result} {rank} {len(results) - rank + 1} keysift\n"
            for rank, result in enumerate(results, start=1)
        ]

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot create the folder {folder}: {error.strerror}.") from error
    qrels_path, run_path = (folder / name for name in FILE_NAMES)
    write_text(qrels_path, "".join(qrels_lines))
    write_text(run_path, "".join(run_lines))
    return qrels_path, run_path


def _encode(text: str) -> str:
    return quote(text, safe="", errors="surrogatepass") or "!"
