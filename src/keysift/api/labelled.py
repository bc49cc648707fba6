"""Loading a dataset to score on, with its language settled."""

from itertools import islice
from pathlib import Path
from typing import Any

from keysift.analysis.detection import resolve_language
from keysift.errors import notice
from keysift.io import catalogue
from keysift.io.datasets import load_dataset
from keysift.languages import AUTO, language_name
from keysift.types import Dataset

# Shorter texts have too few stop words to raise a doubt about their language.
_TELLING_CHARACTERS = 300
_SAMPLED_TEXTS = 9


def load_labelled(source: Any, language: str | None, stemmed_gold: bool | None) -> Dataset:
    dataset = load_dataset(source, language=language, stemmed_gold=stemmed_gold)
    if doubt := language_doubt(dataset):
        notice(doubt)
    return dataset


def language_doubt(dataset: Dataset) -> str | None:
    if dataset.language:
        return None
    texts = (document.text or "" for document in dataset)
    telling = (text for text in texts if len(text) >= _TELLING_CHARACTERS)
    if (likely := resolve_language(AUTO, islice(telling, _SAMPLED_TEXTS))) == "en":
        return None
    return (
        f"{dataset.name} looks like {language_name(likely)}, but is being read as English. "
        f"Set the language to {likely}, or to auto."
    )


def sample_path() -> Path:
    """The built-in sample. By name, a file called `sample` would be taken instead."""
    return catalogue.LISTINGS["sample"].path


def is_sample(dataset: Dataset) -> bool:
    return dataset.name == "sample" and {document.text for document in dataset} == {
        document.text for document in load_dataset(sample_path())
    }
