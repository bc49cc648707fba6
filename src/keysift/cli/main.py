"""The `keysift` command: picks a subcommand, and turns errors and notices into messages."""

import argparse
import io
import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

from keysift.cli.messages import notices_on_stderr, say
from keysift.errors import KeysiftError, OptionError, unknown
from keysift.version import __version__

# Each is a module here with SUMMARY, EXAMPLE, add_arguments(parser) and run(args).
COMMANDS = ("extract", "compare", "evaluate", "explain", "audit", "train", "methods", "datasets")

_EXAMPLE = """\
keysift extract article.txt      # the ten best keyphrases
keysift compare                  # rank the extractors on the built-in sample
keysift train labelled.csv -o mine.keysift"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message[0].upper()}{message[1:]}. See: {self.prog} --help")


def build_parser(commands: Iterable[str] = COMMANDS) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="keysift",
        description="Extract keyphrases, compare extractors, and train one on your labels.",
        **_style(_EXAMPLE),
    )
    parser.add_argument("--version", action="version", version=f"keysift {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in commands:
        command = import_module(f"keysift.cli.{name}")
        subparser = subparsers.add_parser(
            name, help=command.SUMMARY, description=command.SUMMARY, **_style(command.EXAMPLE)
        )
        command.add_arguments(subparser)
        subparser.set_defaults(_run=command.run, _parser=subparser)
    return parser


def _style(example: str) -> dict[str, Any]:
    return {
        "epilog": "examples:\n" + "\n".join(f"  {line}" for line in example.strip().splitlines()),
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        # An abbreviation that works today would break when a later flag shares it.
        "allow_abbrev": False,
    }


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with notices_on_stderr(), _terminate_like_ctrl_c():
            status = _dispatch(list(sys.argv[1:] if argv is None else argv))
            sys.stdout.flush()
            return status
    except KeysiftError as error:
        say("error", error)
        return 2
    except BrokenPipeError:
        # Python flushes stdout once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        say("error", f"{error.filename}: {error.strerror}." if error.filename else error)
        return 2
    except KeyboardInterrupt:
        print("keysift: interrupted", file=sys.stderr)
        return 130


def _dispatch(argv: list[str]) -> int:
    if not argv or argv[0].startswith("-"):
        parser = build_parser()
        parser.parse_args(argv)
        parser.print_help()
        return 0
    if argv[0] not in COMMANDS:
        raise unknown("command", argv[0], COMMANDS)
    # Building one command's parser spares the imports of the others.
    args, extra = build_parser([argv[0]]).parse_known_args(argv)
    flags = [word.split("=")[0] for word in extra if word.startswith("-") and word != "-"]
    if flags:
        known = (flag for flag in args._parser._option_string_actions if flag.startswith("--"))
        raise unknown("option", flags[0], known)
    if extra:  # Files may stand on both sides of a flag.
        args = args._parser.parse_intermixed_args(argv[1:])
    _refuse_empty_values(args)
    return int(args._run(args))


def _refuse_empty_values(args: argparse.Namespace) -> None:
    """An unset shell variable gives one, which would pass for a flag that was left out."""
    for action in args._parser._actions:
        value = getattr(args, action.dest, None)
        is_empty = "" in (value if isinstance(value, list) else [value])
        if is_empty and not action.dest.endswith("_column"):  # There it means: no such column.
            name = action.option_strings[-1] if action.option_strings else action.metavar
            raise OptionError(f"{name} is empty. Give it a value.")


@contextmanager
def _terminate_like_ctrl_c() -> Iterator[None]:
    """Unwind on SIGTERM too, so that workers stop and scratch files go."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
