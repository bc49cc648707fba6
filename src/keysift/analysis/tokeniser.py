"""Cutting text into tokens, and telling words from numbers, addresses and marks."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, compress

import numpy as np
import regex

from keysift.arrays import Bools, Ints, bounds, code_points, each, intern, ranges

# Kinds of token.
WORD, NUMBER, CLITIC, TERMINATOR, MARK, ADDRESS = range(6)

# Anything longer is a blob, not a word.
_LONGEST_WORD = 80

UNSEGMENTED_SCRIPTS = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{UNSEGMENTED_SCRIPTS}]]"
_PART = rf"{_LETTER}[{_LETTER}\p{{M}}]*+"

_TAIL = r"""(?:[^<>"]*[^<>"'.,;:!?)\]}\p{STerm}])?"""
_HOST = r"(?:[\w-]{1,63}\.){1,8}"
_DOMAINS = (
    "com|org|net|edu|gov|mil|info|biz|io|dev|app|co|tv|eu|uk|de|fr|br|pt|es|it|nl|ch|ca|au|nz|jp|cn"
    "|ru|se|dk|fi|mx|ar|za"
)
_PRODUCTS = r"(?:asp|ado|vb|ml|math|akka)\.net|(?:socket|system|java)\.io"
_ENTITY = r"&(?:#\w{1,8}|\w{2,8});"  # &amp; but not the end of "R&D;"
_ADDRESS = "|".join([
    rf"(?i:[a-z][a-z\d+-]{{1,20}}://|localhost[:/]|git@|\d+(?:\.\d+){{3}}[:/]|~/|\\\\\w){_TAIL}",
    rf"(?i:www\d?\.|mailto:|doi:|arxiv:|data:[a-z]+/|10\.\d{{4,9}}/){_TAIL}",
    r"(?:[\w.+'%-]{1,64}|\{[\w.,-]{1,200}\})?(?<!^')@\w[\w-]*+(?:\.[\w-]++)*+",
    rf"{_HOST}(?i:(?!js/)[a-z]{{2,6}})(?::\d+)?/{_TAIL}",
    rf"(?!(?i:{_PRODUCTS})){_HOST}(?!\p{{Lu}}\p{{Ll}})(?i:{_DOMAINS})\b(?:[:#?]\w{_TAIL})?",
    r"(?i:[\da-f]{1,4}::?){3,7}(?i:[\da-f]{1,4})\b",  # IPv6 and MAC addresses
    rf"(?<![\w/])(?:~|\.\.?)?/[\w.-]++/{_TAIL}",
    rf"[A-Za-z]:\\{_TAIL}",
    r"[\w-]{1,64}(?:/[\w-]{1,64}){2,20}\.\w{1,4}\b",
    r"[\w-]{1,64}/[\w-]{1,64}\.(?!js\b)[a-z]{1,4}\b",
    _ENTITY,
])  # fmt: skip

_JOINER = "|".join([
    r"[-_'/·]",
    rf"(?!{_ENTITY})&",
    # Node.js and ASP.Net, but not a full stop.Like this, or one with a footnote.12
    r"(?!(?<=\p{Ll}{2})\.(?:\p{Lu}\p{Ll}|[AI]$|\d+$)|(?<=\d|\p{Lu}{4})\.\p{Lu}\p{Ll})\.",
    r"(?<=\d)[,:](?=\d)",
    r"(?<=\p{L})(?:\.|\+\+?|#)[-/]|(?<=\p{L})\+\+(?=\d)",  # U.S.-led, C#-based, C++17
])  # fmt: skip
_ENDING = rf"(?:(?<=\p{{L}}\d?)(?:\+\+?|(?<!\w\w)[#*])(?![+#*]|{_LETTER}))?"  # C++, C#, A*
_WORD = (
    rf"(?:(?<![\w.])\.(?=(?i:net)\b)|^\.(?=[a-z]{{2}}))?{_PART}(?:(?:{_JOINER}){_PART})*+{_ENDING}"
)

# Abbreviations keep their full stop, which then ends no sentence by itself.
_TITLES = "mr mrs ms dr prof st mt jr sr"
_ABBREVIATIONS = {
    "en": f"{_TITLES} gov sen rep gen col lt sgt capt rev messrs inc corp co ltd bros dept vs etc "
    "jan feb aug sept oct nov dec fig figs eq vol pp al approx cf calif fla",
    "fr": "mme mlle mm dr pr st ste etc cf av env",
    "pt": "sr sra dr dra prof eng av etc ltda",
    "es": "sr sra srta dr dra prof ud uds av etc",
    "de": "dr prof st nr bzw ca usw etc vgl ggf evtl inkl mio mrd sog",
}

# Clitics that come off the front of a word (l'État), or off its end (city's, isn't).
_ELISIONS = {
    "fr": "[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu",
    "it": "[cdlmstv]|un|[adns]{0,2}[aeu]ll|quest|quell",
    "ca": "[dlmnst]",
}
_CONTRACTIONS = {"en": "n't|'(?:s|d|m|re|ve|ll)", "de": "'s"}

# Hyphenated words and numbers, which the full rules would keep whole too, only more slowly.
_IS_SIMPLE = re.compile(r"[A-Za-z0-9]+(?:-[A-Za-z0-9]+)*").fullmatch

_FLAGS = regex.VERSION1
_IS_ADDRESS = regex.compile(_ADDRESS, _FLAGS).fullmatch
_HAS_LETTER = regex.compile(rf"[\p{{L}}--[{UNSEGMENTED_SCRIPTS}]]", _FLAGS).search
_IS_NUMBER = regex.compile(
    r"\p{N}[\p{N}\W_]*+(?i:st|nd|rd|th|(?<=[0'])s|er|ème)?|\d+(?:[se]|\.?[oa])"
).fullmatch
_IS_DIGEST = re.compile(r"[0-9a-fA-F-]{32,}").fullmatch
_IS_TERMINATOR = regex.compile(r"\p{STerm}").match

# What each character below U+3002 is: 0 visible, 1 a space, 2 a line end, 3 a paragraph end.
_BLANKS = np.zeros(0x3002, np.uint8)
_BLANKS[[9, 28, 29, 30, 31, 32, 0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000]] = 1
_BLANKS[[10, 11, 13, 0x85, 0x2028]] = 2
_BLANKS[[12, 0x2029]] = 3


@dataclass(frozen=True)
class Tokens:
    forms: list[str]  # the tokens, nearly all distinct
    form: Ints  # (tokens,) index into forms
    start: Ints  # (tokens,) character offsets
    end: Ints
    line: Ints  # (tokens,) line number; a paragraph end counts as two lines


def tokenise(text: str, language: str) -> Tokens:
    """Tokenise folded text. The rules run once for each distinct stretch between spaces."""
    chunks, chunk_ids = intern(_spaced(text, language).split())
    is_plain = each(str.isalpha, chunks, bool) & each(str.isascii, chunks, bool)  # (chunks,)
    pieces = list(map(_splitter(language), compress(chunks, (~is_plain).tolist())))
    other_forms, other_form = intern(list(chain.from_iterable(pieces)))
    plain_forms = list(compress(chunks, is_plain.tolist()))
    forms = plain_forms + other_forms

    piece_counts = np.ones(len(chunks), np.intp)
    piece_counts[~is_plain] = each(len, pieces, np.intp)
    piece_forms = (is_plain.cumsum() - 1).repeat(piece_counts)  # (tokens of distinct chunks,)
    piece_forms[(~is_plain).repeat(piece_counts)] = len(plain_forms) + other_form
    form = piece_forms[ranges(bounds(piece_counts)[chunk_ids], piece_counts[chunk_ids])]

    # Every visible character is in exactly one token, so lengths alone give the offsets.
    blanks = _BLANKS.take(code_points(text), mode="clip")  # (characters,)
    lengths = each(len, forms, np.intp)[form]
    start = (blanks == 0).nonzero()[0][bounds(lengths)[:-1]]
    line_ends = (blanks > 1).nonzero()[0]
    following_token = start.searchsorted(line_ends)
    lines_before = np.bincount(following_token, blanks[line_ends] - 1, len(form) + 1)[:-1]
    return Tokens(forms, form, start, start + lengths, lines_before.astype(np.intp).cumsum())


def _spaced(text: str, language: str) -> str:
    """Put spaces around the commonest marks, so that most chunks are plain words."""
    text = text.replace(", ", " , ").replace(",\n", " , ").replace('"', ' " ')
    return _full_stops(language).sub(" .", text.replace(" ''", " '' ").replace(" (", " ( "))


@cache
def _full_stops(language: str) -> re.Pattern[str]:
    """Those after a word that does not look like an abbreviation."""
    endings = {word[-2:] for word in _ABBREVIATIONS.get(language, _TITLES).split()}
    # An abbreviation has up to six letters, and one of a few endings.
    return re.compile(
        rf"\.(?=\s)(?:(?<=[a-z]{{7}}\.)|(?<=[a-z]{{2}}\.)(?<!(?:{'|'.join(endings)})\.))"
    )


@cache
def _splitter(language: str) -> Callable[[str], tuple[str, ...]]:
    abbreviations = _ABBREVIATIONS.get(language, _TITLES).split()
    alternatives = [
        rf"(?=[^@/.&\\:]{{0,200}}[@/.&\\:])(?:{_ADDRESS})",
        rf"(?:(?:\p{{L}}\.){{1,8}}|(?i:{'|'.join(abbreviations)}|ph\.d)\.)(?![\w./-])",
        *([rf"(?i:{_ELISIONS[language]})'(?=\w)"] if language in _ELISIONS else []),
        r"\d{3}\([a-z]\)",  # 401(k)
        _WORD,
        rf"[{UNSEGMENTED_SCRIPTS}]+",
        r"'+|\.+|-+|[!?]+|(?s:.)",
    ]
    find_tokens = regex.compile("|".join(alternatives), _FLAGS).findall
    contraction = regex.compile(rf"(?i)(?<=\w)({_CONTRACTIONS.get(language, '(?!)')})$")

    @lru_cache(maxsize=2**15)
    def split_short(chunk: str) -> tuple[str, ...]:
        if _IS_SIMPLE(chunk):
            return (chunk,)
        tokens = find_tokens(chunk)
        if "'" in chunk:
            tokens = [part for token in tokens for part in contraction.split(token) if part]
        return tuple(tokens)

    def split(chunk: str) -> tuple[str, ...]:
        # Long chunks stay out of the cache, which is bounded by count and not by size.
        return split_short(chunk) if len(chunk) < 40 else split_short.__wrapped__(chunk)

    return split


def kinds(forms: list[str], lengths: Ints, is_plain: Bools) -> Ints:
    """The kind of each token. `is_plain` marks those made of ASCII letters alone."""
    kind = np.where(lengths > _LONGEST_WORD, ADDRESS, WORD).astype(np.uint8)
    others = (~is_plain & (kind == WORD)).nonzero()[0]
    kind[others] = [_kind_of(forms[row]) for row in others.tolist()]
    return kind


@lru_cache(maxsize=2**15)
def _kind_of(form: str) -> int:
    if _IS_DIGEST(form):
        return ADDRESS
    if form.isascii() and form.replace("-", "").isalpha():
        return WORD
    if _IS_NUMBER(form):
        return NUMBER
    if _IS_ADDRESS(form):
        return MARK if form[0] == "&" else ADDRESS
    if not _HAS_LETTER(form):
        return TERMINATOR if _IS_TERMINATOR(form) else MARK
    is_clitic = form[0] == "'" or form[-1] == "'" or form.lower() == "n't"
    return CLITIC if is_clitic else WORD
