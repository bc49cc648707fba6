"""The flags that choose and tune an extractor."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keysift.errors import InputError

if TYPE_CHECKING:
    from keysift.api.extractor import Extractor

_NUMBERS = ("min_words", "max_words", "diversity")
_LISTS = ("stop_words", "stop_phrases", "vocabulary")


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


def build_extractor(args: argparse.Namespace) -> "Extractor":
    from keysift.api.extractor import Extractor

    given = {name: value for name, value in vars(args).items() if value is not None}
    options: dict[str, Any] = {name: given[name] for name in _NUMBERS if name in given}
    options |= {name: _read_lines(given[name]) for name in _LISTS if name in given}
    if args.model:
        from keysift.api.trained import load

        return load(args.model, language=args.language, **options)
    return Extractor(args.method, language=args.language or "en", **options)


def _read_lines(path: str) -> list[str]:
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    return [line.strip() for line in text.splitlines() if line.strip()]
