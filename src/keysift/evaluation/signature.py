"""The line beside a score that says how it was computed."""

import hashlib

import numpy as np

from keysift.arrays import hash_strings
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
    hashes, item = gold.spelling_hashes, gold.item_of_spelling
    document = gold.document_of[item]
    ids = hash_strings([each.id for each in gold.documents])[document]
    place = item - np.array(gold.starts)[document]
    rows = np.column_stack(
        [ids, hashes, place.astype(np.uint64), gold.grades[item].view(np.uint64)]
    )
    in_order = rows[ids.argsort(kind="stable")]  # (spellings, 4)
    return hashlib.sha256(in_order.astype("<u8").tobytes()).hexdigest()[:8]
