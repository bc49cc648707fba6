"""The file format of models, taggers and statistics: a zip of a JSON header and NumPy arrays."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keysift.atomic import atomic_path
from keysift.errors import InputError, KeysiftError
from keysift.limits import MAX_UNPACKED_BYTES
from keysift.version import __version__

DATA = Path(__file__).parent / "data"

FilePath = str | os.PathLike[str]
Arrays = Mapping[str, NDArray[Any]]

_DAMAGE = (
    zipfile.BadZipFile, zlib.error, ArithmeticError, AttributeError, EOFError, LookupError,
    MemoryError, OSError, RuntimeError, TypeError, ValueError,
)  # fmt: skip


@dataclass(frozen=True)
class Format:
    """One kind of stored file, at the newest version that this release reads and writes."""

    kind: str
    version: int

    def save(self, path: FilePath, header: Mapping[str, Any], arrays: Arrays) -> None:
        stamp = {"kind": self.kind, "format_version": self.version, "keysift": __version__}
        members = {"header.json": json.dumps({**stamp, **header}, indent=1).encode()}
        for name, array in arrays.items():
            buffer = io.BytesIO()
            np.save(buffer, array, allow_pickle=False)
            members[f"{name}.npy"] = buffer.getvalue()
        with atomic_path(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
            for name, content in members.items():
                # A bare ZipInfo has a fixed date, so equal contents give equal files.
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)

    @contextmanager
    def open(self, path: FilePath) -> Iterator[tuple[dict[str, Any], Arrays]]:
        """Yield the header and arrays. A failure to make sense of them is reported as damage."""
        try:
            content = Path(path).read_bytes()
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise ValueError("it unpacks to more than the archive size limit")
                header = json.loads(archive.read("header.json"))
                self._check(path, header)
                arrays = {
                    name[:-4]: np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
                    for name in archive.namelist()
                    if name.endswith(".npy")
                }
            yield header, arrays
        except KeysiftError:
            raise
        except _DAMAGE as error:
            raise InputError(
                f"{path} is damaged, or is not a keysift {self.kind} file ({error}). "
                "Copy it again from its source, or make it anew."
            ) from error

    def _check(self, path: FilePath, header: dict[str, Any]) -> None:
        if header["kind"] != self.kind:
            raise InputError(
                f"{path} is a keysift {header['kind']} file. Give a {self.kind} file instead."
            )
        if header["format_version"] > self.version:
            raise InputError(
                f"{path} has {self.kind} format {header['format_version']}, from a newer keysift; "
                f"this one reads up to format {self.version}. Upgrade keysift."
            )
