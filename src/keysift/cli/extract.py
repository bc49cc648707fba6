"""`keysift extract`: keyphrases from files, folders, archives and standard input."""

import argparse
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from keysift.cli.dataset_options import add_table_options
from keysift.cli.messages import say
from keysift.cli.method_options import PHRASE_LISTS, add_method_options, build_extractor
from keysift.cli.output import check_outputs
from keysift.cli.progress import progress_bar
from keysift.display import counted
from keysift.errors import InputError, OptionError
from keysift.io import writers
from keysift.io.columns import Choices
from keysift.io.inputs import Inputs, Item
from keysift.io.records import TABLE_FORMATS
from keysift.io.spool import Spool
from keysift.io.texts import DOCUMENT_FORMATS
from keysift.io.writers.rows import Layout, Result

if TYPE_CHECKING:
    from keysift.api.extractor import Extractor

SUMMARY = "Extract keyphrases from files, folders, archives or standard input."
EXAMPLE = """
keysift extract article.txt
keysift extract reports/ -n 5 -o tags.xlsx
keysift extract articles.csv --keep-columns -o tagged.csv
cat articles.jsonl | keysift extract - -m tfidf --format jsonl
"""

_T = TypeVar("_T")
_OTHER_INPUTS = ("model", "statistics", *PHRASE_LISTS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="*",
        metavar="INPUT",
        help="a file, folder, archive or dataset name, or - for standard input",
    )
    parser.add_argument(
        "-n", "--top-n", type=int, default=10, metavar="N", help="phrases a document (default: 10)"
    )
    parser.add_argument(
        "--jobs", type=int, default=1, metavar="N", help="processes; -1 for one a core (default: 1)"
    )
    parser.add_argument(
        "--input-format",
        choices=(*DOCUMENT_FORMATS, *TABLE_FORMATS),
        metavar="FORMAT",
        help="how to read every input, whatever its name: %(choices)s",
    )
    output = parser.add_argument_group("output")
    output.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    output.add_argument(
        "--format",
        choices=writers.FORMATS,
        metavar="FORMAT",
        help="%(choices)s (default: from the output's name, or table)",
    )
    output.add_argument(
        "--keep-columns", action="store_true", help="copy a table's other columns to the output"
    )
    output.add_argument(
        "--row-per",
        choices=("phrase", "document"),
        help="in CSV, TSV and XLSX (default: phrase, or document with --keep-columns)",
    )
    add_method_options(parser)
    statistics = parser.add_argument_group("document frequencies, for methods such as tfidf")
    statistics.add_argument(
        "--statistics", metavar="FILE", help="use saved ones, instead of counting the inputs'"
    )
    statistics.add_argument("--save-statistics", metavar="FILE", help="save the inputs' own")
    add_table_options(parser, "id", "text", "title")


def run(args: argparse.Namespace) -> int:
    from keysift.analysis.limits import check_text

    output = None if args.output == "-" else args.output
    format = writers.output_format(args.format, output)
    _check_arguments(args, format, output)
    extractor = build_extractor(args)
    if (args.statistics or args.save_statistics) and not extractor.uses_statistics:
        raise OptionError("This method uses no document frequencies. Choose one, such as -m tfidf.")
    choices = Choices(args.id_column, args.text_column, args.title_column, sheet=args.sheet)
    skip = partial(say, "skipped")
    inputs = Inputs(
        args.inputs or ["-"], choices, check_text, skip, args.input_format, args.keep_columns
    )
    row_per = args.row_per or ("document" if args.keep_columns else "phrase")
    with closing(Spool()) as spool:
        results = _results(args, extractor, inputs, spool, quiet=not output and sys.stdout.isatty())
        with closing(results):
            writers.write(results, format, output, Layout(args.keep_columns, row_per == "phrase"))
    if inputs.failed_files or inputs.failed_rows:
        raise InputError(_summary(inputs))
    return 0


def _check_arguments(args: argparse.Namespace, format: str, output: str | None) -> None:
    if not args.inputs and sys.stdin.isatty():
        raise OptionError("Name a file or a folder to read. See: keysift extract --help")
    if args.keep_columns and format in ("table", "html"):
        raise OptionError("--keep-columns needs a format with columns, such as --format csv.")
    if args.statistics and args.save_statistics:
        raise OptionError("Give either --statistics or --save-statistics, not both.")
    if output and args.save_statistics and _is_same_path(output, args.save_statistics):
        raise OptionError("Give --output and --save-statistics a file each.")
    sources = [*(args.inputs or ["-"]), *map(vars(args).get, _OTHER_INPUTS)]
    check_outputs([output, args.save_statistics], sources)


def _is_same_path(one: str, other: str) -> bool:
    return Path(one).resolve() == Path(other).resolve()


def _results(
    args: argparse.Namespace, extractor: "Extractor", inputs: Inputs, spool: Spool, quiet: bool
) -> Generator[Result, None, None]:
    """`quiet` leaves out the progress bar, which results on the same terminal would break up."""
    items = _at_least_one(inputs)
    if args.statistics:
        extractor.load_statistics(args.statistics)
    elif extractor.uses_statistics:
        start = list(islice(items, 2))
        items = chain(start, items)
        # Frequencies from one document say nothing, so that falls back on general ones.
        if len(start) > 1 or args.save_statistics:
            counting = _shown(spool.recording(items), "counting", None)
            extractor.fit((item.text for item in counting), jobs=args.jobs)
            items = (Item(*fields) for fields in spool)
        if args.save_statistics:
            extractor.save_statistics(args.save_statistics)
    waiting: deque[Item] = deque()

    def texts() -> Iterator[str]:
        for item in items:
            waiting.append(item)
            yield item.text

    extracted = extractor.extract_many(texts(), top_n=args.top_n, jobs=args.jobs)
    results = (Result(*waiting.popleft(), keyphrases) for keyphrases in extracted)
    yield from results if quiet else _shown(results, "extracting", len(spool) or None)


def _at_least_one(inputs: Inputs) -> Iterator[Item]:
    """With nothing to write, fail before an earlier output is replaced."""
    yield from inputs
    if inputs.documents:
        return
    if inputs.failed_files or inputs.failed_rows:
        raise InputError(_summary(inputs))
    raise InputError(f"There are no documents in {', '.join(inputs.sources)}. Check the path.")


def _shown(values: Iterable[_T], label: str, total: int | None) -> Iterator[_T]:
    with progress_bar(label) as advance:
        for done, value in enumerate(values, 1):
            advance(done, total)
            yield value


def _summary(inputs: Inputs) -> str:
    failures = {"file": inputs.failed_files, "row": inputs.failed_rows}
    failed = " and ".join(counted(count, noun) for noun, count in failures.items() if count)
    return f"{failed} could not be read (see above); {counted(inputs.documents, 'document')} done."
