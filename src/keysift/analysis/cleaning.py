"""Folding a document while remembering where each character came from."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import regex

from keysift.analysis.folding import INVISIBLE, fold, plain_marks
from keysift.arrays import Ints, bounds, each

_NON_ASCII_RUN = re.compile(r"[^\x00-\x7f]+")
_FOOTNOTE = re.compile(r"[¹²³⁰⁴-⁹](?:(?<=[^\W\d]{4}.)|(?<=[.,].))[¹²³⁰⁴-⁹]*")  # but not km²
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_TAG = r"""[a-z][\w:-]*+(?:\s++[\w:-]++(?:=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))?)*+\s*+/?>"""
_MARKUP = re.compile(rf"<(?:(script|style)\b[^<]*+(?:<(?!/?\1)[^<]*+)*+</\1>|/?{_TAG})", re.I)
# A text may well speak of "the <div> tag" or List<String> without being markup.
_SURE_MARKUP = re.compile(r"""<(?:/[a-z]\w*>|br ?/?>|[a-z]++ [\w-]++=["'])""", re.I)
_GRAPHEME = regex.compile(r"\X")
_WORD_CHARACTER = regex.compile(r"[\p{L}\p{M}\p{N}]")


@dataclass(frozen=True)
class Origins:
    """The way back from a folded text, whose pieces are in turn unchanged and one grapheme."""

    folded_edges: Ints  # (pieces + 1,)
    visible_edges: Ints  # (pieces + 1,) in the original, less its invisible characters
    invisible_before: Ints  # (invisible characters,) the visible one that follows each

    def __call__(self, spans: Ints) -> Ints:
        """(spans, 2): the offsets in the original of these offsets in the folded text."""
        ends = spans - [0, 1]  # Each span's first and last character.
        piece = self.folded_edges.searchsorted(ends, side="right") - 1
        in_place = self.visible_edges[piece] + ends - self.folded_edges[piece]
        whole_grapheme = self.visible_edges[piece + np.arange(2)] - [0, 1]
        visible = np.where(piece % 2, whole_grapheme, in_place)
        original: Ints = visible + self.invisible_before.searchsorted(visible, side="right")
        return original + np.arange(2)


@dataclass(frozen=True)
class CleanText:
    """Folded text. `origins` is None when its offsets are those of the original."""

    text: str
    origins: Origins | None = None


def clean(original: str) -> CleanText:
    """Fold a text so that all later steps see one spelling of it. Line ends keep their length."""
    text = _masked(original).replace("`", "'")
    if "\r" in text:
        text = text.replace("\r\r\n", "  \n").replace("\r\n", " \n")
    if text.isascii():
        return CleanText(text)
    text = _FOOTNOTE.sub(_mask, plain_marks(text))
    if fold(text) == text:
        return CleanText(text)

    # Invisible characters go first, so that they cannot part a letter from its accent.
    invisible = np.array([match.start() for match in INVISIBLE.finditer(text)], np.intp)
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

    folded_edges = bounds(each(len, pieces, np.intp))
    origins = Origins(folded_edges, np.array(edges), invisible - np.arange(len(invisible)))
    return CleanText("".join(pieces), origins)


def _masked(text: str) -> str:
    """Blank out HTML and terminal colours, leaving a mark that no phrase can cross."""
    if "<" in text and _SURE_MARKUP.search(text):
        text = _MARKUP.sub(_mask, text)
    return _COLOUR.sub(_mask, text) if "\x1b" in text else text


def _mask(match: re.Match[str]) -> str:
    return "|".ljust(len(match[0]))


@lru_cache(maxsize=4096)
def _fold_grapheme(grapheme: str) -> str:
    folded = fold(grapheme)
    # A sign that unfolds into part word, part not (℃, ½) stays a sign: no span could cut it.
    is_mixed = 0 < len(_WORD_CHARACTER.findall(folded)) < len(folded)
    return "¤" if is_mixed and len(folded) > len(grapheme) else folded


def display_form(original: str) -> str:
    """A stretch of the caller's text, with white space collapsed and invisibles dropped."""
    return " ".join((original if original.isascii() else INVISIBLE.sub("", original)).split())
