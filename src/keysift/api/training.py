"""Training an extractor on the user's labels, and measuring whether that was worth it."""

from dataclasses import replace
from typing import Any

from keysift.analysis.sketches import duplicate_groups
from keysift.api.extractor import Extractor
from keysift.api.labelled import load_labelled
from keysift.api.systems import Progress, System, run_systems
from keysift.api.trained import TrainedExtractor
from keysift.api.trainer import FOLDS, Trainer
from keysift.display import counted
from keysift.errors import InputError, notice
from keysift.evaluation.conventions import Conventions
from keysift.evaluation.gold import Gold
from keysift.evaluation.measures import parse_measures
from keysift.evaluation.standings import rank_systems
from keysift.methods import registry
from keysift.types import Dataset

_MEASURE, _DEPTH = "F1@10", 15
_RIVALS = [name for name in registry.BUILT_IN if name != "embedrank"]  # That needs a download.
_ENOUGH_DOCUMENTS = 20
_ENOUGH_KEYPHRASES = 60


def train(
    dataset: Any,
    *,
    language: str | None = None,
    stemmed_gold: bool | None = None,
    seed: int = 0,
    cross_validate: bool = True,
    nlp: Any = None,
    progress: Progress | None = None,
    **options: Any,
) -> TrainedExtractor:
    """Fit an extractor to labelled documents. Its `card` says how well it did.

    Args:
        dataset: Anything that `load_dataset` takes. With splits, only the train split is used.
        language: The default is the dataset's, or English.
        stemmed_gold: Whether the gold is stemmed already. The default is to detect it.
        seed: The same data and seed give the same model.
        cross_validate: Measure the model against the built-in methods. This takes most time.
        nlp: A spaCy pipeline to tag with. Give the same one to `load`.
        progress: Called with (done, total) during cross-validation.
        options: The controls that every method has, such as `max_words`. The model keeps them.
    """
    labelled = load_labelled(dataset, language, stemmed_gold).train
    trainer = Trainer(labelled, labelled.language or "en", seed, options, nlp)
    documents, found = len(trainer.documents), int((trainer.examples.grade > 0).sum())
    if not found:
        raise InputError(
            f"None of the keyphrases of {labelled.name} was found in its text, so there is nothing "
            "to learn from. Check the columns and the language; `keysift audit` may help."
        )
    if unlabelled := len(labelled) - documents:
        notice(f"{labelled.name}: left out {counted(unlabelled, 'document')} with no keyphrases.")
    if documents < _ENOUGH_DOCUMENTS or found < _ENOUGH_KEYPHRASES:
        notice(
            f"Too few labels for a dependable model: {found:,} keyphrases were found in "
            f"{counted(documents, 'document')}. Label 30 documents or more."
        )
    validation = None
    different = int(duplicate_groups(trainer.examples.sketches).max()) + 1 if cross_validate else 0
    if different > 1:
        labelled = replace(labelled, documents=tuple(trainer.documents))
        controls = {key: value for key, value in options.items() if key != "candidates"}
        rivals = {name: Extractor(name, trainer.language, nlp=nlp, **controls) for name in _RIVALS}
        validation = _cross_validate(
            labelled, trainer, rivals, min(FOLDS, different), seed, progress
        )
    return trainer.fit(cross_validation=validation)


def _cross_validate(
    dataset: Dataset,
    trainer: Trainer,
    rivals: dict[str, Extractor],
    folds: int,
    seed: int,
    progress: Progress | None,
) -> dict[str, Any]:
    gold = Gold(dataset, Conventions(depth=_DEPTH))
    systems: dict[str, System] = {registry.LEARNED: trainer, **rivals}
    own, *others = run_systems(
        dataset, systems, language=trainer.language, depth=_DEPTH, seed=seed, progress=progress
    )
    # A method that was trained on these very documents is no fair rival.
    others = [other for other in others if not other.seen]
    result = rank_systems(gold, [*others, own], parse_measures([_MEASURE]), seed)
    scores = {system.name: system.scores[_MEASURE] for system in result.systems}
    score = scores.pop(own.name)
    rival = next(iter(scores))
    if result.best != own.name:
        notice(
            f"The trained model does not beat {rival}: {score:.3f} against {scores[rival]:.3f} "
            f"{_MEASURE}. Use {rival}, or label more documents."
        )
    return {
        "measure": _MEASURE,
        "folds": folds,
        "score": score,
        "best_built_in": rival,
        "built_in_scores": scores,
        "verdict": result.verdict,
        "signature": result.signature,
    }
