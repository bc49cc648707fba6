"""Reading the arguments that the integrations have in common."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any

from keysift.api.extractor import Extractor
from keysift.errors import OptionError, unknown
from keysift.evaluation.conventions import Conventions
from keysift.languages import AUTO, language_or_auto
from keysift.methods.options import checked

AnyMethod = str | Callable[[str], Any] | Extractor


def own_extractor(method: AnyMethod, language: str | None, options: Mapping[str, Any]) -> Extractor:
    """A new extractor, or a copy of the given one with `options` in place of its own."""
    if not isinstance(method, Extractor):
        return Extractor(method, language or "en", **options)
    if language is not None and language_or_auto(language) not in (AUTO, method.language):
        raise OptionError(
            f"The language is {language!r}, but {method!r} has its own. Leave the language out."
        )
    extractor = copy.copy(method)
    extractor._method = replace(method._method, **checked(method._method, method.name, options))
    return extractor


def scoring_conventions(options: Mapping[str, Any]) -> Conventions:
    """Check the options that are passed on to scoring, before any work is done."""
    names = [field.name for field in fields(Conventions)]
    for name in options:
        if name not in names:
            raise unknown("scoring option", name, [*names, "language", "stemmed_gold"])
    return Conventions(**options)
