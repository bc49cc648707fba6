"""Extract keyphrases, find out which extractor suits your documents, and train a better one.

The names in `__all__` and in `keysift.integrations` are the public interface. Every other
module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from keysift.errors import InputError, KeysiftError, KeysiftWarning, MissingExtraError, OptionError
from keysift.types import Dataset, Document, GoldPhrase, Keyphrase
from keysift.version import __version__

if TYPE_CHECKING:
    from keysift.api.audit import audit
    from keysift.api.compare import compare
    from keysift.api.evaluate import evaluate
    from keysift.api.explain import explain
    from keysift.api.extractor import Extractor, extract
    from keysift.api.trained import load
    from keysift.api.training import train
    from keysift.io.datasets import load_dataset

# Imported on first use, so that `import keysift` and `keysift --help` are instant.
_HOMES = {
    "Extractor": "keysift.api.extractor",
    "audit": "keysift.api.audit",
    "compare": "keysift.api.compare",
    "evaluate": "keysift.api.evaluate",
    "explain": "keysift.api.explain",
    "extract": "keysift.api.extractor",
    "load": "keysift.api.trained",
    "load_dataset": "keysift.io.datasets",
    "train": "keysift.api.training",
}

__all__ = [
    "Dataset",
    "Document",
    "Extractor",
    "GoldPhrase",
    "InputError",
    "Keyphrase",
    "KeysiftError",
    "KeysiftWarning",
    "MissingExtraError",
    "OptionError",
    "__version__",
    "audit",
    "compare",
    "evaluate",
    "explain",
    "extract",
    "load",
    "load_dataset",
    "train",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'keysift' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
