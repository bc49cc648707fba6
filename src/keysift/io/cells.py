"""Splitting one cell into its keyphrases."""

import ast
import json
import re
import warnings
from collections.abc import Iterable
from typing import Any

from keysift.display import counted
from keysift.errors import InputError, notice
from keysift.io.values import shown

_NOTHING = frozenset({"", "#N/A", "N/A", "n/a", "NA", "nan", "NULL", "null", "None"})
_STRONG_SEPARATOR = re.compile(r"[;；|\n\r\t]")
_STRING = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
# A separator in any of these belongs to the phrase: quotes, brackets, entities and 1,000.
_PROTECTED = r"""(?<!\w)"[^"\n]*"|\([^()\n]*\)|&(?:amp|quot|apos|[lg]t|nbsp|#\w+);|\d,\d{3}\b"""
# The first kind of separator that a cell has is the one used. Line breaks always separate.
_PIECES = {
    marks: re.compile(rf"(?:{_PROTECTED}|[^{marks}\n\r])+")
    for marks in (";；", "|", "\n\r", "\t", ",，、")
}


class CellSplitter:
    """Splits the cells of one column. The others show whether a lone comma is a separator."""

    def __init__(self, cells: Iterable[Any]) -> None:
        texts = [re.sub(_PROTECTED, "", cell.strip()) for cell in cells if isinstance(cell, str)]
        strong = sum(1 for text in texts if _STRONG_SEPARATOR.search(text))
        commas = sum(1 for text in texts if "," in text and not _STRONG_SEPARATOR.search(text))
        self._commas_are_unusual = strong >= max(1, commas)
        self._unsplit: list[tuple[str, str]] = []

    def split(self, cell: str, place: str) -> Any:
        """A list of phrases, or whatever JSON or Python container the cell spells."""
        text = cell.strip()
        if text in _NOTHING:
            return []
        if re.match(r"""[\[{(]+\s*["'“‘]|\[\s*[\[{\]]|\[\(""", text):
            parsed = _container(text)
            if parsed is not None:
                return parsed
            if text[0] != "(":
                raise InputError(
                    f"{place}: {shown(text)} starts as a list but is not valid JSON or Python. "
                    "Check its quotes and brackets."
                )
        if re.fullmatch(r"\[[^\[\]]*\]|\{[^{}]*\}", text):
            text = text[1:-1]
        text = re.sub(r"\r?\n\t", " ", text) if ";" in text else text  # A wrapped line.
        bare = re.sub(_PROTECTED, "", text)
        marks = next((marks for marks in _PIECES if any(mark in bare for mark in marks)), None)
        if marks is not None:
            pieces = [piece.strip() for piece in _PIECES[marks].findall(text) if piece.strip()]
            if not ("," in marks and len(pieces) == 2 and self._commas_are_unusual):
                return [_unquoted(piece) for piece in pieces]
            self._unsplit.append((place, text))
        return [_unquoted(text)]

    def report(self) -> None:
        if self._unsplit:
            place, text = self._unsplit[0]
            notice(
                f"{place}: {shown(text)} was kept as one phrase, since other cells are "
                f"not split by commas ({counted(len(self._unsplit), 'such cell')})."
            )


def _unquoted(phrase: str) -> str:
    return phrase[1:-1] if re.fullmatch(r'"[^"]*"', phrase) else phrase


def _container(text: str) -> Any:
    # NumPy prints arrays without commas, and Python would join the strings in them.
    if re.fullmatch(rf"\[{_STRING}(\s+{_STRING})+\]", text):
        text = f"[{','.join(re.findall(_STRING, text))}]"
    text = re.sub(r"\bnp\.\w+\(([^()]*)\)", r"\1", text)
    straightened = text.translate(str.maketrans("“”‘’", "\"\"''"))
    for spelling in (text, straightened):
        for parse in (json.loads, _literal):
            try:
                value = parse(spelling)
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
            return value if isinstance(value, list | tuple | dict | set) else None
    return None


def _literal(text: str) -> Any:
    with warnings.catch_warnings(action="ignore"):  # About escapes such as \d.
        return ast.literal_eval(text)
