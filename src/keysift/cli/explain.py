"""`keysift explain`."""

import argparse
from pathlib import Path

from keysift.cli.dataset_options import add_dataset_options, read_dataset
from keysift.cli.progress import progress_bar
from keysift.cli.scoring_options import (
    add_matching_options,
    add_output_options,
    given_conventions,
    print_result,
)

SUMMARY = "Say why each gold keyphrase was found or missed."
EXAMPLE = """
keysift explain sample -m positionrank
keysift explain labelled.csv --run answers.jsonl --document 17
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dataset", metavar="DATASET", help="a path or a catalogue name")
    system = parser.add_mutually_exclusive_group()
    system.add_argument("-m", "--method", help="name or name:key=value,key=value (default: auto)")
    system.add_argument("--model", metavar="FILE", help="a model that `keysift train` wrote")
    system.add_argument("--run", metavar="FILE", help="an outside system's output")
    parser.add_argument("--document", metavar="ID", help="explain this document alone")
    parser.add_argument(
        "-n",
        "--top-n",
        type=int,
        default=10,
        metavar="N",
        help="the lowest rank that counts as a hit (default: 10)",
    )
    add_output_options(parser, per_document="list every gold phrase")
    add_matching_options(parser)
    add_dataset_options(parser)


def run(args: argparse.Namespace) -> int:
    from keysift.api.explain import explain

    conventions = given_conventions(args)
    dataset = read_dataset(args, args.dataset)
    method = Path(args.model) if args.model else args.method
    run = args.run
    if run and not Path(run).exists():  # NAME=FILE, as compare takes it.
        run = run.partition("=")[2] or run
    with progress_bar("explaining") as progress:
        explanation = explain(
            dataset,
            method,
            run=run,
            document=args.document,
            top_n=args.top_n,
            seed=args.seed,
            progress=progress,
            **conventions,
        )
    print_result(explanation, args)
    return 0
