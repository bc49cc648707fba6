"""`keysift compare`."""

import argparse
from pathlib import Path

from keysift.cli.dataset_options import add_dataset_options, read_dataset
from keysift.cli.progress import progress_bar
from keysift.cli.scoring_options import (
    add_output_options,
    add_scoring_options,
    given_conventions,
    print_result,
)
from keysift.errors import InputError, OptionError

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
        help="name, name:key=value or a model file; repeat it for more "
        "(default: the usual methods, or none if --run is given)",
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
    from keysift.io.writers import refuse_to_overwrite

    parse_measures(args.measures)
    conventions = given_conventions(args)
    runs = _named_runs(args.run)
    files = [*args.datasets, *runs.values(), *(args.method or ())]
    if args.plot:
        image_format(args.plot)
    if args.report and not args.report.lower().endswith((".html", ".htm")):
        raise OptionError(f"Cannot write the report to {args.report}: end the name with .html.")
    for output in filter(None, [args.plot, args.report]):
        _check_writable(output)
        refuse_to_overwrite(output, files)

    datasets = [read_dataset(args, source) for source in args.datasets or [sample_path()]]
    with progress_bar("Comparing") as progress:
        comparison = compare(
            datasets,
            args.method,
            runs,
            args.measures,
            language=args.language,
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


def _check_writable(path: str) -> None:
    """Catch a slip in the path before the work, rather than after it."""
    if Path(path).is_dir() or not Path(path).resolve().parent.is_dir():
        raise InputError(f"Cannot write {path}. Give a file name in a folder that exists.")
