"""The phrases in a value, however they are spelled: as gold, or as a ranked list."""

from collections.abc import Mapping
from typing import Any

from keysift.errors import InputError
from keysift.io.cells import CellSplitter
from keysift.io.names import ONE_PHRASE, TIERS, has_role, simplified
from keysift.io.values import as_number, as_text, is_collection, is_missing, is_number, shown
from keysift.types import GoldPhrase, Keyphrase

_PHRASE_KEYS = (*ONE_PHRASE.split(), "variants", "text", "name", "word")
_GRADE_KEYS = tuple(name for tier in TIERS["grade"] for name in sorted(tier))


def gold_phrases(value: Any, place: str, splitter: CellSplitter) -> list[GoldPhrase]:
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    return [
        GoldPhrase((item,)) if type(item) is str else _gold_phrase(item, place)
        for item in _items(value, place, splitter)
    ]


def ranked_phrases(value: Any, place: str, splitter: CellSplitter) -> list[str]:
    if isinstance(value, set | frozenset):
        raise InputError(f"{place}: a set has no order. Give a list, with the best phrase first.")
    return [
        item if type(item) is str else _ranked_phrase(item, place)
        for item in _items(value, place, splitter)
    ]


def _items(value: Any, place: str, splitter: CellSplitter) -> Any:
    if type(value) is list:
        return value
    if isinstance(value, str):
        value = splitter.split(value, place)
    if isinstance(value, Mapping):
        for key, inner in value.items():  # A language model's {"keywords": [...]}.
            if isinstance(inner, list) and has_role(key, "keyphrases", "predictions"):
                return inner
        if isinstance(value.get("phrase"), str):
            return [value]
        return [{"phrase": phrase, "grade": grade} for phrase, grade in value.items()]
    if isinstance(value, bool):
        raise InputError(f"{place}: expected a list of keyphrases, not {value}.")
    if is_collection(value):
        return value
    return [] if is_missing(value) else [value]


def _gold_phrase(item: Any, place: str) -> GoldPhrase:
    if isinstance(item, GoldPhrase):  # One made by hand may hold a bare string.
        return GoldPhrase(_variants(item.variants, place), item.grade)
    if isinstance(item, Keyphrase):
        return GoldPhrase((item.phrase,))
    phrase, grade = _phrase_and_number(item, place)
    return GoldPhrase(_variants(phrase, place), as_number(grade, place, "grade"))


def _ranked_phrase(item: Any, place: str) -> str:
    if type(item) is dict and type(phrase := item.get("phrase")) is str:
        return phrase
    if isinstance(item, Keyphrase | GoldPhrase):
        return item.phrase
    return _variants(_phrase_and_number(item, place)[0], place)[0]


def _phrase_and_number(item: Any, place: str) -> tuple[Any, Any]:
    if isinstance(item, Mapping):
        fields = {simplified(str(key)): value for key, value in item.items()}
        key = next((key for key in _PHRASE_KEYS if key in fields), None)
        if key is not None:
            number = next((fields[key] for key in _GRADE_KEYS if key in fields), 1)
            others = fields.get("variants") if key != "variants" else None
            return [fields[key], *others] if isinstance(others, list) else fields[key], number
        if len(item) == 1 and all(map(is_number, item.values())):
            return next(iter(item.items()))
        raise InputError(f'{place}: {shown(item)} has no "phrase". Add that key.')
    if not is_collection(item):
        return item, 1
    parts = list(item)
    if len(parts) == 2 and is_number(parts[0]) != is_number(parts[1]):
        return (parts[1], parts[0]) if is_number(parts[0]) else (parts[0], parts[1])
    return parts, 1


def _variants(phrase: Any, place: str) -> tuple[str, ...]:
    spellings = phrase if is_collection(phrase) and not isinstance(phrase, Mapping) else [phrase]
    return tuple(as_text(spelling, place, "keyphrase") for spelling in spellings) or ("",)
