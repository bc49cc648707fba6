"""Parsing JSON and JSON Lines, within the limit on nesting."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from keysift import limits
from keysift.errors import InputError
from keysift.io.decoding import read_lines, too_long
from keysift.io.file import File

# Code fences and comments, as in text copied from a chat.
_NOT_DATA = re.compile(r"\s*(```|//|#|$)")
_BETWEEN_VALUES = re.compile(r"[\s,]*")


class _RepeatedKeyError(ValueError):
    pass


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise _RepeatedKeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_object, strict=False)


def read_values(file: File) -> Iterator[tuple[int, Any]]:
    """Each top-level value with its line number. JSON Lines is streamed, whatever its name."""
    lines = enumerate(read_lines(file), 1)
    filled = ((number, line) for number, line in lines if not _NOT_DATA.match(line))
    first = next(filled, None)
    if first is None:
        return
    number, line = first
    ending = line.rstrip()[-1]
    if (file.format == "jsonl" and ending not in "[{,") or _is_complete(line):
        for number, line in chain([first], filled):
            yield from _parse(line.rstrip(), file.name, number)
        return
    parts, size = [line], 0
    for _, line in lines:
        parts.append("\n" if _NOT_DATA.match(line) else line)
        if (size := size + len(line)) > limits.MAX_RECORD_CHARACTERS:
            raise too_long(f"{file.name}, as one JSON value,", limits.MAX_RECORD_CHARACTERS)
    yield from _parse("".join(parts), file.name, number)


def _is_complete(line: str) -> bool:
    if not line.rstrip().endswith("}") or not line.lstrip().startswith("{"):
        return False
    try:
        _DECODER.decode(line)
    except (ValueError, RecursionError):
        return False
    return True


def _parse(text: str, name: str, first_line: int) -> Iterator[tuple[int, Any]]:
    line, start, end = first_line, 0, len(text) - len(text.lstrip())
    while end < len(text):
        line += text.count("\n", start, end)
        start = end
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{name}, line {first_line + error.lineno - 1}: this is not valid JSON "
                f"({error.msg.removesuffix(' at')} at column {error.colno}). Mend or remove it."
            ) from None
        except _RepeatedKeyError as error:
            raise InputError(
                f"{name}, line {line}: the key or id {error.args[0]!r} is repeated in the "
                "object that starts here. Keep one."
            ) from None
        except RecursionError:
            raise _too_deep(name, line) from None
        except ValueError:
            raise InputError(f"{name}, line {line}: a number is too long. Quote it.") from None
        brackets = text.count("[", start, end) + text.count("{", start, end)
        if brackets > limits.MAX_JSON_DEPTH and _depth(value) > limits.MAX_JSON_DEPTH:
            raise _too_deep(name, line)
        yield line, value
        if end < len(text) and (gap := _BETWEEN_VALUES.match(text, end)):
            end = gap.end()


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [item for item in level if type(item) in (list, dict)]:
        depth += 1
        level = [*chain.from_iterable(i.values() if type(i) is dict else i for i in level)]
    return depth


def _too_deep(name: str, line: int) -> InputError:
    return InputError(
        f"{name}, line {line}: JSON nesting is past the limit of {limits.MAX_JSON_DEPTH} levels. "
        "Flatten it."
    )
