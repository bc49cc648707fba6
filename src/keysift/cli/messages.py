"""Errors and notices on stderr."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from keysift.display import terminal_safe
from keysift.errors import KeysiftWarning


def say(kind: str, message: object) -> None:
    text = "\n".join(map(terminal_safe, str(message).split("\n")))
    start = "\r\033[K" if sys.stderr.isatty() else ""  # Clear a progress bar.
    print(f"{start}keysift: {kind}: {text}", file=sys.stderr)


@contextmanager
def notices_on_stderr() -> Iterator[None]:
    said: set[str] = set()

    def show(message: Warning | str, *_: object, **__: object) -> None:
        if str(message) not in said:
            said.add(str(message))
            say("notice", message)

    with warnings.catch_warnings():
        warnings.simplefilter("always", KeysiftWarning)
        warnings.showwarning = show
        yield
