"""From printed lines to paragraphs: no running headers, and words whole again."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_PAGE_NUMBER = re.compile(r"\W*(page )?(#|[ivx]{1,5})( ?(of|/) ?#)?\W*")
_BULLET = re.compile(r"[•●▪◦‣\uf0b7]|[-*–] |\d{1,2}[.)] ")
_EDGE_LINES = 3
# A hyphen after one of these is nearly always the word's own.
_PREFIXES = ("self", "well", "non", "cross", "half", "high", "low", "long", "short", "large")


class Line(NamedTuple):
    """Lengths are in points, from the bottom left of the page."""

    text: str
    left: float
    right: float
    bottom: float
    height: float
    in_margin: bool


def reflow(pages: list[list[Line]]) -> str:
    lines = _without_running_lines(pages)
    if not lines:
        return ""
    words = {word for line in lines for word in _WORD.findall(line.text.lower())}
    steps = [a.bottom - b.bottom for a, b in pairwise(lines) if a.bottom - b.bottom > b.height / 2]
    spacing = sorted(steps)[len(steps) // 3] if steps else 0.0
    width = median(line.right - line.left for line in lines)
    parts = [lines[0].text]
    for line, following in pairwise(lines):
        if re.search(r"[^\W_][-‐\u00ad]$", line.text) and following.text[0].isalnum():
            if _is_soft_hyphen(line.text, following.text, words):
                parts[-1] = parts[-1][:-1]
        else:
            parts.append("\n\n" if _ends_paragraph(line, following, spacing, width) else " ")
        parts.append(following.text)
    return "".join(parts)


def _without_running_lines(pages: list[list[Line]]) -> list[Line]:
    """Drop page numbers, and lines that recur at the same height near the top or the foot."""
    edges = [_edges(page) for page in pages]
    heights = [line.height for page in pages for line in page]
    usual_height = median(heights) if heights else 0.0
    seen = Counter(
        key
        for number, edge in enumerate(edges)
        for key in {key for line in edge for key in (_wording(line), _numbering(line, number))}
    )
    # A chapter's own header is on few of the pages. Further in, repeats may be the text itself.
    most_pages = max(3, len(pages) // 2)

    def is_running(line: Line, number: int) -> bool:
        repeats = seen[_wording(line)]
        if not line.in_margin:
            return repeats >= most_pages and len(line.text) < 60 and not line.text.endswith(".")
        numbering = _numbering(line, number)
        counts_pages = numbering and seen[numbering] > 2 and line.height <= 1.05 * usual_height
        return bool(repeats > 1 or counts_pages or _PAGE_NUMBER.fullmatch(_wording(line)[0]))

    lines: list[Line] = []
    for number, page in enumerate(pages):
        running = {line for line in edges[number] if is_running(line, number)}
        lines += [line for line in page if line not in running]
    # Pages that only repeat each other have no body to tell a header from.
    return lines or next((page for page in pages if page), [])


def _edges(page: list[Line]) -> list[Line]:
    """The outermost lines that a gap sets apart from the body, or else the very first and last."""
    ordered = sorted(page, key=lambda line: line.bottom)
    edges = []
    for inwards in (ordered, ordered[::-1]):
        pairs = enumerate(pairwise(inwards[: _EDGE_LINES + 1]), 1)
        gaps = [count for count, (a, b) in pairs if abs(a.bottom - b.bottom) > 1.6 * b.height]
        edges += inwards[: max(gaps, default=1)]
    return edges


def _wording(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "#", line.text.lower()), round(line.bottom / 6)


def _numbering(line: Line, page: int) -> tuple[int, int] | None:
    """The same for lines that start or end with their page's number, whatever else they say."""
    printed = re.search(r"^\d{1,4}\b|\b\d{1,4}$", line.text)
    return (int(printed[0]) - page, round(line.bottom / 6)) if printed else None


def _is_soft_hyphen(line: str, following: str, words: set[str]) -> bool:
    """Whether the hyphen only breaks a word. The rest of the document is the dictionary."""
    if line.endswith("\u00ad"):
        return True
    before, after = re.search(r"[\w-]+$", line[-60:-1]), _WORD.match(following)
    if not before or not after or not before[0][-1].isalpha():
        return False
    start, end = before[0].lower(), after[0].lower()
    if start + end in words or f"{start}-{end}" in words:
        return start + end in words
    if after[0][0].isupper() != before[0].isupper():  # Anglo-Saxon, or DNA-based.
        return False
    return "-" not in start + end and start not in _PREFIXES


def _ends_paragraph(line: Line, following: Line, spacing: float, width: float) -> bool:
    if _BULLET.match(following.text):
        return True
    if following.text[0].islower():
        return False
    return (
        abs(line.height - following.height) > 0.15 * following.height
        or line.bottom - following.bottom > 1.3 * spacing
        or line.right - line.left < 0.7 * width
    )
