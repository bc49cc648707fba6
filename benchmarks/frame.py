"""What the benchmark commands share: choosing parts, and printing figures."""

import argparse
import warnings
from collections.abc import Callable, Sequence

from keysift import KeysiftWarning
from keysift.display import format_table


def parse_parts(
    parser: argparse.ArgumentParser, every_part: Sequence[Callable]
) -> tuple[list[Callable], argparse.Namespace]:
    """The parts that the command line names, or else all, and its other arguments."""
    parts = {part.__name__: part for part in every_part}
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}")
    args = parser.parse_args()
    if not set(args.parts) <= parts.keys():
        parser.error(f"the parts are {', '.join(parts)}")
    warnings.simplefilter("ignore", KeysiftWarning)
    return [parts[name] for name in args.parts or parts], args


def show(title: str, header: list[str], rows: list[list[str]]) -> None:
    print(f"{title}\n\n{format_table(header, rows, range(1, len(header)))}\n", flush=True)
