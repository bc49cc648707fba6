"""Single values from files and frames: ids, texts, numbers and missing ones."""

import math
import re
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any, NamedTuple

from keysift import limits
from keysift.errors import InputError
from keysift.io.decoding import too_long

_WHOLE_NUMBER = re.compile(r"-?(0|[1-9]\d*)\.0")


class Record(NamedTuple):
    """One row or object, and where it is, for messages."""

    place: str
    fields: Mapping[str, Any]


def is_missing(value: Any) -> bool:
    """Whether this is None, NaN, or pandas' NA or NaT."""
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return isinstance(value, Number) and value != value


def is_blank(value: Any) -> bool:
    return not value or value.isspace() if isinstance(value, str) else is_missing(value)


def is_number(value: Any) -> bool:
    return isinstance(value, Number) and not isinstance(value, bool)


def is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def as_text(value: Any, place: str, what: str = "text") -> str:
    """A cell as it would be shown: nothing for a missing value, and 7 for 7.0."""
    if isinstance(value, str) or type(value) is int:
        return str(value)
    if is_missing(value):
        return ""
    if is_collection(value):
        raise InputError(f"{place}: the {what} must be a string, not {shown(value)}.")
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    if is_number(value) and _WHOLE_NUMBER.fullmatch(str(value)):
        return str(value)[:-2]
    return str(value)


def as_id(value: Any, place: str) -> str:
    """An id as a string, so that 7, 7.0, "7" and "7.0" are the same one."""
    text = as_text(value, place, "id").strip()
    if not text:
        raise InputError(f"{place}: the id is empty. Give every document one, or delete the row.")
    if text.endswith(".0") and _WHOLE_NUMBER.fullmatch(text):
        return text[:-2]
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def as_number(value: Any, place: str, what: str) -> float:
    """A finite number, also from text with a decimal comma or a typographic minus."""
    spelled = value
    if isinstance(value, str):
        spelled = unicodedata.normalize("NFKC", value).strip().replace("−", "-")
        if not re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", spelled):  # 1,234 could be either.
            spelled = spelled.replace(",", ".")
    try:
        number = float(spelled)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        found = "empty" if is_blank(value) else shown(value)
        raise InputError(f"{place}: the {what} is {found}. Give a number, such as 2 or 0.5.")
    return number


def document_text(title: Any, body: Any, place: str) -> str:
    """The title, a blank line and the body. A body may be a list of paragraphs or tokens."""
    if isinstance(body, list | tuple):
        parts = [as_text(part, place) for part in body]
        body = ("\n\n" if any(" " in part for part in parts) else " ").join(parts)
    heading, text = as_text(title, place, "title").strip(), as_text(body, place)
    if heading and text.lstrip().partition("\n")[0].strip() != heading:
        text = f"{heading}\n\n{text}" if text.strip() else heading
    if len(text) > limits.MAX_DOCUMENT_CHARACTERS:
        raise too_long(f"{place}: the text", limits.MAX_DOCUMENT_CHARACTERS)
    return text


def plain(value: Any) -> Any:
    """A cell as a value that JSON can hold. Dates become ISO 8601 text."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if is_collection(value):
        return [plain(item) for item in value]
    if hasattr(value, "isoformat"):
        return value.isoformat().removesuffix("T00:00:00")
    return None if value is None else as_text(value, "")


def shown(value: Any) -> str:
    """A value cut short enough for a message."""
    return repr(value[:80]) if isinstance(value, str) else reprlib.repr(value)
