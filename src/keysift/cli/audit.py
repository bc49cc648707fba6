"""`keysift audit`."""

import argparse

from keysift.cli.dataset_options import add_dataset_options, read_dataset
from keysift.cli.scoring_options import add_output_options, print_result

SUMMARY = "Find faults in a dataset that would distort its scores."
EXAMPLE = """
keysift audit labelled.csv
keysift audit labelled.csv --per-document --format csv
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dataset", metavar="DATASET", help="a path or a catalogue name")
    add_output_options(parser, per_document="list every document at fault")
    add_dataset_options(parser)


def run(args: argparse.Namespace) -> int:
    from keysift.api.audit import audit

    print_result(audit(read_dataset(args, args.dataset)), args)
    return 0
