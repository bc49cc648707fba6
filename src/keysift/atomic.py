"""Writing a file so that it appears whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from keysift.errors import InputError


def check_writable(path: str | os.PathLike[str]) -> None:
    """Catch a slip in the path. Call it before long work, rather than fail after it."""
    target = Path(path)
    if target.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder. Give a file name.")
    if not target.exists() and not target.resolve().parent.is_dir():
        raise InputError(f"Cannot write {path}: its folder does not exist. Create it first.")


@contextmanager
def atomic_path(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` once the block ends without an error."""
    check_writable(path)
    target = Path(path)
    if target.exists() and not target.is_file():
        yield target  # A device or a pipe must be written to, not replaced.
        return
    target = target.resolve()
    scratch = target.with_name(f".{uuid.uuid4().hex[:12]}.part{target.suffix}")
    try:
        yield scratch
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Write UTF-8 text atomically."""
    with atomic_path(path) as scratch:
        scratch.write_bytes(text.encode("utf-8", "replace"))
