"""From bytes to text: UTF-8, UTF-16, UTF-32 and Windows-1252, told apart by the bytes."""

import codecs
import io
import re
from collections.abc import Iterator

from keysift import limits
from keysift.errors import InputError, notice
from keysift.io.file import File

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_STRAY_BYTES = "keysift-windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Read a byte that is not UTF-8 as a browser would, since edited files mix the two."""
    if not isinstance(error, UnicodeDecodeError) or error.encoding.startswith(("utf-16", "utf-32")):
        raise error
    byte = error.object[error.start : error.start + 1]
    return byte.decode("cp1252", "ignore") or byte.decode("latin-1"), error.start + 1


codecs.register_error(_STRAY_BYTES, _as_windows_1252)


def read_text(file: File, declared: str | None = None, limit: int | None = None) -> str:
    """The whole of a one-document file, with its line ends untouched.

    `declared` is the encoding that the file claims, used if its bytes are not Unicode.
    """
    limit = limit or limits.MAX_DOCUMENT_CHARACTERS
    try:
        text = _open(file, declared).read(limit + 1)
    except UnicodeError as error:
        raise _undecodable(file) from error
    if len(text) > limit:
        raise too_long(file.name, limit)
    return text


def read_lines(file: File) -> Iterator[str]:
    """Each line with its line end, in constant memory."""
    stream = _open(file)
    try:
        while line := stream.readline(limits.MAX_RECORD_CHARACTERS + 1):
            if len(line) > limits.MAX_RECORD_CHARACTERS:
                raise too_long(f"A line of {file.name}", limits.MAX_RECORD_CHARACTERS)
            yield line.removeprefix("\ufeff")  # Joined files have a mark at each seam.
    except UnicodeError as error:
        raise _undecodable(file) from error


def preview(file: File) -> str:
    """The start of the file, roughly decoded, for guessing at its layout."""
    return file.head.decode(_unicode_encoding(file.head) or "latin-1", "ignore")


def too_long(name: str, limit: int) -> InputError:
    return InputError(f"{name} is longer than the limit of {limit:,} characters. Split it.")


def _open(file: File, declared: str | None = None) -> io.TextIOWrapper:
    encoding = _unicode_encoding(file.head)
    if encoding in (None, "utf-8") and _is_binary(file.head, is_utf8=bool(encoding)):
        raise InputError(
            f"{file.name} is not text, nor in a format that keysift reads. "
            "Save it as text, HTML, PDF, DOCX, CSV, XLSX, JSON or Parquet."
        )
    encoding = encoding or declared or _legacy_encoding(file)
    return io.TextIOWrapper(file.stream, encoding, errors=_STRAY_BYTES, newline="")


def _unicode_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each ASCII character.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(1, len(head) // 16, 10 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(head)
    invalid = len(text) - len(text.encode("utf-8", "ignore").decode("utf-8"))
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return "utf-8" if 2 * invalid <= beyond_ascii else None


def _is_binary(head: bytes, is_utf8: bool) -> bool:
    return len(_CONTROL.findall(head)) > max(20 if is_utf8 else 4, len(head) // 20)


def _legacy_encoding(file: File) -> str:
    # Western words have an accent or two. Other alphabets are long runs of high bytes.
    runs = [len(run) for run in re.findall(rb"[\x80-\x84\x86-\x95\x98-\x9f\xa1-\xff]+", file.head)]
    if 2 * sum(length for length in runs if length > 3) > sum(runs):
        raise _undecodable(file)
    notice(f"{file.name} is not UTF-8, so it was read as Windows-1252.")
    return "cp1252"


def _undecodable(file: File) -> InputError:
    return InputError(
        f"{file.name} is not valid UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8."
    )
