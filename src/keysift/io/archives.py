"""The files inside zip, tar and compressed files.

Members are read as streams. No name from an archive is ever used to write to disk.
"""

from collections.abc import Iterator
from importlib import import_module
from pathlib import PurePosixPath
from typing import IO, TYPE_CHECKING

from keysift.errors import InputError
from keysift.io.file import Allowance, File, damage_reported

if TYPE_CHECKING:
    import zipfile

_COMPRESSORS = {"gzip": "gzip", "bzip2": "bz2", "xz": "lzma"}
COMPRESSED_FORMATS = tuple(_COMPRESSORS)
ARCHIVE_FORMATS = ("zip", "tar", *COMPRESSED_FORMATS)


def is_clutter(path: str) -> bool:
    """Whether this is a hidden file, or one that an operating system or editor left."""
    parts = [part for part in path.split("/") if part not in (".", "..")]
    return any(part.startswith((".", "~$")) or part == "__MACOSX" for part in parts)


def members(archive: File, prefix: str, allowance: Allowance) -> Iterator[File | InputError]:
    """Yield each file inside, readable until the next. `prefix` starts its relative path."""
    format = archive.forced_format
    if archive.format in _COMPRESSORS:
        relative = archive.relative
        if archive.suffix in (".gz", ".tgz", ".bz2", ".xz"):
            relative = relative[: -len(archive.suffix)]
        with import_module(_COMPRESSORS[archive.format]).open(archive.stream) as stream:
            yield File(stream, archive.name, relative, allowance=allowance, format=format)
        return
    entries = _zip_entries if archive.format == "zip" else _tar_entries
    # A tar does not compress. Where it was itself unpacked, its bytes are counted already.
    counted = allowance if archive.format == "zip" else None
    with damage_reported(archive.name, f"a {archive.format} archive"):
        for inner, entry in entries(archive, allowance):
            path = PurePosixPath(inner.replace("\\", "/")).as_posix().lstrip("/")
            name = f"{archive.name}/{path}"
            if is_clutter(path):
                continue
            if isinstance(entry, str):
                yield InputError(f"{name} {entry}. Unpack the archive yourself first.")
            else:
                yield File(entry, name, prefix + path, allowance=counted, format=format)


def open_zip(stream: IO[bytes], allowance: Allowance) -> "zipfile.ZipFile":
    """Open a zip, which Word and Excel files are too, unless it would unpack past the limit."""
    import zipfile

    opened = zipfile.ZipFile(stream)
    allowance.check(sum(entry.file_size for entry in opened.infolist()))
    return opened


def _zip_entries(archive: File, allowance: Allowance) -> Iterator[tuple[str, IO[bytes] | str]]:
    """Each name with its content, or with the reason why that cannot be had."""
    with archive.seekable() as stream, open_zip(stream, allowance) as opened:
        for entry in sorted(opened.infolist(), key=lambda entry: entry.filename):
            name = _zip_name(entry)
            if entry.flag_bits & 0x1:
                yield name, "has a password"
            elif entry.external_attr >> 28 == 0xA:
                yield name, "is a link"
            elif not entry.is_dir():
                with opened.open(entry) as content:
                    yield name, content


def _zip_name(entry: "zipfile.ZipInfo") -> str:
    """macOS and Linux write names in UTF-8 without setting the flag that says so."""
    if entry.flag_bits & 0x800:
        return entry.filename
    try:
        return entry.filename.encode("cp437").decode("utf-8")
    except UnicodeError:
        return entry.filename


def _tar_entries(archive: File, allowance: Allowance) -> Iterator[tuple[str, IO[bytes] | str]]:
    import tarfile

    with tarfile.open(fileobj=archive.stream, mode="r|") as opened:
        while entry := opened.next():
            allowance.check(entry.size)
            allowance.spend(entry.size if entry.issparse() else 0)
            if entry.issym() or entry.islnk():
                yield entry.name, "is a link"
            elif entry.isfile() and (content := opened.extractfile(entry)):
                yield entry.name, content
    # Reading to the end makes gzip verify its checksum.
    while archive.stream.read(1 << 20):
        pass
