"""Markdown: the prose, without markup, addresses or blocks of code."""

import html
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from keysift.io.decoding import read_text
from keysift.io.file import File

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\s*\n([\w-]+ *[:=].*?\n)\1\s*\n", re.DOTALL)
_TITLE = re.compile(r"""^title *[:=] *["']?(.*?)["']?\r?$""", re.MULTILINE)
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style|pre)\b.*?(?:</\1>|\Z)", re.DOTALL | re.I)
# Footnote marks, task boxes, alert labels and heading anchors, which CommonMark leaves as text.
_EXTENSIONS = re.compile(r"\[\^[\w-]+\]:?|^\[[ xX]\] |\[![A-Z]+\]|\{#[\w-]+\}")


def read_document(file: File) -> str:
    source = read_text(file)
    if matter := _FRONT_MATTER.match(source):
        title, body = _TITLE.search(matter[2]), source[matter.end() :]
        source = f"{title[1]}\n\n{body}" if title and f"# {title[1]}" not in body else body
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return "\n\n".join(filter(None, map(str.strip, _blocks(parser.parse(source)))))


def _blocks(tokens: list[Token]) -> Iterator[str]:
    for token in tokens:
        if token.type == "inline":
            yield _EXTENSIONS.sub("", "".join(map(_inline, token.children or ())))
        elif token.type == "html_block":
            markup = re.sub(r"</?(?:a|b|i|em|strong|span|code)\b[^<>]*>", "", token.content)
            yield from map(html.unescape, re.split(r"<[^<>]*>", _HIDDEN.sub("", markup)))


def _inline(token: Token) -> str:
    if token.type in ("text", "code_inline"):
        return token.content
    return "\n" if token.type.endswith("break") or token.content.startswith("<br") else ""
