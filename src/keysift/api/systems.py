"""Running several extractors on a dataset's test documents, with the analysis shared."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any

from keysift.analysis.batch import Batch
from keysift.analysis.detection import language_doubts, resolve_language
from keysift.analysis.limits import check_size
from keysift.analysis.sketches import found_among, sketch
from keysift.api.extractor import Extractor, analyse
from keysift.api.texts import Text, in_batches
from keysift.api.trained import load
from keysift.api.trainer import Trainer
from keysift.errors import InputError, OptionError, notice, whole_number
from keysift.languages import AUTO, TAGGED
from keysift.methods import registry
from keysift.methods.learned.method import Learned
from keysift.methods.options import checked, parse_spec
from keysift.methods.outside import OutsideMethod
from keysift.types import Dataset, Document, Run, SystemRun

System = str | Path | Extractor | Trainer | Callable[[str], Any]
Systems = Sequence[System] | Mapping[str, System] | None
Progress = Callable[[int, int], None]

DEFAULT_METHODS = (
    "auto", "firstphrases", "tf", "tfidf", "yake", "textrank", "singlerank", "topicrank",
    "positionrank",
)  # fmt: skip
_DEFAULT_WITHOUT_TAGS = ("auto", "tf", "tfidf", "yake", "rake", "firstphrases:candidates=chunks")

_WARM_UP = "Tidal turbines feed the island grid. The grid stores tidal power."


@dataclass
class _Entry:
    """A system, and what it has produced so far."""

    name: str
    extractor: Extractor
    documents: Sequence[Document]
    run: Run = field(default_factory=dict)
    candidates: Run = field(default_factory=dict)
    seconds: float = 0.0
    seen: int = 0


def check_methods(methods: Systems, language: str | None) -> None:
    """Raise for a bad name or option before any work is done."""
    for system in _named(methods, "en").values():
        if (options := _learned_options(system)) is not None:
            Learned(**checked(Learned, registry.LEARNED, options))
        elif not isinstance(system, Trainer):
            _extractor(system, language or "en")


def run_systems(
    dataset: Dataset,
    methods: Systems,
    *,
    language: str | None,
    depth: int = 100,
    seed: int = 0,
    with_candidates: bool = False,
    progress: Progress | None = None,
) -> list[SystemRun]:
    """Fit each system on the train split and run it on the test split.

    Speed counts a system's own time and all the analysis it needs, but not fitting or training.
    """
    depth = whole_number("depth", depth, 1)
    language = resolve_language(language or dataset.language, (item.text for item in dataset))
    systems = _named(methods, language)
    documents = dataset.test.documents
    if systems and all(document.text is None for document in documents):
        raise InputError(f"{dataset.name} has no texts to extract from. Give a dataset with texts.")
    for document in dataset:
        check_size(document.text or "", f"Document {document.id} of {dataset.name}")

    entries = [
        _Entry(name, extractor, own)
        for name, system in systems.items()
        for extractor, own in _prepared(system, dataset, language, seed)
    ]
    total, done = len(systems) * len(documents), 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        if progress:
            progress(done, total)

    doubts: dict[str, str] = {}
    for group in _sharing_analysis(entries):
        doubts = _run_group(group, depth, with_candidates, advance) | doubts
    for doubt in doubts.values():
        notice(doubt)

    words = sum(len((document.text or "").split()) for document in documents)
    runs = []
    for name in systems:
        parts = [entry for entry in entries if entry.name == name]
        run = {key: phrases for part in parts for key, phrases in part.run.items()}
        candidates = {key: phrases for part in parts for key, phrases in part.candidates.items()}
        speed = words / max(sum(part.seconds for part in parts), 1e-9)
        runs.append(
            SystemRun(name, run, speed, sum(part.seen for part in parts), candidates or None)
        )
    return runs


def _named(methods: Systems, language: str) -> dict[str, System]:
    if methods is None:
        methods = DEFAULT_METHODS if language in TAGGED else _DEFAULT_WITHOUT_TAGS
    if isinstance(methods, Mapping):
        return {str(name): system for name, system in methods.items()}
    named: dict[str, System] = {}
    for system in methods:
        if isinstance(system, str | Path):
            name = Path(system).name if _is_model_file(system) else str(system).strip()
        else:
            name = _extractor(system, "en").name
        if named.get(name, system) != system:
            raise OptionError(
                f"Two systems are both called {name!r}. Give the methods as a dict of name to "
                "method, or rename one."
            )
        named[name] = system
    return named


def _is_model_file(system: str | Path) -> bool:
    name = str(system).partition(":")[0].strip().lower()
    if isinstance(system, str) and name in registry.names():
        return False
    return isinstance(system, Path) or "/" in name or "." in name or Path(system).is_file()


def _learned_options(system: System) -> dict[str, str] | None:
    if not isinstance(system, str) or _is_model_file(system):
        return None
    name, options = parse_spec(system)
    return options if name == registry.LEARNED else None


def _extractor(system: System, language: str) -> Extractor:
    assert not isinstance(system, Trainer)
    if isinstance(system, Extractor):
        return copy.copy(system)  # Fitting must not change the caller's.
    if isinstance(system, Path) or (isinstance(system, str) and _is_model_file(system)):
        return load(system)
    return Extractor(system, language)


def _prepared(
    system: System, dataset: Dataset, language: str, seed: int
) -> list[tuple[Extractor, Sequence[Document]]]:
    """The system ready to run, as one extractor for each share of the test documents."""
    if (options := _learned_options(system)) is not None:
        system = Trainer(dataset, language, seed, options)
    if isinstance(system, Trainer):
        # Unlabelled documents are never scored, and must not move the folds.
        return system.held_out([item for item in dataset.test if item.keyphrases])
    extractor = _extractor(system, language)
    if extractor.language == AUTO:
        extractor.language = language
    if extractor._statistics is None:
        extractor.fit(dataset.train)
    return [(extractor, dataset.test.documents)]


def _sharing_analysis(entries: list[_Entry]) -> Iterable[list[_Entry]]:
    groups: dict[object, list[_Entry]] = {}
    for entry in entries:
        extractor = entry.extractor
        key = extractor.language, extractor._method.stop_words, extractor._nlp
        groups.setdefault((*key, tuple(item.id for item in entry.documents)), []).append(entry)
    return groups.values()


def _run_group(
    entries: list[_Entry], depth: int, with_candidates: bool, advance: Callable[[int], None]
) -> dict[str, str]:
    """Fill in the entries, and return any doubts about the language."""
    lead, documents = entries[0].extractor, entries[0].documents
    methods = [entry.extractor._method for entry in entries]
    for method in methods:  # Loading a model or a library is no part of a method's speed.
        if lead._nlp is None and not isinstance(method, OutsideMethod):
            method.keyphrases(analyse([Text(_WARM_UP)], lead.language, method), 1)

    ids = (document.id for document in documents)
    doubts: dict[str, str] = {}
    mark = perf_counter()
    for texts in in_batches(documents, lead._nlp):
        batch = analyse(texts, lead.language, lead._method)
        _ = batch.stem
        analysis_seconds, mark = perf_counter() - mark, perf_counter()
        if batch.has_tags and any(method.needs_tags for method in methods):
            _ = batch.tagging
        tagging_seconds = perf_counter() - mark
        doubts = language_doubts(batch) | doubts

        own_ids = [next(ids) for _ in texts]
        for entry, method in zip(entries, methods, strict=True):
            mark = perf_counter()
            if isinstance(method, OutsideMethod) and method.is_unfiltered:
                phrases = [method.phrases(text.string)[:depth] for text in texts]
            else:
                phrases = [[k.phrase for k in found] for found in method.keyphrases(batch, depth)]
                entry.seconds += analysis_seconds + tagging_seconds * method.needs_tags
            entry.seconds += perf_counter() - mark
            entry.run.update(zip(own_ids, phrases, strict=True))
            if with_candidates and not isinstance(method, OutsideMethod):
                entry.candidates.update(zip(own_ids, _candidates(entry, batch), strict=True))
            if (known := method.training_sketches) is not None:
                entry.seen += int(found_among(sketch(batch), known).sum())
            advance(len(texts))
        mark = perf_counter()
    return doubts


def _candidates(entry: _Entry, batch: Batch) -> list[list[str]]:
    candidates = entry.extractor._method.propose(batch)
    phrases: list[list[str]] = [[] for _ in range(batch.size)]
    spellings = batch.spellings(candidates.first.start, candidates.first.length)
    for document, phrase in zip(candidates.document.tolist(), spellings, strict=True):
        phrases[document].append(phrase)
    return phrases
