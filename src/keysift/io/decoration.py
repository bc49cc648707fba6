"""Stripping what language models put around keyphrases: numbers, bullets, bold and quotes."""

import re

LIST_ITEM = re.compile(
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
_SCORE = re.compile(r" \((?:\w+: ?)?(?:0?\.\d+|1\.00+)\)$")
# One item with any of these may be a name, so they come off only where every item has the same.
_GLOSSES = [re.compile(rf"(?<=\S){gloss}") for gloss in (r" [-–—] .+", ": .+", r" \(.+\)\.?$")]
# Any phrase that needs cleaning matches this in its list joined by line breaks.
_SUSPECT = re.compile(r"\n(?:[\W_]|\d{1,3}(?:[.):]| [-–])|(?<=[.,;\s]\n)|(?<=\d\)\n))")


def undecorated_list(phrases: list[str]) -> tuple[list[str], int]:
    """The phrases cleaned and without blank ones, and how many had decoration."""
    joined = "\n" + "\n".join(phrases) + "\n"
    if not _SUSPECT.search(joined) and "**" not in joined:
        return phrases, 0
    cleaned = [undecorated(phrase) for phrase in _without_glosses(phrases)]
    changed = sum(new != old.strip() for new, old in zip(cleaned, phrases, strict=True))
    return [phrase for phrase in cleaned if phrase], changed


def _without_glosses(items: list[str]) -> list[str]:
    """`1. Oil spill - the main event` as `1. Oil spill`."""
    markers = list(map(LIST_ITEM.match, items))
    if len(items) > 1 and all(markers):
        for gloss in _GLOSSES:
            pairs = zip(items, filter(None, markers), strict=True)
            found = [gloss.search(item, marker.end() + 1) for item, marker in pairs]
            if all(found):
                return [match.string[: match.start()] for match in filter(None, found)]
    return items


def undecorated(phrase: str) -> str:
    """`1. **Oil spill**.` as `Oil spill`. `C++`, `.NET`, `U.S.` and `3D printing` stay."""
    text = phrase.strip()
    if text[:1].isalpha() and text[-1].isalnum() and "*" not in text:
        return text
    for _ in range(6):  # Each round takes off one layer.
        before = text
        if marker := LIST_ITEM.match(text):
            text = text[marker.end() :]
        if explained := _EXPLAINED.fullmatch(text):
            text = explained[1]
        if wrapped := _WRAPPED.fullmatch(text):
            text = next(inner for inner in wrapped.groupdict().values() if inner)
        text = re.sub(r"\*\*([^*]+)\*\*", r"\1", text).strip().rstrip(",;")
        text = _SCORE.sub("", text)
        if text.endswith(".") and not _ABBREVIATION.search(text[-40:]):
            text = text[:-1]
        if text == before:
            break
    return text
