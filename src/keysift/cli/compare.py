"""`keysift compare`."""

import argparse
from pathlib import Path

from keysift.cli.dataset_options import add_dataset_options, read_dataset
from keysift.cli.output import check_outputs
from keysift.cli.progress import progress_bar
from keysift.cli.scoring_options import (
    add_output_options,
    add_scoring_options,
    given_conventions,
    print_result,
)
from keysift.errors import OptionError

SUMMARY = "Rank extractors on labelled documents, and say how sure the winner is."
EXAMPLE = """
keysift compare                                   # a demo on the built-in sample
keysift compare labelled.csv --report report.html
keysift compare labelled.csv -m auto -m tfidf:candidates=nouns --run llm=answers.jsonl
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "datasets", nargs="*", metavar="DATASET", help="paths or catalogue names (default: sample)"
    )
    parser.add_argument(
        "-m",
        "--method",
        action="append",
        help="name or name:key=value,key=value; repeat it for more "
        "(default: the usual methods, or none with --model or --run)",
    )
    parser.add_argument(
        "--model",
        action="append",
        dest="method",
        type=Path,
        metavar="FILE",
        help="a model that `keysift train` wrote; repeat it for more",
    )
    parser.add_argument(
        "--run",
        action="append",
        default=[],
        metavar="NAME=FILE",
        help="an outside system's output; repeat it for more",
    )
    add_output_options(parser, per_document="give each document's scores")
    parser.add_argument("--plot", metavar="FILE", help="draw bars as .png, .svg or .pdf")
    parser.add_argument("--report", metavar="FILE.html", help="write a self-contained page")
    add_scoring_options(parser, depth="100")
    add_dataset_options(parser)


def run(args: argparse.Namespace) -> int:
    from keysift.api.compare import compare
    from keysift.api.labelled import sample_path
    from keysift.evaluation.measures import parse_measures
    from keysift.evaluation.plot import image_format

    parse_measures(args.measures)
    conventions = given_conventions(args)
    runs = _named_runs(args.run)
    if args.plot:
        image_format(args.plot)
    if args.report and not args.report.lower().endswith((".html", ".htm")):
        raise OptionError(f"Cannot write the report to {args.report}: end the name with .html.")
    check_outputs([args.plot, args.report], [*args.datasets, *runs.values(), *(args.method or ())])

    datasets = [read_dataset(args, source) for source in args.datasets or [sample_path()]]
    with progress_bar("comparing") as progress:
        comparison = compare(
            datasets,
            args.method,
            runs,
            args.measures,
            seed=args.seed,
            report=args.report,
            progress=progress,
            **conventions,
        )
    if args.plot:
        comparison.plot(args.plot)
    print_result(comparison, args)
    return 0


def _named_runs(entries: list[str]) -> dict[str, str]:
    runs: dict[str, str] = {}
    for entry in entries:
        name, _, path = entry.partition("=")
        if "=" not in entry or Path(entry).is_file():
            name, path = Path(entry).stem, entry
        if not name or not path:
            raise OptionError(f"--run takes NAME=FILE, as in llm=answers.jsonl, not {entry!r}.")
        if name in runs:
            raise OptionError(f"Two runs are named {name!r}. Name each with --run NAME=FILE.")
        runs[name] = path
    return runs
