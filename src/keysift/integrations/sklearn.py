"""Keyphrases as features, and keysift's measures as scorers, for scikit-learn."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from keysift.analysis.detection import resolve_language
from keysift.api.evaluate import evaluate
from keysift.api.texts import as_text, check_collection
from keysift.errors import InputError, import_extra, unknown, whole_number
from keysift.evaluation.measures import parse_measure
from keysift.evaluation.normalise import Normaliser
from keysift.integrations._arguments import AnyMethod, own_extractor, scoring_conventions
from keysift.types import Document, Keyphrase

import_extra("sklearn", "sklearn", "keysift.integrations.sklearn")

from sklearn.base import BaseEstimator, TransformerMixin  # noqa: E402
from sklearn.pipeline import Pipeline  # noqa: E402
from sklearn.utils.validation import check_is_fitted  # noqa: E402

__all__ = ["KeyphraseVectorizer", "keyphrase_scorer"]

_WEIGHTS: dict[str, Callable[[Keyphrase], float]] = {
    "count": lambda found: len(found.spans) or 1,  # A function's phrase may not be in the text.
    "binary": lambda found: 1,
    "score": lambda found: found.score,
}


# A sparse matrix cannot be wrapped in a frame, whatever `set_config` asks for.
class KeyphraseVectorizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[misc, call-arg]
    """Turns texts into a sparse matrix, with a column for each keyphrase found in `fit`.

    Phrases that differ only in case or inflection share a column.

    Args:
        method: A method name, a function from a text to phrases, or an Extractor, which is copied.
        top_n: How many phrases to take from each text.
        language: The default is the Extractor's own, or English.
        weight: What a cell holds: the phrase's "count" in the text, "binary" for 1, or its "score".
        min_df: Keep the phrases that were extracted from at least this many texts.
        options: The method's options. Each is a parameter for `set_params` and grid searches.

    Attributes:
        extractor_: The fitted Extractor.
        language_: The language whose stemmer merges phrases.
        vocabulary_: Feature name -> column. A name is the commonest spelling, in lower case.
    """

    def __init__(
        self,
        method: AnyMethod = "auto",
        top_n: int = 10,
        language: str | None = None,
        *,
        weight: str = "count",
        min_df: int = 1,
        **options: Any,
    ) -> None:
        self.method = method
        self.top_n = top_n
        self.language = language
        self.weight = weight
        self.min_df = min_df
        self._options = options

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {**super().get_params(deep), **self._options}

    def set_params(self, **params: Any) -> Self:
        """Set parameters. Any other name is an option of the method, which `fit` checks."""
        named = super().get_params(deep=False)
        for name, value in params.items():
            if name in named:
                setattr(self, name, value)
            else:
                self._options = self._options | {name: value}
        return self

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Count document frequencies if the method uses them, and choose the columns."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[Any], y: Any = None) -> "csr_matrix[np.float64]":
        """`fit` and `transform`, extracting only once."""
        if self.weight not in _WEIGHTS:
            raise unknown("weight", self.weight, _WEIGHTS)
        min_df = whole_number("min_df", self.min_df, 1)
        extractor = own_extractor(self.method, self.language, self._options)
        texts = list(_one_column(X))
        if extractor.uses_statistics and extractor._statistics is None:
            extractor.fit(texts)
        found = list(extractor.extract_many(texts, self.top_n))
        strings = (as_text(text, "A text").string for text in texts)
        language = resolve_language(extractor.language, strings)
        keys = _keys_by_name(found, Normaliser(language), min_df)

        self.extractor_ = extractor
        self.language_ = language
        self.vocabulary_ = {name: column for column, name in enumerate(keys)}
        self._column_by_key = {key: column for column, key in enumerate(keys.values())}
        return self._matrix(found)

    def transform(self, X: Iterable[Any]) -> "csr_matrix[np.float64]":
        """A row for each text. Phrases that have no column are left out."""
        check_is_fitted(self)
        return self._matrix(self.extractor_.extract_many(_one_column(X), self.top_n))

    def predict(self, X: Iterable[Any]) -> list[list[Keyphrase]]:
        """Each text's best phrases, with a column or not. `keyphrase_scorer` scores these."""
        check_is_fitted(self)
        return list(self.extractor_.extract_many(_one_column(X), self.top_n))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The phrase of each column."""
        check_is_fitted(self)
        return np.array(list(self.vocabulary_), dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags

    def _matrix(self, found: Iterable[list[Keyphrase]]) -> "csr_matrix[np.float64]":
        key_of, weigh = Normaliser(self.language_), _WEIGHTS[self.weight]
        values: list[float] = []
        columns: list[int] = []
        row_bounds = [0]
        for phrases in found:
            row: dict[int, float] = {}
            for keyphrase in phrases:
                if (column := self._column_by_key.get(key_of(keyphrase.phrase))) is not None:
                    row.setdefault(column, weigh(keyphrase))
            columns += row
            values += row.values()
            row_bounds.append(len(columns))
        shape = len(row_bounds) - 1, len(self.vocabulary_)
        return csr_matrix((values, columns, row_bounds), shape, np.float64).sorted_indices()


def _one_column(texts: Any) -> Iterator[Any]:
    """The texts. A ColumnTransformer gives a table of one column when it is named in a list."""
    shape: tuple[int, ...] = getattr(texts, "shape", ())
    if len(shape) == 2:
        if shape[1] != 1:
            raise InputError(
                f"Expected texts but got a table of {shape[1]} columns. Give the column of texts, "
                "or choose it with a ColumnTransformer."
            )
        texts = np.asarray(texts, dtype=object)[:, 0]
    check_collection(texts)
    yield from texts


def _keys_by_name(found: list[list[Keyphrase]], key_of: Normaliser, min_df: int) -> dict[str, str]:
    """The name and matching key of each column, in alphabetical order."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for phrases in found:
        for key, phrase in {key_of(phrase): phrase for phrase, _ in phrases}.items():
            spellings[key][phrase.lower()] += 1
    keys = {
        max(sorted(counts), key=counts.__getitem__): key
        for key, counts in spellings.items()
        if counts.total() >= min_df
    }
    if not keys:
        fix = f"Lower min_df from {min_df}." if spellings else "Check the texts and the options."
        raise InputError(f"No keyphrase is left to make a column of. {fix}")
    return dict(sorted(keys.items()))


