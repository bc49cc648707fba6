"""What keysift raises and warns with."""

import difflib
import importlib
import inspect
import sys
import warnings
from collections.abc import Iterable
from numbers import Integral
from types import ModuleType


class KeysiftError(Exception):
    """Base of every error that keysift raises on purpose. The message says how to fix it."""


class OptionError(KeysiftError, ValueError):
    """A name, option or argument is unknown or out of range."""


class InputError(KeysiftError, ValueError):
    """A file or a value cannot be read, or is past a limit."""


class MissingExtraError(KeysiftError, ImportError):
    """A feature needs a package that is not installed."""


class KeysiftWarning(UserWarning):
    """A notice about the input that does not stop the work."""


def notice(message: str) -> None:
    """Tell the user something. The command line prints it to stderr."""
    # Point at the caller's own line, however deep in keysift this is.
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "keysift":
        level, frame = level + 1, frame.f_back
    warnings.warn(message, KeysiftWarning, stacklevel=level)


def unknown(kind: str, name: object, choices: Iterable[str]) -> OptionError:
    """The error for a name that is not one of `choices`, with the nearest one suggested."""
    by_lowercase = {choice.lower(): choice for choice in choices}
    nearest = difflib.get_close_matches(str(name).lower(), by_lowercase, n=1, cutoff=0.6)
    hint = f" Did you mean {by_lowercase[nearest[0]]!r}?" if nearest else ""
    listed = ", ".join(by_lowercase.values())
    return OptionError(f"Unknown {kind} {name!r}.{hint} Choose from: {listed}.")


def whole_number(label: str, value: object, least: int) -> int:
    """Check an argument such as `top_n`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise OptionError(f"{label} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def import_extra(module: str, extra: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    if sys.modules.get(module):
        return importlib.import_module(module)
    try:
        # What a library says about its own setup as it loads is no concern of the user's.
        with warnings.catch_warnings(action="ignore"):
            return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"{purpose} needs the '{extra}' extra ({error}). "
            f'In a keysift checkout, run: pip install ".[{extra}]"'
        ) from error
