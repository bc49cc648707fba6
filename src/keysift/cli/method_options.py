"""The flags that choose and tune an extractor."""

import argparse
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from keysift.api.extractor import Extractor

_NUMBERS = ("min_words", "max_words", "diversity")
PHRASE_LISTS = ("stop_words", "stop_phrases", "vocabulary")


def add_method_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("extractor")
    choice = group.add_mutually_exclusive_group()
    choice.add_argument(
        "-m",
        "--method",
        default="auto",
        help="name or name:key=value,key=value; see `keysift methods` (default: auto)",
    )
    choice.add_argument("--model", metavar="FILE", help="a model that `keysift train` wrote")
    group.add_argument(
        "--language", help="a code, a name, or auto to detect it (default: en, or the model's)"
    )
    add_control_options(parser)


def add_control_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("controls")
    group.add_argument("--min-words", type=int, metavar="N", help="shortest phrase, in words")
    group.add_argument("--max-words", type=int, metavar="N", help="longest phrase, in words")
    group.add_argument(
        "--diversity",
        type=float,
        metavar="X",
        help="0 keeps nested and near-repeated phrases; 1 lets no two phrases share a word",
    )
    group.add_argument("--stop-words", metavar="FILE", help="words to bar from phrases, one a line")
    group.add_argument("--stop-phrases", metavar="FILE", help="phrases to leave out, one a line")
    group.add_argument("--vocabulary", metavar="FILE", help="the only phrases allowed, one a line")


def read_controls(args: argparse.Namespace) -> dict[str, Any]:
    given = {name: value for name, value in vars(args).items() if value is not None}
    numbers = {name: given[name] for name in _NUMBERS if name in given}
    return numbers | {name: _read_lines(given[name]) for name in PHRASE_LISTS if name in given}


def build_extractor(args: argparse.Namespace) -> "Extractor":
    if args.model:
        from keysift.api.trained import load

        return load(args.model, language=args.language, **read_controls(args))
    from keysift.api.extractor import Extractor

    return Extractor(args.method, language=args.language or "en", **read_controls(args))


def _read_lines(path: str) -> list[str]:
    from keysift.io.decoding import read_text
    from keysift.io.walk import files_in

    return [line for file in files_in(path) for line in read_text(file).splitlines()]
