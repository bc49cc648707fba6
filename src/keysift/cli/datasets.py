"""`keysift datasets`: the datasets that can be named, and their credit and terms."""

import argparse
import csv
import json
import sys
from typing import Any

from keysift.display import format_table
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
    parser.add_argument("--format", choices=("table", "json", "csv"), default="table")


def run(args: argparse.Namespace) -> int:
    by_name = {listing.name: listing for listing in LISTINGS}
    for name in args.names:
        if name.lower() not in by_name:
            raise unknown("dataset", name, by_name)
    listings = [by_name[name.lower()] for name in args.names or by_name]
    if args.download:
        if not args.names:
            raise OptionError("Name what to download, as in: keysift datasets inspec --download")
        for listing in listings:
            listing.fetch()
    records = [_record(listing) for listing in listings]
    if args.format == "json":
        print(json.dumps({"datasets": records}, indent=2))
    elif args.format == "csv":
        writer = csv.DictWriter(sys.stdout, list(records[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(records)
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