def keyphrase_scorer(
    measure: str = "MAP",
    *,
    language: str | None = None,
    stemmed_gold: bool | None = None,
    **conventions: Any,
) -> Callable[[Any, Iterable[Any], Iterable[Any]], float]:
    """A `scoring` argument for grid searches and cross-validation, where `y` is gold keyphrases.

    It scores the ranked phrases that the estimator's `predict` gives. `language` defaults to the
    vectorizer's. The options are those of `keysift.evaluate`.
    """
    scoring_conventions(conventions)
    name = str(parse_measure(measure))
    return partial(_score, name, language, {"stemmed_gold": stemmed_gold, **conventions})


def _score(
    measure: str,
    language: str | None,
    options: dict[str, Any],
    estimator: Any,
    X: Iterable[Any],
    y: Iterable[Any] | None = None,
) -> float:
    if y is None:
        raise InputError("Scoring needs gold. Give a list of keyphrases for each text as y.")
    gold = [{"id": row, "keyphrases": phrases} for row, phrases in enumerate(y)]
    run = [{"id": row, "keyphrases": phrases} for row, phrases in enumerate(estimator.predict(X))]
    if len(gold) != len(run):
        raise InputError(f"y has {len(gold)} items for {len(run)} texts. Give one list for each.")
    if _holds_texts(X):  # Empty ones are left out, and `gold_subset` looks into the rest.
        for record, text in zip(gold, _one_column(X), strict=True):
            record["text"] = as_text(text, "A text").string
    while isinstance(estimator, Pipeline):
        estimator = estimator[-1]
    language = language or getattr(estimator, "language_", None)
    return evaluate(gold, run, [measure], language=language, **options)[measure]


def _holds_texts(X: Any) -> bool:
    """Whether X is texts, and not records from which a Pipeline's first steps take them."""
    is_one_column = tuple(getattr(X, "shape", ())[1:]) in ((), (1,))
    return is_one_column and any(isinstance(text, str | Document) for text in _one_column(X))
