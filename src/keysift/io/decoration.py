"""Stripping what language models put around keyphrases: numbers, bullets, bold and quotes."""

import re

_LIST_ITEM = re.compile(
    r"""\s*(?:
        (?: \(?\d{1,3}[.)] | \[\d{1,3}\] | \d{1,3}(?::|\ [-–]) | [-*+–—] | \#{1,6} ) \s+
        | \d{1,3}[.)] (?= [^\W\d_]{3} | [*"] )  # 1.Oil spill, but not 2.5D or 3.x
        | [•●▪◦‣·] \s*
    )""",
    re.VERBOSE,
)
_WRAPPED = re.compile(
    r"""(\*{1,3}|`{1,3})(?P<a>[^*`]+)\1|_(?P<b>[^_]+)_|__(?P<h>[^_ ]* [^_]*)__"""
    r"""|"(?P<c>[^"]+)"|'(?P<d>(?:[^']|(?<=\w)'(?=\w))+)'"""
    r"""|[“„](?P<e>[^“”]+)[”“]|‘(?P<f>[^‘]+)’|«(?P<g>[^«»]+)»"""
)
# **Oil spill**: why it matters.
_EXPLAINED = re.compile(r"\*\*([^*]+?)(?::\*\*|\*\*\s*(?::|[-–—]\s)).*", re.DOTALL)
_ABBREVIATION = re.compile(
    r"(?:\b(?:[^\W\d_]{1,2}\.){2,}|\.\."
    r"|\b(?i:inc|corp|co|ltd|assn|bros|dept|jr|sr|st|etc|et al)\.)$"
)
_LABEL = re.compile(
    r"\A\W*(?:[\w' ]{0,60} )?key[ -]?(?:words|phrases|terms)[\w ]{0,60}\**:\**\s*", re.IGNORECASE
)
_INLINE_NUMBER = re.compile(r"[,;]?\s+(?=\d{1,2}[.)]\s)")
# Any phrase that needs cleaning matches this in its list joined by line breaks.
_SUSPECT = re.compile(r"\n(?:[\W_]|\d{1,3}(?:[.):]| [-–])|(?<=[.,;\s]\n))")


def undecorated_list(phrases: list[str]) -> tuple[list[str], int]:
    """The phrases cleaned and without blank ones, and how many had decoration."""
    joined = "\n" + "\n".join(phrases) + "\n"
    if not _SUSPECT.search(joined) and "**" not in joined:
        return phrases, 0
    cleaned = [undecorated(phrase) for phrase in phrases]
    changed = sum(new != old.strip() for new, old in zip(cleaned, phrases, strict=True))
    return [phrase for phrase in cleaned if phrase], changed


def undecorated(phrase: str) -> str:
    """`1. **Oil spill**.` as `Oil spill`. `C++`, `.NET`, `U.S.` and `3D printing` stay."""
    text = phrase.strip()
    if text[:1].isalpha() and text[-1].isalnum() and "*" not in text:
        return text
    for _ in range(6):  # Each round takes off one layer.
        before = text
        if marker := _LIST_ITEM.match(text):
            text = text[marker.end() :]
        if explained := _EXPLAINED.fullmatch(text):
            text = explained[1]
        if wrapped := _WRAPPED.fullmatch(text):
            text = next(inner for inner in wrapped.groupdict().values() if inner)
        text = re.sub(r"\*\*([^*]+)\*\*", r"\1", text).strip().rstrip(",;")
        if text.endswith(".") and not _ABBREVIATION.search(text[-40:]):
            text = text[:-1]
        if text == before:
            break
    return text


def without_chatter(answer: str) -> str:
    """An answer without its code fence, its lead-in and the remarks around its list."""
    fenced = re.search(r"```\w*\s*\n(.*?)```", answer, re.DOTALL)
    lines = [line for line in (fenced[1] if fenced else answer).splitlines() if line.strip()]
    items = [number for number, line in enumerate(lines) if _LIST_ITEM.match(line)]
    if len(items) > 1:
        inside = range(items[0], items[-1] + 1)
        lines = [line for at, line in enumerate(lines) if at in inside or not _is_remark(line)]
    if len(lines) > 1 and lines[0].rstrip("* ").endswith(":"):
        del lines[0]
    return _LABEL.sub("", "\n".join(lines))


def list_items(answer: str) -> list[str] | None:
    """The items of a numbered or bulleted answer, whose commas and semicolons split nothing."""
    lines = answer.split("\n")
    if len(lines) == 1 and re.match(r"\s*1[.)]\s.*\s2[.)]\s", answer):
        lines = _INLINE_NUMBER.split(answer)
    return lines if len(lines) > 1 and all(map(_LIST_ITEM.match, lines)) else None


def _is_remark(line: str) -> bool:
    return line.rstrip("* ").endswith((":", "!", "?")) or len(line.split()) > 5
