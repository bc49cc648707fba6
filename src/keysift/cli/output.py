"""The flag that chooses a command's format, and the checks on the files it will write."""

import argparse
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from keysift.atomic import check_writable
from keysift.errors import OptionError


def add_format_option(parser: argparse.ArgumentParser, formats: Sequence[str]) -> None:
    parser.add_argument(
        "--format", choices=formats, default="table", help="how to print it (default: table)"
    )


def check_outputs(outputs: Iterable[str | None], sources: Sequence[str | Path | None]) -> None:
    """Before any work, check that each output can be written. None is a flag not given."""
    for output in outputs:
        if output is not None:
            check_writable(output)
            refuse_to_overwrite(output, map(str, filter(None, sources)))


def refuse_to_overwrite(output: str, sources: Iterable[str]) -> None:
    """Raise if `output` exists and is one of `sources`, or is in a folder among them."""
    target = Path(output)
    if not target.is_file():
        return
    for source in sources:
        path = Path("/dev/stdin" if source == "-" else source)
        if path.is_dir():
            places = (target.resolve(), target.parent.resolve() / target.name)
            is_input = any(place.is_relative_to(path.resolve()) for place in places)
        else:
            is_input = os.access(path, os.F_OK) and path.samefile(target)
        if is_input:
            where = f", since it is in {source}" if path.is_dir() else ""
            raise OptionError(
                f"Will not overwrite {output}: it is an input{where}. Write elsewhere."
            )
