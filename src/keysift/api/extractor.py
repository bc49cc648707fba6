"""The Extractor: a method, a language, and whatever it has been fitted on."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, Self, TypeVar

from keysift.analysis.batch import Batch
from keysift.analysis.detection import detect_language, language_doubts, resolve_language
from keysift.api.texts import Text, as_text, check_collection, in_batches
from keysift.errors import InputError, OptionError, notice, whole_number
from keysift.languages import AUTO, language_name, language_or_auto
from keysift.methods import registry
from keysift.methods.base import Method
from keysift.methods.options import parse_spec
from keysift.methods.statistics import CorpusMethod, Statistics
from keysift.storage import FilePath
from keysift.types import Keyphrase

Result = TypeVar("Result")
_Kind = tuple[str, bool]  # a text's language, and whether it comes without tags


class Extractor:
    """Extracts keyphrases with one method. Threads may share it.

    `method` is a name, `name:key=value,...`, or a function from a text to phrases. `language` is
    a code, a name or `auto`. `nlp` is a spaCy pipeline to tag with in place of keysift's tagger.
    `options` are the method's own, and the controls that all methods have: `min_words`,
    `max_words`, `diversity`, `stop_words`, `stop_phrases` and `vocabulary`.
    """

    def __init__(
        self,
        method: str | Callable[[str], Any] = "auto",
        language: str = "en",
        *,
        nlp: Any = None,
        **options: Any,
    ) -> None:
        if isinstance(method, str):
            name, in_spec = parse_spec(method)
            if name.endswith(".keysift"):
                raise OptionError(
                    f"{method} is a model, not a method. Give it with --model, or to keysift.load."
                )
            self._method = registry.create(name, in_spec | options)
            self.name = method.strip()
        elif isinstance(method, Extractor):
            raise OptionError("That is an extractor already. Call its own extract method.")
        elif callable(method):
            self.name = getattr(method, "__name__", type(method).__name__).strip("<>")
            self._method = registry.from_function(method, self.name, options)
        else:
            raise OptionError(f"A method is a name such as 'yake', or a function; not {method!r}.")
        if nlp is not None and not hasattr(nlp, "pipe_names"):
            raise OptionError(f"nlp must be a loaded spaCy pipeline, not {nlp!r:.80}.")
        self.language = language_or_auto(language)
        self._nlp = nlp
        if self.language != AUTO:
            self._method.stop_stems(self.language)  # Checks them.

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r}, language={self.language!r})"

    def extract(self, text: Any, top_n: int = 10) -> list[Keyphrase]:
        """The best phrases of a string or a spaCy Doc, best first."""
        texts = [as_text(text, "The text", self._nlp)]
        top_n = whole_number("top_n", top_n, 0)
        [keyphrases] = _with_notices([_extract(self._method, self.language, top_n, texts)])
        return keyphrases

    def extract_many(
        self, texts: Iterable[Any], top_n: int = 10, jobs: int = 1
    ) -> Iterator[list[Keyphrase]]:
        """Each text's best phrases, lazily and in order. A missing value gives an empty list.

        `jobs` is the number of worker processes; -1 uses every core.
        """
        check_collection(texts)
        work = partial(_extract, self._method, self.language, whole_number("top_n", top_n, 0))
        return _with_notices(_map(work, in_batches(texts, self._nlp), jobs))

    @property
    def uses_statistics(self) -> bool:
        """Whether `fit` makes a difference to this method."""
        return isinstance(self._method, CorpusMethod)

    def fit(self, texts: Iterable[Any], jobs: int = 1) -> Self:
        """Count document frequencies over `texts`, in place of any counted before."""
        check_collection(texts)
        if self.uses_statistics:
            batches = in_batches(texts)
            first = next(batches, [])
            if not first:
                notice("There were no texts to fit on, so general word frequencies are used.")
            language = resolve_language(self.language, (text.string for text in first))
            parts = _map(partial(_count, language), chain([first], batches), jobs)
            self._use_statistics(Statistics.total(language, parts))
        return self

    def save_statistics(self, path: FilePath) -> None:
        """Write the document frequencies that `fit` counted."""
        statistics = self._corpus_method().statistics
        if statistics is None:
            raise OptionError("There are no document frequencies to save yet. Call fit first.")
        statistics.save(path)

    def load_statistics(self, path: FilePath) -> Self:
        """Use document frequencies that `save_statistics` wrote."""
        statistics = Statistics.load(path)
        if self.language not in (AUTO, statistics.language):
            raise InputError(
                f"{path} holds frequencies for {language_name(statistics.language)}, not "
                f"{language_name(self.language)}. Set the language to {statistics.language}."
            )
        self._use_statistics(statistics)
        return self

    @property
    def _statistics(self) -> Statistics | None:
        return self._method.statistics if isinstance(self._method, CorpusMethod) else None

    def _use_statistics(self, statistics: Statistics) -> None:
        self._method = replace(self._corpus_method(), statistics=statistics)

    def _corpus_method(self) -> CorpusMethod:
        if not isinstance(self._method, CorpusMethod):
            raise OptionError(f"{self.name} uses no document frequencies; tfidf and kpminer do.")
        return self._method


def extract(
    text: Any,
    method: str | Callable[[str], Any] = "auto",
    top_n: int = 10,
    language: str = "en",
    **options: Any,
) -> list[Keyphrase]:
    """The best phrases of one text, best first. See `Extractor` for methods and options."""
    return Extractor(method, language, **options).extract(text, top_n)


def analyse(texts: list[Text], language: str, method: Method) -> Batch:
    strings, tags = [text.string for text in texts], [text.tags for text in texts]
    return Batch(strings, language, tags, method.stop_stems(language))


@dataclass(frozen=True)
class _Reply:
    """What a batch of texts gave. Texts that can be analysed together make one part."""

    parts: dict[_Kind, Iterable[list[Keyphrase]]]
    kinds: list[_Kind]  # of each text
    doubts: dict[str, str]  # notices for the caller's process to give

    def __iter__(self) -> Iterator[list[Keyphrase]]:
        remaining = {kind: iter(part) for kind, part in self.parts.items()}
        return (next(remaining[kind]) for kind in self.kinds)


def _extract(method: Method, language: str, top_n: int, texts: list[Text]) -> _Reply:
    kinds = [
        (detect_language(text.string) if language == AUTO else language, text.tags is None)
        for text in texts
    ]
    parts, doubts = {}, dict[str, str]()
    for kind in dict.fromkeys(kinds):
        alike = [text for text, own in zip(texts, kinds, strict=True) if own == kind]
        batch = analyse(alike, kind[0], method)
        parts[kind] = method.keyphrases(batch, top_n)
        doubts = language_doubts(batch) | doubts
    return _Reply(parts, kinds, doubts)


def _count(language: str, texts: list[Text]) -> Statistics:
    return Statistics.of(Batch([text.string for text in texts], language))


def _map(
    work: Callable[[list[Text]], Result], batches: Iterator[list[Text]], jobs: int
) -> Iterator[Result]:
    jobs = _usable_cores() if jobs == -1 else whole_number("jobs", jobs, 1)
    if jobs == 1:
        return map(work, batches)
    from keysift.api.workers import map_in_order

    return map_in_order(work, batches, jobs)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _with_notices(replies: Iterable[_Reply]) -> Iterator[list[Keyphrase]]:
    given: set[str] = set()
    for reply in replies:
        for language, doubt in reply.doubts.items():
            if language not in given:
                given.add(language)
                notice(doubt)
        yield from reply
