"""Writing extracted keyphrases. Each format's module is imported only when it is asked for."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import IO

from keysift.atomic import atomic_path
from keysift.errors import OptionError
from keysift.io.writers.rows import Layout, Result

# Each format's module, which has a function write_FORMAT(results, stream, layout).
_MODULES = {
    "table": "text", "jsonl": "text", "json": "text", "csv": "text", "tsv": "text",
    "xlsx": "xlsx", "parquet": "parquet", "html": "page",
}  # fmt: skip
FORMATS = tuple(_MODULES)
_OTHER_SUFFIXES = {"": "table", "txt": "table", "ndjson": "jsonl", "htm": "html", "pq": "parquet"}


def output_format(format: str | None, path: str | None) -> str:
    """The format that was asked for, or else the one that the file's name implies."""
    if format is None:
        suffix = Path((path or "").lower().removesuffix(".gz")).suffix[1:]
        format = _OTHER_SUFFIXES.get(suffix, suffix)
    if format not in FORMATS:
        raise OptionError(
            f"Cannot tell a format from the name {path}. "
            f"End it in .{', .'.join(FORMATS[1:])} or .txt, or add --format."
        )
    if format in ("xlsx", "parquet") and path is None and sys.stdout.isatty():
        raise OptionError(f"A terminal cannot show {format}. Add -o FILE.{format}.")
    return format


def write(results: Iterable[Result], format: str, path: str | None, layout: Layout) -> None:
    """Write to standard output, or to a file that appears only once it is complete."""
    module = import_module(f"{__name__}.{_MODULES[format]}")
    with _opened(path) as stream:
        getattr(module, f"write_{format}")(results, stream, layout)


@contextmanager
def _opened(path: str | None) -> Iterator[IO[bytes]]:
    if path is None:
        sys.stdout.flush()
        yield sys.stdout.buffer
        return
    with atomic_path(path) as scratch, scratch.open("wb") as stream:
        if path.lower().endswith(".gz"):
            with import_module("gzip").GzipFile("", "wb", 6, stream, mtime=0) as packed:
                yield packed
        else:
            yield stream
