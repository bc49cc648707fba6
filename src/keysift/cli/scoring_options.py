"""The flags that the commands which score and report have in common."""

import argparse
from dataclasses import fields
from typing import Any

from keysift.cli.output import add_format_option
from keysift.evaluation.conventions import CHOICES, DEFAULT_MEASURES, DEFAULT_OVERLAP, Conventions
from keysift.evaluation.result import FORMATS, Result


def add_output_options(parser: argparse.ArgumentParser, per_document: str) -> None:
    add_format_option(parser, FORMATS)
    parser.add_argument("--per-document", action="store_true", help=per_document)


def print_result(result: Result, args: argparse.Namespace) -> None:
    print(result.to_text(args.format, per_document=args.per_document))


def add_matching_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("matching")
    group.add_argument(
        "--matching", choices=CHOICES["matching"], help="when two phrases match (default: stemmed)"
    )
    group.add_argument(
        "--min-overlap",
        type=float,
        metavar="X",
        help=f"for overlap, the share of words that both must have (default: {DEFAULT_OVERLAP})",
    )
    group.add_argument(
        "--min-grade",
        type=float,
        metavar="X",
        help="the lowest grade that counts as correct, except in nDCG (default: any above 0)",
    )


def add_scoring_options(parser: argparse.ArgumentParser, depth: str) -> None:
    add_matching_options(parser)
    group = parser.add_argument_group("scoring")
    group.add_argument(
        "--measures",
        metavar="LIST",
        help=f"separated by commas (default: {', '.join(DEFAULT_MEASURES)})",
    )
    group.add_argument(
        "--gold-subset",
        choices=CHOICES["gold_subset"],
        help="all gold, or only what is present in the text or absent from it (default: all)",
    )
    group.add_argument(
        "--precision-over",
        choices=CHOICES["precision_over"],
        help="divide hits by k, or by the list's length where it is shorter (default: k)",
    )
    group.add_argument(
        "--average", choices=CHOICES["average"], help="for P, R and F1 (default: macro)"
    )
    group.add_argument(
        "--penalty-grade",
        type=float,
        metavar="X",
        help="what a wrong prediction is worth in nDCG, such as -0.5 (default: 0)",
    )
    group.add_argument(
        "--depth", type=int, metavar="N", help=f"phrases to score a document (default: {depth})"
    )


def given_conventions(args: argparse.Namespace) -> dict[str, Any]:
    """The conventions that flags set, checked, as keyword arguments."""
    values = {field.name: getattr(args, field.name, None) for field in fields(Conventions)}
    given: dict[str, Any] = {name: value for name, value in values.items() if value is not None}
    Conventions(**given)
    return given
