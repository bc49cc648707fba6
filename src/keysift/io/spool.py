"""Setting values aside on disk, so that a second pass costs no memory."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from typing import Any


class Spool:
    """JSON values, to be added and then read back in order, as often as needed."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(max_size=1 << 20)  # noqa: SIM115
        self._count = 0

    def recording(self, values: Iterable[Any]) -> Iterator[Any]:
        """Pass each value on, and keep it."""
        for value in values:
            self._file.write(json.dumps(value).encode() + b"\n")
            self._count += 1
            yield value

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Any]:
        self._file.seek(0)
        return map(json.loads, self._file)

    def close(self) -> None:
        self._file.close()
