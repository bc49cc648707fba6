"""The flags that say how to read a dataset or a table."""

import argparse
from typing import Any

from keysift.types import Dataset

_COLUMNS = {
    "id": "the column of ids; '' numbers the rows",
    "text": "the column of texts",
    "title": "the column of titles, put before each text; '' for none",
    "keyphrases": "the column of gold keyphrases",
}


def add_dataset_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("dataset")
    group.add_argument(
        "--language", help="a code, a name, or auto to detect it (default: the dataset's, or en)"
    )
    group.add_argument(
        "--test-share",
        type=float,
        metavar="X",
        help="set this share aside for testing, if the dataset has no splits (such as 0.1)",
    )
    group.add_argument(
        "--seed", type=int, default=0, metavar="N", help="for every random draw (default: 0)"
    )
    group.add_argument(
        "--stemmed-gold",
        action=argparse.BooleanOptionalAction,
        help="whether the gold is stemmed already (default: detect it)",
    )
    add_table_options(parser, *_COLUMNS)


def add_table_options(parser: argparse.ArgumentParser, *roles: str) -> None:
    group = parser.add_argument_group("tables (columns with usual names are found without these)")
    for role in roles:
        group.add_argument(f"--{role}-column", metavar="NAME", help=_COLUMNS[role])
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")


def read_dataset(args: argparse.Namespace, source: Any) -> Dataset:
    from keysift.io.datasets import load_dataset

    return load_dataset(
        source,
        language=args.language,
        stemmed_gold=args.stemmed_gold,
        test_share=args.test_share,
        seed=args.seed,
        sheet=args.sheet,
        **{f"{role}_column": getattr(args, f"{role}_column") for role in _COLUMNS},
    )
