"""Refusing a text that cannot be analysed."""

import re

import regex

from keysift.analysis.tokeniser import UNSEGMENTED_SCRIPTS
from keysift.errors import InputError
from keysift.limits import MAX_DOCUMENT_CHARACTERS, MAX_TOKEN_CHARACTERS

_SPACE = re.compile(r"\s")
_UNSEGMENTED = regex.compile(f"[{UNSEGMENTED_SCRIPTS}]")
_LETTER = regex.compile(r"\p{L}")
_SAMPLE = 2000  # characters

UNSEGMENTED_ADVICE = (
    "is written without spaces between words, as Chinese, Japanese and Thai are, and needs a "
    "word segmenter, which keysift does not have. Use an extractor made for its language."
)


def check_text(text: str, name: str) -> None:
    """Raise InputError for a text that is past a limit or has no spaces between its words."""
    if is_unsegmented(text):
        raise InputError(f"{name} {UNSEGMENTED_ADVICE}")
    check_size(text, name)


def check_size(text: str, name: str) -> None:
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise InputError(
            f"{name} has {len(text):,} characters, past the document size limit of "
            f"{MAX_DOCUMENT_CHARACTERS:,}. Split it into parts."
        )
    start = 0
    while len(text) - start > MAX_TOKEN_CHARACTERS:
        # Jump to the last space in reach, so that a long text is checked in a few steps.
        reach = text[start : start + MAX_TOKEN_CHARACTERS + 1]
        space = _SPACE.search(reach[::-1])
        if space is None:
            raise InputError(
                f"{name} has no space for more than {MAX_TOKEN_CHARACTERS:,} characters from "
                f"offset {start:,}, past the token length limit. Remove that stretch: it is "
                "likely to be encoded data."
            )
        start += len(reach) - space.start()


def is_unsegmented(text: str) -> bool:
    """Whether most of the text's letters are in a script that puts no spaces between words."""
    sample = text[:_SAMPLE]
    if sample.isascii() or not _UNSEGMENTED.search(sample):
        return False
    # One such character carries about as much as three letters of an alphabet.
    return 4 * len(_UNSEGMENTED.findall(sample)) > len(_LETTER.findall(sample))
