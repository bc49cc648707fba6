"""`keysift datasets`: the datasets that can be named, and their credit and terms."""

import argparse
import json
from typing import Any

from keysift.cli.output import add_format_option
from keysift.display import csv_lines, format_table
from keysift.errors import OptionError, unknown
from keysift.io.catalogue import LISTINGS, Listing, cache_folder

SUMMARY = "List the datasets that can be used by name, or download them."
EXAMPLE = """
keysift datasets
keysift datasets inspec --download
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these (default: all)")
    parser.add_argument("--download", action="store_true", help="fetch the named ones now")
    add_format_option(parser, ("table", "json", "csv"))


def run(args: argparse.Namespace) -> int:
    for name in args.names:
        if name.lower() not in LISTINGS:
            raise unknown("dataset", name, LISTINGS)
    listings = [LISTINGS[name.lower()] for name in args.names or LISTINGS]
    if args.download:
        if not args.names:
            raise OptionError("Name what to download, as in: keysift datasets inspec --download")
        for listing in listings:
            listing.fetch()
    records = [_record(listing) for listing in listings]
    if args.format == "json":
        print(json.dumps({"datasets": records}, indent=2))
    elif args.format == "csv":
        print(*csv_lines([records[0], *(record.values() for record in records)]), sep="\n")
    else:
        print(_for_people(listings))
    return 0


def _record(listing: Listing) -> dict[str, Any]:
    keys = ("name", "description", "documents", "language", "credit", "terms", "status")
    return {key: getattr(listing, key) for key in keys} | {"path": str(listing.path)}


def _for_people(listings: list[Listing]) -> str:
    rows = [[item.name, f"{item.documents:,}", item.status, item.description] for item in listings]
    table = format_table(["name", "documents", "status", "description"], rows, right={1})
    credits = [f"{item.name}\n  Credit: {item.credit}\n  Terms: {item.terms}" for item in listings]
    where = f"Datasets are downloaded on first use, into {cache_folder()}"
    return "\n\n".join([table, "\n".join(credits), where])
