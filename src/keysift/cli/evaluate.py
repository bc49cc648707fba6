"""`keysift evaluate`."""

import argparse
from pathlib import Path

from keysift.cli.dataset_options import add_dataset_options, read_dataset
from keysift.cli.output import refuse_to_overwrite
from keysift.cli.scoring_options import (
    add_output_options,
    add_scoring_options,
    given_conventions,
    print_result,
)

SUMMARY = "Score anyone's ranked keyphrases against gold ones."
EXAMPLE = """
keysift evaluate gold.jsonl run.jsonl
keysift evaluate gold.csv answers.json --measures F1@5,F1@M --format json
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="a dataset's path or catalogue name")
    parser.add_argument("run", metavar="RUN", help="a file of ids and their phrases, best first")
    add_output_options(parser, per_document="give each document's scores")
    parser.add_argument(
        "--trec", metavar="FOLDER", help="also write qrels.txt and run.txt for trec_eval or ranx"
    )
    add_scoring_options(parser, depth="all")
    add_dataset_options(parser)


def run(args: argparse.Namespace) -> int:
    from keysift.api.evaluate import evaluate
    from keysift.evaluation.measures import parse_measures
    from keysift.evaluation.trec import FILE_NAMES
    from keysift.io.bulk import collector_paused

    parse_measures(args.measures)
    conventions = given_conventions(args)
    for name in FILE_NAMES if args.trec else ():
        refuse_to_overwrite(str(Path(args.trec, name)), [args.gold, args.run])
    with collector_paused():
        gold = read_dataset(args, args.gold)
        scores = evaluate(gold, args.run, args.measures, **conventions)
    if args.trec:
        scores.to_trec(args.trec)
    print_result(scores, args)
    return 0
