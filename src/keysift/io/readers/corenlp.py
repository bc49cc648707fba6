"""Stanford CoreNLP's XML, put back together as text."""

from collections.abc import Iterator
from typing import Any

from defusedxml import ElementTree

from keysift.errors import InputError
from keysift.io.file import File, damage_reported

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES = {**_BRACKETS, "``": '"', "''": '"', "`": "'"}


def read_document(file: File) -> str:
    sentences, is_corenlp = [], False
    with damage_reported(file.name, "XML"):
        for _, element in ElementTree.iterparse(file.stream):
            is_corenlp |= element.tag == "sentences"
            if element.tag == "sentence":
                sentences.append("".join(_words(element)).strip())
                element.clear()
    if not is_corenlp:
        raise InputError(
            f"{file.name} is XML, but not CoreNLP's, which is the kind that keysift reads. "
            "Save its text as plain text or HTML."
        )
    # A blank line keeps each of CoreNLP's sentence ends, even a title's.
    return "\n\n".join(filter(None, sentences))


def _words(sentence: Any) -> Iterator[str]:
    end = None
    for token in sentence.iterfind("tokens/token"):
        word = token.findtext("word", "")
        if end is None or token.findtext("CharacterOffsetBegin") != end:
            yield " "
        yield _ESCAPES.get(word, word).replace("\\/", "/").replace("\\*", "*")
        end = token.findtext("CharacterOffsetEnd")
