"""Extractors that hold a trained model."""

import copy
from dataclasses import replace
from pathlib import Path
from typing import Any

from keysift.api.extractor import Extractor
from keysift.errors import OptionError
from keysift.languages import AUTO, language_code, language_name, language_or_auto
from keysift.methods.learned.method import Learned
from keysift.methods.learned.model import Model
from keysift.methods.options import checked, options_of
from keysift.storage import FilePath


class TrainedExtractor(Extractor):
    """What `keysift.train` and `keysift.load` give."""

    def __init__(self, model: Model, name: str, nlp: Any = None, **options: Any) -> None:
        super().__init__("auto", model.card["language"], nlp=nlp)
        self.name = name
        self._model = model
        self._method = Learned(
            trained=model, **checked(Learned, name, model.card["options"] | options)
        )

    @property
    def card(self) -> dict[str, Any]:
        """The model's language, options, training data, scores and weightiest features."""
        return copy.deepcopy(self._model.card)

    def save(self, path: FilePath) -> None:
        """Write the model, with the options in force, as one file that `keysift.load` opens."""
        options = {name: getattr(self._method, name) for name in options_of(Learned)}
        replace(self._model, card=self._model.card | {"options": options}).save(path)


def load(
    path: FilePath, *, language: str | None = None, nlp: Any = None, **options: Any
) -> TrainedExtractor:
    """Open a saved model. `options` replace the controls that it was saved with."""
    model = Model.load(path)
    own = language_code(model.card["language"])
    if language is not None and language_or_auto(language) not in (AUTO, own):
        raise OptionError(
            f"{path} was trained on {language_name(own)}, not {language}. Leave the language "
            "out, or train a model on text in that language."
        )
    return TrainedExtractor(model, Path(path).name, nlp, **options)
