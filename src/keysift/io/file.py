"""One input file, wherever it lives, and what format it is in."""

import io
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, Any, Protocol

from keysift import limits
from keysift.errors import InputError, KeysiftError

_HEAD_BYTES = 1 << 16

_SUFFIXES = {
    "text": ".txt .text .abstr",
    "markdown": ".md .markdown .mdx",
    "html": ".html .htm .xhtml",
    "pdf": ".pdf",
    "docx": ".docx .docm",
    "xml": ".xml",
    "csv": ".csv",
    "tsv": ".tsv .tab",
    "xlsx": ".xlsx .xlsm",
    "json": ".json",
    "jsonl": ".jsonl .ndjson",
    "parquet": ".parquet .pq",
    "zip": ".zip",
    "tar": ".tar",
    "gzip": ".gz .tgz",
    "bzip2": ".bz2",
    "xz": ".xz",
    "unsupported": (
        ".doc .xls .xlsb .ppt .pptx .odt .ods .odp .rtf .epub .pages .numbers .eml .msg .7z .rar"
    ),
    "asset": (
        ".png .jpg .jpeg .gif .webp .svg .ico .bmp .tif .tiff .heic .mp3 .wav .mp4 .mov .avi "
        ".css .js .woff .woff2 .ttf .pyc .db .ini .keysift"
    ),
}
_FORMATS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_SIGNATURES = {
    "pdf": rb"%PDF-\d",
    "parquet": rb"PAR1\x15",
    "gzip": rb"\x1f\x8b\x08",
    "bzip2": rb"BZh\d1AY&SY",
    "xz": rb"\xfd7zXZ\x00",
    "zip": rb"PK\x03\x04|PK\x05\x06",
    "tar": rb"(?s:.{257})ustar(\x00|  \x00)",
}


def format_named(suffix: str) -> str | None:
    return _FORMATS.get(suffix.lower())


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Allowance:
    """How much more may be unpacked from one archive, those inside it included."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._left = limits.MAX_UNPACKED_BYTES

    def check(self, size: int) -> None:
        if size > self._left:
            raise InputError(
                f"{self._name} unpacks to more than the limit of "
                f"{limits.MAX_UNPACKED_BYTES:,} bytes. Unpack it yourself, or split it."
            )

    def spend(self, size: int) -> None:
        self.check(size)
        self._left -= size


class File:
    """A stream of bytes that can be read once, from the start.

    `name` is for messages. `relative` is its path inside the folder or archive that was given.
    """

    def __init__(
        self,
        source: Readable,
        name: str,
        relative: str,
        *,
        path: Path | None = None,
        allowance: Allowance | None = None,
        format: str | None = None,
    ) -> None:
        self.name = name
        self.relative = relative
        self.stream = io.BufferedReader(_Guarded(source, name, allowance), _HEAD_BYTES)
        self._path = path
        self.forced_format = format

    @cached_property
    def head(self) -> bytes:
        """The first bytes, which stay unread."""
        return self.stream.peek(_HEAD_BYTES)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.relative).suffix.lower()

    @property
    def stem(self) -> str:
        """The name without its folders, and without its extension if that names a format."""
        path = PurePosixPath(self.relative)
        return path.stem if self.suffix in _FORMATS else path.name

    @cached_property
    def format(self) -> str | None:
        """What the first bytes, the caller or the extension say, in that order."""
        named = self.forced_format or format_named(self.suffix)
        if named in ("docx", "xlsx", "unsupported", "asset"):
            return named
        signed = next((name for name, at in _SIGNATURES.items() if re.match(at, self.head)), None)
        if signed == "zip" and b"[Content_Types].xml" in self.head:
            return "docx" if b"word/document" in self.head else "xlsx"
        return signed or named

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """The bytes with random access, through a nameless temporary file if need be."""
        if self._path is not None:
            with self._path.open("rb") as stream:
                yield stream
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(self.stream, copy)
            copy.seek(0)
            yield copy


@contextmanager
def damage_reported(name: str, kind: str) -> Iterator[None]:
    """Turn whatever a parsing library raises on a damaged file into an InputError."""
    try:
        yield
    except (KeysiftError, Warning):
        raise
    except Exception as error:
        reason = str(error).strip().split("\n")[0][:200].rstrip(".") or type(error).__name__
        raise InputError(
            f"{name} cannot be read as {kind} ({reason}). "
            "If it is damaged, save or download it again; if it has a password, remove that."
        ) from error


class _Guarded(io.RawIOBase):
    """Counts what is unpacked, and names the file when reading fails."""

    def __init__(self, source: Readable, name: str, allowance: Allowance | None) -> None:
        self._source = source
        self._name = name
        self._allowance = allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with damage_reported(self._name, "a packed file" if self._allowance else "a file"):
            data = self._source.read(len(buffer))
        if self._allowance:
            self._allowance.spend(len(data))
        buffer[: len(data)] = data
        return len(data)
