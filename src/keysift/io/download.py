"""Downloading a file whose checksum is known."""

import hashlib
import http.client
import urllib.error
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from keysift.atomic import atomic_path
from keysift.errors import InputError

_TIMEOUT_SECONDS = 30
_MAX_BYTES = 100 * 1024**2


def is_intact(path: Path, checksum: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == checksum


def download(address: str, target: Path, checksum: str) -> None:
    """Save `address` as `target`, which appears only if the checksum is right."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot create {target.parent}: {error.strerror}. Set KEYSIFT_CACHE to another folder."
        ) from error
    try:
        content = b"".join(_chunks(address, target.name))
    except (OSError, ValueError, http.client.HTTPException) as error:
        reason = error.reason if type(error) is urllib.error.URLError else error
        raise InputError(
            f"Cannot download {address} ({reason}). If you are offline, fetch it elsewhere and "
            f"save it as {target}, or set KEYSIFT_MIRROR to a server that has it."
        ) from error
    if hashlib.sha256(content).hexdigest() != checksum:
        raise InputError(
            f"{address} does not have the expected checksum, so it was discarded. "
            "Try again, and check whether a proxy or mirror changes it."
        )
    with atomic_path(target) as scratch:
        scratch.write_bytes(content)


def _chunks(address: str, label: str) -> Iterator[bytes]:
    from tqdm import tqdm

    with urllib.request.urlopen(address, timeout=_TIMEOUT_SECONDS) as response:
        total, size = int(response.headers.get("Content-Length") or 0) or None, 0
        # disable=None draws the bar only at a terminal.
        with tqdm(desc=label, total=total, unit="B", unit_scale=True, disable=None) as bar:
            while size < _MAX_BYTES and (chunk := response.read(1 << 16)):
                size += len(chunk)
                bar.update(len(chunk))
                yield chunk
