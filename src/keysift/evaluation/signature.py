"""The line beside a score that says how it was computed."""

import hashlib

from keysift.evaluation.gold import Gold
from keysift.version import __version__


def signature(gold: Gold) -> str:
    """Scores are comparable when their signatures are equal."""
    conventions = gold.conventions
    overlap = f">={conventions.needed_overlap:g}" if conventions.matching == "overlap" else ""
    fields = {
        "data": f"{gold.dataset.name}#{_digest(gold)}",
        "documents": len(gold),
        "language": gold.normaliser.language,
        "matching": conventions.matching + overlap,
        "stemmer": gold.normaliser.stemmer,
        "gold": conventions.gold_subset + (",stemmed" if gold.stemmed else ""),
        "precision": conventions.precision_over,
        "average": conventions.average,
        "relevant": ">0" if conventions.min_grade is None else f">={conventions.min_grade:g}",
        "penalty": f"{conventions.penalty_grade or 0:g}",
        "depth": conventions.depth or "all",
        "keysift": __version__,
    }
    return "|".join(f"{name}:{value}" for name, value in fields.items())


def _digest(gold: Gold) -> str:
    """A fingerprint of the ids, keys and grades, whatever the order of the documents."""
    digest = hashlib.sha256()
    for at in sorted(range(len(gold)), key=lambda at: gold.documents[at].id):
        item_by_key = gold.item_by_key[at]
        line = "\t".join([gold.documents[at].id, *item_by_key, "\n"])
        digest.update(line.encode("utf-8", "surrogatepass"))
        digest.update(gold.grades[gold.starts[at] : gold.starts[at + 1]].astype("<f8").data)
    return digest.hexdigest()[:8]
