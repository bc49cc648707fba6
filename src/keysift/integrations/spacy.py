"""The `keysift` component for spaCy pipelines.

spaCy imports this module whenever any pipeline is made, so the engine is imported only on use.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import keysift
from keysift.errors import OptionError, import_extra, whole_number
from keysift.types import Keyphrase

import_extra("spacy", "spacy", "keysift.integrations.spacy")

from spacy.language import Language  # noqa: E402
from spacy.tokens import Doc  # noqa: E402

__all__ = ["KeyphraseComponent"]

_ATTRIBUTE = "keyphrases"
_USER_DATA_KEY = "keysift"
_STATE_FILE = "state.keysift"
_MANY_LANGUAGES = ("xx", "mul")


@Language.factory(
    "keysift",
    default_config={"method": "auto", "top_n": 10, "language": None, "model": None, "options": {}},
    assigns=[f"doc._.{_ATTRIBUTE}", "doc.spans"],
)
class KeyphraseComponent:
    """Sets `doc._.keyphrases`, and puts their occurrences in `doc.spans["keyphrases"]`.

    `nlp.add_pipe("keysift", config={...})` makes it. `model` is the path of a trained model, in
    place of a `method`; `options` are the method's; `language` defaults to the pipeline's.
    """

    def __init__(
        self,
        nlp: Language,
        name: str,
        method: str,
        top_n: int,
        language: str | None,
        model: str | None,
        options: dict[str, Any],
    ) -> None:
        if model is not None and method != "auto":
            raise OptionError(f"The {name} component has both a method and a model. Give one.")
        self.name = name
        self._top_n = whole_number("top_n", top_n, 0)
        self._language = language or ("auto" if nlp.lang in _MANY_LANGUAGES else str(nlp.lang))
        self._model = model
        self._options = options
        # A model is opened on first use: a saved pipeline holds its own copy, which spaCy hands
        # over only after this, and the original may be gone.
        self._extractor = None if model else keysift.Extractor(method, self._language, **options)
        Doc.set_extension(_ATTRIBUTE, getter=_get_keyphrases, setter=_set_keyphrases, force=True)

    @property
    def extractor(self) -> "keysift.Extractor":
        """The Extractor at work. What its `fit` counts is saved with the pipeline."""
        if self._extractor is None:
            self._extractor = self._open_model(Path(str(self._model)))
        return self._extractor

    def __call__(self, doc: Doc) -> Doc:
        [doc] = self.pipe([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        docs = iter(docs)
        while batch := list(islice(docs, batch_size)):
            found = self.extractor.extract_many(batch, self._top_n)
            for doc, keyphrases in zip(batch, found, strict=True):
                _set_keyphrases(doc, keyphrases)
                yield doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the model or the document frequencies. All else is in the pipeline's config."""
        from keysift.api.trained import TrainedExtractor

        file, extractor = Path(path, _STATE_FILE), self.extractor
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(extractor, TrainedExtractor):
            extractor.save(file)
        elif extractor._statistics is not None:
            extractor.save_statistics(file)
        else:
            file.unlink(missing_ok=True)  # An earlier pipeline may have been saved here.

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        file = Path(path, _STATE_FILE)
        if self._model:
            self._extractor = self._open_model(file)
        elif file.exists():
            self.extractor.load_statistics(file)
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        with TemporaryDirectory() as folder:
            self.to_disk(folder)
            file = Path(folder, _STATE_FILE)
            return file.read_bytes() if file.exists() else b""

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        with TemporaryDirectory() as folder:
            if data:
                Path(folder, _STATE_FILE).write_bytes(data)
            return self.from_disk(folder)

    def _open_model(self, path: Path) -> "keysift.Extractor":
        return keysift.load(path, language=self._language, **self._options)


def _get_keyphrases(doc: Doc) -> list[Keyphrase] | None:
    rows = doc.user_data.get(_USER_DATA_KEY)
    if rows is None:
        return None
    return [Keyphrase(phrase, score, tuple(map(tuple, spans))) for phrase, score, spans in rows]


def _set_keyphrases(doc: Doc, keyphrases: list[Keyphrase]) -> None:
    # Plain values, since a Doc goes through msgpack to be saved or to leave a worker process.
    doc.user_data[_USER_DATA_KEY] = [(each.phrase, each.score, each.spans) for each in keyphrases]
    occurrences = (
        doc.char_span(start, end, label=keyphrase.phrase, alignment_mode="expand")
        for keyphrase in keyphrases
        for start, end in keyphrase.spans
    )
    doc.spans[_ATTRIBUTE] = [span for span in occurrences if span is not None]
