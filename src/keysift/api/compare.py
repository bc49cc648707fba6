"""Ranking extractors and outside runs on labelled documents."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from keysift.api.labelled import is_sample, language_doubt, load_labelled, sample_path
from keysift.atomic import check_writable
from keysift.errors import OptionError, notice, whole_number
from keysift.evaluation.audit import distortions
from keysift.evaluation.comparison import Comparison
from keysift.evaluation.conventions import Conventions
from keysift.evaluation.gold import Gold, require_texts
from keysift.evaluation.measures import parse_measures
from keysift.evaluation.report.page import report_section, write_report
from keysift.evaluation.run_ids import with_gold_ids
from keysift.evaluation.standings import rank_systems
from keysift.io.runs import load_run
from keysift.types import Dataset, Document, SystemRun


def compare(
    dataset: Any = None,
    methods: Any = None,
    runs: Mapping[str, Any] | None = None,
    measures: str | Iterable[str] | None = None,
    *,
    language: str | None = None,
    stemmed_gold: bool | None = None,
    matching: str = "stemmed",
    min_overlap: float | None = None,
    gold_subset: str = "all",
    precision_over: str = "k",
    average: str = "macro",
    min_grade: float | None = None,
    penalty_grade: float = 0.0,
    depth: int = 100,
    seed: int = 0,
    report: str | os.PathLike[str] | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Comparison:
    """Rank systems on labelled documents, and say whether the best one's lead is real.

    Args:
        dataset: Anything that `load_dataset` takes, or a list of those. The default is the
            built-in sample.
        methods: A list of method names such as "tfidf:candidates=nouns", model files, Extractors
            or functions from text to phrases, or a mapping from names to those. With neither
            methods nor runs, the default methods are compared.
        runs: Outside systems, as a mapping from name to anything that `evaluate` takes as a run.
        measures: The first one decides the order and the verdict.
        depth: How many phrases a document each system ranks.
        seed: For the intervals, the tests and cross-validation.
        report: Where to write a self-contained HTML report.
        progress: Called with (done, total) as the methods run on each dataset.

    The other options are those of `evaluate`.
    """
    parsed = parse_measures(measures)
    whole_number("depth", depth, 1)
    whole_number("seed", seed, 0)
    if report:
        check_writable(report)
    conventions = Conventions(
        matching, min_overlap, gold_subset, precision_over, average, min_grade, penalty_grade, depth
    )
    outside = _outside_systems(runs)
    methods = _methods_to_run(methods, bool(outside))
    # Every input is checked before any method runs, so that a slip costs no wait.
    golds = [Gold(each, conventions) for each in _datasets(dataset, language, stemmed_gold)]
    outside_by_gold = [
        [replace(each, run=with_gold_ids(gold, each.run, f"run {each.name!r}")) for each in outside]
        for gold in golds
    ]
    for gold in golds:
        if methods != []:
            _check_methods(gold.dataset, methods)

    results, sections = [], []
    for gold, outside in zip(golds, outside_by_gold, strict=True):
        warnings = _warnings(gold)
        for warning in warnings:
            notice(warning)
        own = [] if methods == [] else run_methods(gold, methods, seed, bool(report), progress)
        systems = [*own, *outside]
        _check_names(systems)
        results.append(rank_systems(gold, systems, parsed, seed))
        if report:
            warnings += filter(None, [language_doubt(gold.dataset)])
            sections.append(report_section(results[-1], gold, systems, warnings))
    if report:
        write_report(report, [result.name for result in results], sections)
    return Comparison(results)


def run_methods(
    gold: Gold,
    methods: Any,
    seed: int,
    with_candidates: bool,
    progress: Callable[[int, int], None] | None,
) -> list[SystemRun]:
    """Run the methods on the gold's dataset, and warn of any that was trained on it."""
    from keysift.api.systems import run_systems

    assert gold.conventions.depth is not None
    systems = run_systems(
        gold.dataset,
        methods,
        language=gold.normaliser.language,
        depth=gold.conventions.depth,
        seed=seed,
        with_candidates=with_candidates,
        progress=progress,
    )
    for system in systems:
        if system.seen:
            notice(
                f"{gold.dataset.name}: {system.name} was trained on {system.seen:,} of the "
                "documents it is scored on, so it will do worse on new ones."
            )
    return systems


def _methods_to_run(methods: Any, has_runs: bool) -> Any:
    """None for the default methods, [] for no method, or else a list or mapping of them."""
    if methods is None:
        return [] if has_runs else None
    if isinstance(methods, str) or not isinstance(methods, Iterable):
        return [methods]
    chosen = methods if isinstance(methods, Mapping) else list(methods)
    if not chosen and not has_runs:
        raise OptionError("There is nothing to compare. Give methods, runs, or neither.")
    return chosen or []


def _check_methods(dataset: Dataset, methods: Any) -> None:
    from keysift.api.systems import check_methods

    check_methods(methods, dataset.language or "en")
    require_texts(dataset, "running a method")


def _outside_systems(runs: Mapping[str, Any] | None) -> list[SystemRun]:
    if runs is None:
        return []
    if not isinstance(runs, Mapping) or any(map(_is_phrase_list, runs.values())):
        raise OptionError('Give runs by name, as in runs={"mine": {"doc1": ["oil spill"]}}.')
    return [SystemRun(str(name), load_run(source)) for name, source in runs.items()]


def _is_phrase_list(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], str)


def _datasets(sources: Any, language: str | None, stemmed: bool | None) -> list[Dataset]:
    # A list of mappings is one dataset's records; any other list holds several datasets.
    is_several = isinstance(sources, list | tuple) and not all(
        isinstance(source, Mapping | Document) for source in sources
    )
    datasets = []
    times_named: Counter[str] = Counter()
    for source in sources if is_several else [sample_path() if sources is None else sources]:
        dataset = load_labelled(source, language, stemmed)
        times_named[dataset.name] += 1
        if times_named[dataset.name] > 1:
            dataset = replace(dataset, name=f"{dataset.name} ({times_named[dataset.name]})")
        datasets.append(dataset)
    return datasets


def _warnings(gold: Gold) -> list[str]:
    warnings = [warning] if (warning := distortions(gold)) else []
    if is_sample(gold.dataset):
        warnings.append(
            "The built-in sample is invented and model-labelled: a demo, not evidence. "
            "Compare on your own documents before you choose."
        )
    return warnings


def _check_names(systems: Sequence[SystemRun]) -> None:
    [(name, count)] = Counter(system.name for system in systems).most_common(1)
    if count > 1:
        raise OptionError(f"Two systems are named {name!r}. Give each a name of its own.")
