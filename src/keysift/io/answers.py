"""Finding the list in a language model's whole answer."""

import json
import re

from keysift.io.decoration import LIST_ITEM
from keysift.io.names import has_role

_REASONING = re.compile(r"\A.*</(?:think|thinking|reasoning)>", re.DOTALL)
_FENCE = re.compile(r"```\w*\s*\n(.*?)(?:```|\Z)", re.DOTALL)
_JSON_START = re.compile(r'\{\s*"[^"\n]*"\s*:|\[\s*\{?\s*"')
_TABLE_RULE = re.compile(r"[|:\s]*-[-|:\s]*")
_HEADING = re.compile(r"\s*(?:#{1,6}\s.*|\*\*[^*]+\*\*:?\s*)")
_PLEASANTRY = re.compile(
    r"\W*(?:(?:sure|certainly|of course|okay|absolutely)[,.!]|let me know|(?:i )?hope th|feel free"
    r"|would you|do you want|if you|here(?:'s| is| are| you go)|these (?:are|key)|note:)",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"\A\W*(?:[\w' ]{0,60} )?key[ -]?(?:words|phrases|terms)(?:[\w ]{0,60}\**:\**| are\b)\s*",
    re.IGNORECASE,
)
_INLINE_NUMBER = re.compile(r"[,;]?\s+(?=\d{1,2}[.)]\s)")
_FINAL_AND = re.compile(r'(?:,|(?<="))\s+and\s+(?=[^,]{1,200}$)')


class AnswerReader:
    """Counts the answers that it `trimmed` of remarks, and those that were `cut_off`."""

    def __init__(self) -> None:
        self.trimmed = 0
        self.cut_off = 0

    def __call__(self, text: str) -> str | list[str]:
        """The answer's items, or else the part of it that is left to split."""
        answer = _REASONING.sub("", text)
        if fenced := _FENCE.search(answer):
            answer = fenced[1]
        start = _JSON_START.search(answer)
        if start and not re.search(r"[\[{(]", answer[: start.start()]):
            if whole := _json_at_start(answer[start.start() :]):
                self.trimmed += whole != text.strip()
                return whole
            if mended := _closed(answer[start.start() :].rstrip()):
                self.cut_off += 1
                return mended
        lines = [line for line in answer.splitlines() if line.strip()]
        answer = "\n".join(_table_column(lines) or _without_remarks(lines))
        self.trimmed += answer.split() != text.split()
        return _list_items(answer) or _FINAL_AND.sub(", ", answer)


def _json_at_start(text: str) -> str | None:
    try:
        _, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        return None
    return None if _JSON_START.search(text, end) else text[:end]


def _closed(text: str) -> str | None:
    """JSON that stops short, as at a token limit, closed after its last whole item."""
    if "]" in text:
        return None
    ends = [mark.end() for mark in re.finditer(r'["}]', text)]
    attempts = (text[:end] + closing for end in ends[:-20:-1] for closing in ("]", "]}"))
    return next((attempt for attempt in attempts if _json_at_start(attempt) == attempt), None)


def _table_column(lines: list[str]) -> list[str] | None:
    """The phrases of a Markdown table: the column so named, or the first that has words."""
    rows = [line for line in lines if line.lstrip().startswith("|")]
    if len(rows) < 3 or not _TABLE_RULE.fullmatch(rows[1]):
        return None
    cells = [[cell.strip() for cell in row.strip().strip("|").split("|")] for row in rows]
    columns = list(zip(*cells, strict=False))
    named = [column for column in columns if has_role(column[0], "keyphrases")]
    wordy = [column for column in columns if any(map(str.isalpha, column[2]))]
    return next((list(column[2:]) for column in (*named, *wordy)), None)


def _without_remarks(lines: list[str]) -> list[str]:
    bullets = [line for line in lines if LIST_ITEM.match(line) and not _HEADING.fullmatch(line)]
    if len(bullets) > 1:
        lines = [line for line in lines if not _HEADING.fullmatch(line)]
    items = [number for number, line in enumerate(lines) if LIST_ITEM.match(line)]
    if len(items) > 1:
        inside = range(items[0], items[-1] + 1)
        lines = [line for at, line in enumerate(lines) if at in inside or not _is_remark(line)]
    if len(lines) > 1 and lines[0].rstrip("* ").endswith(":"):
        del lines[0]
    lines[:1] = [_LABEL.sub("", line) for line in lines[:1]]
    return [line for line in lines if not _PLEASANTRY.match(line)] or lines


def _is_remark(line: str) -> bool:
    return line.rstrip("* ").endswith((":", "!", "?")) or len(line.split()) > 5


def _list_items(answer: str) -> list[str] | None:
    """The items of a numbered or bulleted answer, whose commas and semicolons split nothing."""
    lines = answer.split("\n")
    if len(lines) == 1 and re.match(r"\s*1[.)]\s.*\s2[.)]\s", answer):
        lines = _INLINE_NUMBER.split(answer)
    return lines if len(lines) > 1 and all(map(LIST_ITEM.match, lines)) else None
