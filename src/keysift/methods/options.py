"""Declaring, parsing and checking a method's options."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import Field, field, fields
from numbers import Integral, Real
from typing import Any

from keysift.errors import OptionError, unknown
from keysift.languages import NAMES

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def option(
    default: Any,
    about: str,
    *,
    kind: type | None = None,
    low: float = -math.inf,
    high: float = math.inf,
    choices: Sequence[str] = (),
) -> Any:
    """A dataclass field that users may set. Its kind is its default's, unless that is None."""
    rules = {"about": about, "kind": kind or type(default), "range": (low, high)}
    return field(default=default, metadata={**rules, "choices": choices})


def options_of(method: Any) -> dict[str, "Field[Any]"]:
    return {entry.name: entry for entry in fields(method) if "about" in entry.metadata}


def parse_spec(spec: str) -> tuple[str, dict[str, str]]:
    """Split `name:key=value,key=value`."""
    name, _, rest = spec.partition(":")
    options: dict[str, str] = {}
    for setting in filter(str.strip, rest.split(",")):
        key, equals, value = (part.strip() for part in setting.partition("="))
        key = key.replace("-", "_")
        if not equals or key in options:
            raise OptionError(
                f"Cannot read {setting!r} in the method {spec!r}. Give each option once, as "
                "key=value, such as singlerank:window=5,candidates=nouns."
            )
        options[key] = value
    return name.strip().lower(), options


def checked(method: Any, name: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The given options as values of the right kind. Strings are parsed."""
    declared = options_of(method)
    for key in given:
        if key not in declared:
            raise unknown(f"{name} option", key, declared)
    return {key: _value(f"{name}'s {key}", declared[key], value) for key, value in given.items()}


def _value(label: str, declared: "Field[Any]", value: Any) -> Any:
    kind, choices = declared.metadata["kind"], declared.metadata["choices"]
    if value is None and not declared.default and kind is not bool:
        return declared.default
    if kind is tuple:
        # scikit-learn takes stop_words="english".
        if declared.name == "stop_words" and isinstance(value, str) and value in NAMES.values():
            raise OptionError(
                f"{label} must be a list of words, not the language {value!r}. The built-in stop "
                "list is always used, and follows the language option."
            )
        phrases = value.split(";") if isinstance(value, str) else value
        if isinstance(phrases, Iterable):
            phrases = list(phrases)
            if all(isinstance(phrase, str) for phrase in phrases):
                return tuple(sorted({" ".join(phrase.split()) for phrase in phrases} - {""}))
        raise OptionError(f"{label} must be a list of strings, not {type(value).__name__}.")
    if kind is str:
        if choices and value not in choices:
            raise unknown(f"value for {label}:", value, choices)
        return str(value)
    if kind is bool:
        if str(value).lower() not in _TRUTH:
            raise OptionError(f"{label} must be true or false, not {value!r}.")
        return _TRUTH[str(value).lower()]
    return _number(label, kind, value, *declared.metadata["range"])


def _number(label: str, kind: type, value: Any, low: float, high: float) -> Any:
    fits = isinstance(value, str | (Integral if kind is int else Real))
    try:
        number = kind(value) if fits and not isinstance(value, bool) else math.nan
    except ValueError:
        number = math.nan
    if not low <= number <= high or abs(number) == math.inf:
        wanted = "a whole number" if kind is int else "a number"
        extent = f"of at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
        raise OptionError(f"{label} must be {wanted} {extent}, not {value!r}.")
    return number
