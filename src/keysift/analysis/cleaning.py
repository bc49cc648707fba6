"""Folding a document while remembering where each character came from."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import regex

from keysift.analysis.folding import INVISIBLE, fold, plain_marks
from keysift.arrays import Ints, each, ranges

_NON_ASCII_RUN = re.compile(r"[^\x00-\x7f]+")
_GRAPHEME = regex.compile(r"\X")
_WORD_CHARACTER = regex.compile(r"[\p{L}\p{M}\p{N}]")


@dataclass(frozen=True)
class CleanText:
    """Folded text. `origins` is None when its offsets are those of the original."""

    text: str
    origins: Ints | None = None  # (characters, 2): each one's start and end in the original


def clean(original: str) -> CleanText:
    """Fold a text so that all later steps see one spelling of it. Line ends keep their length."""
    text = original.replace("\r\n", " \n").replace("`", "'")
    if text.isascii():
        return CleanText(text)
    text = plain_marks(text)
    if fold(text) == text:
        return CleanText(text)

    # Leading invisible characters go first, so that they cannot part a letter from its accent.
    visible = np.ones(len(text), bool)
    visible[[match.start() for match in INVISIBLE.finditer(text)]] = False
    offsets = visible.nonzero()[0]  # (visible characters,)
    text = INVISIBLE.sub("", text)

    pieces: list[str] = []  # Stretches that stay as they are, in turn with folded graphemes.
    edges = [0]
    for run in _NON_ASCII_RUN.finditer(text):
        start = max(run.start() - 1, 0)  # An accent's letter may be plain ASCII.
        if fold(text[start : run.end()]) == text[start : run.end()]:
            continue
        for grapheme in _GRAPHEME.finditer(text, start, run.end()):
            pieces += text[edges[-1] : grapheme.start()], _fold_grapheme(grapheme[0])
            edges += grapheme.span()
    pieces.append(text[edges[-1] :])
    edges.append(len(text))

    sizes = each(len, pieces, np.intp)
    piece_starts, piece_ends = np.array(edges[:-1]), np.array(edges[1:])
    unchanged = np.repeat(np.arange(len(pieces)) % 2 == 0, sizes)  # (characters,)
    in_place = ranges(piece_starts, sizes)
    first = np.where(unchanged, in_place, np.repeat(piece_starts, sizes))
    last = np.where(unchanged, in_place, np.repeat(piece_ends, sizes) - 1)
    return CleanText("".join(pieces), np.stack([offsets[first], offsets[last] + 1], axis=1))


@lru_cache(maxsize=4096)
def _fold_grapheme(grapheme: str) -> str:
    folded = fold(grapheme)
    # A sign that unfolds into part word, part not (℃, ½) stays a sign: no span could cut it.
    is_mixed = 0 < len(_WORD_CHARACTER.findall(folded)) < len(folded)
    return "¤" if is_mixed and len(folded) > len(grapheme) else folded


def display_form(original: str) -> str:
    """A stretch of the caller's text, with white space collapsed and invisibles dropped."""
    return " ".join((original if original.isascii() else INVISIBLE.sub("", original)).split())
