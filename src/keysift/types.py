"""The values that pass between keysift's layers."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

Split = Literal["train", "dev", "test"]

# Document id -> predicted phrases, best first.
Run = dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class Keyphrase:
    """An extracted phrase. It unpacks as `(phrase, score)`; a higher score is better.

    `spans` are the (start, end) offsets of its occurrences in the caller's string.
    """

    phrase: str
    score: float
    spans: tuple[tuple[int, int], ...] = ()

    def __iter__(self) -> Iterator[Any]:
        return iter((self.phrase, self.score))

    def __getitem__(self, index: int) -> Any:
        return (self.phrase, self.score)[index]

    def __len__(self) -> int:
        return 2

    def to_dict(self) -> dict[str, Any]:
        """The phrase as `keysift extract --format jsonl` writes it."""
        return {"phrase": self.phrase, "score": self.score, "spans": [*map(list, self.spans)]}


@dataclass(frozen=True, slots=True)
class GoldPhrase:
    """One correct keyphrase: its accepted spellings, and how much it is worth."""

    variants: tuple[str, ...]
    grade: float = 1.0

    @property
    def phrase(self) -> str:
        return self.variants[0]


@dataclass(frozen=True, slots=True)
class Document:
    """A text and its gold keyphrases as the source gave them, blanks and repeats included.

    `text` is None where the source holds gold alone, and empty where the text itself is.
    """

    id: str
    text: str | None
    keyphrases: tuple[GoldPhrase, ...] = ()
    split: Split | None = None


@dataclass(frozen=True)
class Dataset:
    """Labelled documents. Iterating gives all of them, whatever their split.

    `language` and `stemmed_gold` (it is stemmed already) are None unless declared.
    `empty_ids` names the documents that were left out on loading because they had no text.
    """

    name: str
    documents: tuple[Document, ...] = field(repr=False)
    language: str | None = None
    stemmed_gold: bool | None = None
    empty_ids: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

    def __len__(self) -> int:
        return len(self.documents)

    @property
    def has_splits(self) -> bool:
        """Whether some documents are set aside for testing and others are not."""
        return 0 < len(self._in("test")) < len(self.documents)

    @property
    def train(self) -> "Dataset":
        """What to fit on: the train split, or every document if there are no splits."""
        if not self.has_splits:
            return self
        return replace(self, documents=self._in("train", None) or self._in("dev"))

    @property
    def test(self) -> "Dataset":
        """What to score: the test split, or every document if there are no splits."""
        return replace(self, documents=self._in("test")) if self.has_splits else self

    def _in(self, *splits: Split | None) -> tuple[Document, ...]:
        return tuple(document for document in self.documents if document.split in splits)


@dataclass(frozen=True)
class SystemRun:
    """What one system predicted for the documents being scored.

    `seen` counts those that it was trained on. `candidates` holds every phrase it considered.
    """

    name: str
    run: Run = field(repr=False)
    words_per_second: float | None = None
    seen: int = 0
    candidates: Run | None = field(default=None, repr=False)
