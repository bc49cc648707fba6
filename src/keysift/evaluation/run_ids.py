"""Pairing a run's ids with the gold's, and reporting those that only one side has."""

from pathlib import PurePosixPath

from keysift.display import counted, some_of
from keysift.errors import InputError, notice
from keysift.evaluation.gold import Gold
from keysift.types import Run

_TOO_MANY_TO_BE_PERFECT = 10  # documents


def with_gold_ids(gold: Gold, run: Run, label: str) -> Run:
    """The run under the gold's ids. `label` names the run in the messages."""
    if not any(document.id in run for document in gold.documents):
        # `extract` calls a file notes/a.txt, and a dataset of files calls it a.
        renamed = {PurePosixPath(id_).stem: phrases for id_, phrases in run.items()}
        if len(renamed) == len(run) and any(document.id in renamed for document in gold.documents):
            notice(f"The ids in {label} are matched without their folders and file extensions.")
            run = renamed
    _check_ids(gold, run, label)
    if len(gold) >= _TOO_MANY_TO_BE_PERFECT and all(
        run.get(document.id) == [phrase.phrase for phrase in document.keyphrases]
        for document in gold.documents
    ):
        notice(
            f"{gold.dataset.name}: {label} is the gold itself, word for word. If one table holds "
            "both, name the run's column predictions."
        )
    return run


def _check_ids(gold: Gold, run: Run, label: str) -> None:
    name = gold.dataset.name
    missing = [document.id for document in gold.documents if document.id not in run]
    known = {document.id for document in gold.dataset}.union(gold.dataset.empty_ids)
    unknown = [id_ for id_ in run if id_ not in known]
    set_aside = gold.dataset if gold.dataset.has_splits else ()
    untested = [other.id for other in set_aside if other.split != "test" and other.id in run]
    if len(missing) == len(gold):
        has = f"has ids like {next(iter(run))!r}" if run else "is empty"
        fix = "Only the test split is scored." if untested else "Use the same ids in both."
        raise InputError(
            f"No id is shared: {label} {has}, but the documents to score in {name} have ids like "
            f"{missing[0]!r}. {fix}"
        )
    if unknown == ["0"] and missing == [str(len(gold))]:
        notice(
            f"The ids in {label} start at 0 and those in {name} at 1, so every document may be "
            "paired with the wrong list. Use the same ids in both."
        )
    if missing:
        notice(
            f"{name}: {len(missing):,} of {counted(len(gold), 'document')} missing from {label}, "
            f"scored as 0 ({some_of(missing)})."
        )
    if unknown:
        notice(
            f"{name}: ignored {counted(len(unknown), 'unknown id')} in {label} "
            f"({some_of(unknown)})."
        )
    if untested:
        notice(
            f"{name}: ignored {counted(len(untested), 'document')} in {label} "
            "from outside the test split."
        )
