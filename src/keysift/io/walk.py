"""From a path to the files in it, through folders and archives."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from keysift import limits
from keysift.errors import InputError
from keysift.io.archives import ARCHIVE_FORMATS, COMPRESSED_FORMATS, is_clutter, members
from keysift.io.file import Allowance, File

STDIN = "-"


def walk(source: str, format: str | None = None) -> Iterator[File | InputError]:
    """Yield each file under `source`, readable until the next, or the reason why it is not.

    `format` overrides extensions.
    """
    if source == STDIN:
        yield from _unpacked(File(sys.stdin.buffer, "standard input", "stdin", format=format))
    elif os.path.isdir(source):  # noqa: PTH112 (Path takes "" for the current folder)
        yield from _folder(Path(source), "", format, ())
    else:
        yield from _on_disk(source, Path(source).as_posix(), format, top=True)


def files_in(source: str) -> Iterator[File]:
    """As `walk`, for callers that need every file: the first failure is raised."""
    for file in walk(source):
        if isinstance(file, InputError):
            raise file
        yield file


def _folder(
    folder: Path, prefix: str, format: str | None, above: tuple[Path, ...]
) -> Iterator[File | InputError]:
    try:
        real = folder.resolve()
        names = [] if real in above else sorted(path.name for path in folder.iterdir())
    except OSError as error:
        yield _unopened(str(folder), error)
        return
    for name in names:
        path = folder / name
        if is_clutter(name):
            continue
        if path.is_dir():
            yield from _folder(path, f"{prefix}{name}/", format, (*above, real))
        elif path.is_file() or not path.exists():  # A pipe would block; a dead link is reported.
            yield from _on_disk(str(path), prefix + name, format, top=False)


def _on_disk(
    name: str, relative: str, format: str | None, top: bool
) -> Iterator[File | InputError]:
    path = Path(name)
    try:
        stream = path.open("rb")
    except (OSError, ValueError) as error:
        yield _unopened(name, error)
        return
    with stream:
        file = File(stream, name, relative, path=path if stream.seekable() else None, format=format)
        yield from _unpacked(file, top)


def _unpacked(
    file: File, top: bool = True, allowance: Allowance | None = None, depth: int = 0
) -> Iterator[File | InputError]:
    try:
        if file.format not in ARCHIVE_FORMATS:
            yield file
            return
        if depth >= limits.MAX_ARCHIVE_DEPTH:
            raise InputError(
                f"{file.name} nests archives past the limit of {limits.MAX_ARCHIVE_DEPTH} deep. "
                "Unpack it yourself first."
            )
        allowance = allowance or Allowance(file.name)
        for member in members(file, "" if top else f"{file.relative}/", allowance):
            if isinstance(member, InputError):
                yield member
            else:
                still_top = top and file.format in COMPRESSED_FORMATS
                yield from _unpacked(member, still_top, allowance, depth + 1)
    except InputError as error:
        yield error


def _unopened(name: str, error: Exception) -> InputError:
    reason = getattr(error, "strerror", None) or error
    return InputError(f"Cannot read {name}: {reason}. Check the path.")
