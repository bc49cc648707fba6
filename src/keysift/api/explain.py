"""Finding out why a system missed what it missed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from keysift.api.compare import run_methods
from keysift.api.labelled import load_labelled
from keysift.display import some_of
from keysift.errors import InputError, OptionError, whole_number
from keysift.evaluation.conventions import Conventions
from keysift.evaluation.explanation import Explanation
from keysift.evaluation.gold import Gold, require_texts
from keysift.evaluation.run_ids import with_gold_ids
from keysift.io.runs import load_run
from keysift.io.values import as_id
from keysift.types import Dataset, SystemRun

# Deep enough to give the rank of nearly every candidate in an article.
_DEPTH = 1000


def explain(
    dataset: Any,
    method: Any = None,
    *,
    run: Any = None,
    document: str | int | None = None,
    top_n: int = 10,
    language: str | None = None,
    stemmed_gold: bool | None = None,
    matching: str = "stemmed",
    min_overlap: float | None = None,
    min_grade: float | None = None,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
) -> Explanation:
    """Give each gold phrase one cause: a hit, ranked too low, overlapped by another phrase,
    never a candidate, or not in the text.

    Args:
        dataset: Anything that `load_dataset` takes.
        method: A method's name, a model file, an Extractor or a function. The default is "auto".
        run: An outside system's output, in place of a method.
        document: The id of the only document to explain.
        top_n: The lowest rank that counts as a hit.

    The other options are those of `compare`.
    """
    if method is not None and run is not None:
        raise OptionError("Explain either a method or a run, not both.")
    top_n = whole_number("top_n", top_n, 1)
    whole_number("seed", seed, 0)
    depth = max(_DEPTH, top_n) if run is None else None
    conventions = Conventions(matching, min_overlap, min_grade=min_grade, depth=depth)
    labelled = load_labelled(dataset, language, stemmed_gold)
    require_texts(labelled, "explaining misses")
    id_ = None if document is None else as_id(document, "The document to explain")
    if id_ is not None:
        labelled = _with_document_scored(labelled, id_)

    # Even for one document the method sees them all, so that it ranks as it does in `compare`.
    gold = Gold(labelled, conventions)
    if run is None:
        [system] = run_methods(gold, ["auto" if method is None else method], seed, True, progress)
    else:
        system = SystemRun("the run", with_gold_ids(gold, load_run(run), "the run"))
    if id_ is not None:
        only = tuple(each for each in labelled if each.id == id_)
        if only[0] not in gold.documents:
            raise InputError(f"Document {id_!r} of {labelled.name} has no gold to explain.")
        gold = Gold(replace(labelled, documents=only, stemmed_gold=gold.stemmed), conventions)
    return Explanation(gold, system, top_n)


def _with_document_scored(dataset: Dataset, id_: str) -> Dataset:
    """The dataset, with this document moved to the test split if it was in another."""
    ids = [document.id for document in dataset]
    if id_ in dataset.empty_ids:
        raise InputError(f"Document {id_!r} of {dataset.name} has no text to explain.")
    if id_ not in ids:
        raise OptionError(f"{dataset.name} has no document {id_!r}. It has {some_of(ids)}.")
    if not dataset.has_splits:
        return dataset
    documents = (replace(each, split="test") if each.id == id_ else each for each in dataset)
    return replace(dataset, documents=tuple(documents))
