"""Checking a dataset before trusting scores on it."""

from typing import Any

from keysift.api.labelled import load_labelled
from keysift.evaluation.audit import Audit, audit_dataset


def audit(dataset: Any, *, language: str | None = None, stemmed_gold: bool | None = None) -> Audit:
    """Find empty, title-only, placeholder and duplicate texts, overlap between splits, and gold
    that is blank, repeated, stemmed or absent from the text.

    `dataset` is anything that `load_dataset` takes. Every split is checked.
    """
    return audit_dataset(load_labelled(dataset, language, stemmed_gold))
