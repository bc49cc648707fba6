"""General rules that tell a real text from a bare title, a placeholder or a copy."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from keysift.analysis.folding import fold
from keysift.types import Document

_TITLE_WORDS = 25
_SHORT_TEXT_WORDS = 80
_SHARED_WORDS = 4
_WORD = re.compile(r"\w+")
_STOCK_TEXT = re.compile(
    r"|n a|na|nan|none|null|nil|tbd|tba|todo|unknown|empty|missing|placeholder|deleted|removed"
    r"|(?:.* )?lorem ipsum.*|(?:error )?(?:404 )?(?:page )?not found|access denied|coming soon"
)
_PART = "(?:abstract|text|content|description|summary|body)"
_STOCK_ENDING = re.compile(
    rf"\b(?:no {_PART}(?: is| was)?(?: available| provided| found)?"
    rf"|{_PART}(?: is| was)? (?:not available|unavailable|not provided|missing))(?: yet)?$"
)


class TextFaults:
    """Checks on documents whose texts are not empty. Each gives the documents at fault."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents
        # Words alone, so that case, spacing and punctuation hide no copy.
        self._plain = [_plain(document.text or "") for document in documents]
        self._lengths = [text.count(" ") + 1 for text in self._plain]

    def copies(self) -> list[list[Document]]:
        """Groups of documents that have the same text."""
        groups = defaultdict(list)
        for document, text in zip(self._documents, self._plain, strict=True):
            groups[text].append(document)
        return [group for group in groups.values() if len(group) > 1]

    def placeholders(self) -> list[Document]:
        """Texts that are a stock phrase, or a title and a line that many others have too."""
        endings = self._boilerplate_endings()

        def is_placeholder(text: str, length: int) -> bool:
            if _STOCK_TEXT.fullmatch(text):
                return True
            ending = endings.get(_last_words(text))
            if ending is None and (stock := _STOCK_ENDING.search(text[-100:])):
                ending = len(stock[0].split())
            return ending is not None and length - ending <= _TITLE_WORDS

        return [
            document
            for document, text, length in self._each()
            if length <= _SHORT_TEXT_WORDS and is_placeholder(text, length)
        ]

    def titles(self) -> list[Document]:
        """Texts of one short line, where others are far longer or the gold outnumbers the words."""
        usual_length = np.quantile(self._lengths or [0], 0.75)

        def is_title(document: Document) -> bool:
            lines = set(map(_plain, (document.text or "").splitlines())) - {""}
            words = sum(len(line.split()) for line in lines)
            is_stunted = 4 * words < usual_length or words < len(document.keyphrases)
            return len(lines) == 1 and words <= _TITLE_WORDS and bool(is_stunted)

        return [
            document
            for document, _, length in self._each()
            if length <= _SHORT_TEXT_WORDS and is_title(document)
        ]

    def _each(self) -> list[tuple[Document, str, int]]:
        return list(zip(self._documents, self._plain, self._lengths, strict=True))

    def _boilerplate_endings(self) -> dict[str, int]:
        """The last words of each ending that short texts share -> its whole length in words."""
        groups: dict[str, dict[str, Document]] = defaultdict(dict)
        for document, text, length in self._each():
            if _SHARED_WORDS <= length <= _SHORT_TEXT_WORDS:
                groups[_last_words(text)][text] = document
        endings = {}
        for last_words, group in groups.items():
            if len(group) < max(3, len(self._documents) / 200):
                continue
            backwards = zip(*(reversed(text.split()) for text in group), strict=False)
            shared = [words[0] for words in takewhile(lambda w: len(set(w)) == 1, backwards)]
            ending = f" {' '.join(reversed(shared))} "
            # An ending that holds the documents' keyphrases is content, however common.
            on_topic = sum(
                any(f" {_plain(phrase.phrase)} " in ending for phrase in document.keyphrases)
                for document in group.values()
            )
            if on_topic < len(group) / 2:
                endings[last_words] = len(shared)
        return endings


def _plain(text: str) -> str:
    return " ".join(_WORD.findall(fold(text).casefold()))


def _last_words(text: str) -> str:
    return " ".join(text.rsplit(" ", _SHARED_WORDS)[-_SHARED_WORDS:])
