"""`keysift methods`: the extraction methods and their options."""

import argparse
import json
from typing import Any

from keysift.cli.output import add_format_option
from keysift.display import format_table
from keysift.errors import unknown

SUMMARY = "List the extraction methods, or one method's options."
EXAMPLE = """
keysift methods
keysift methods singlerank
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("method", nargs="?", metavar="NAME", help="show this method's options")
    add_format_option(parser, ("table", "json"))


def run(args: argparse.Namespace) -> int:
    methods = _describe_all()
    if args.method is not None:
        if args.method.lower() not in methods:
            raise unknown("method", args.method, methods)
        methods = {args.method.lower(): methods[args.method.lower()]}
    if args.format == "json":
        print(json.dumps({"methods": list(methods.values())}, indent=2))
    elif args.method is None:
        rows = [(name, method["description"]) for name, method in methods.items()]
        print(format_table(("method", "picks"), rows))
        print("\nSee a method's options with: keysift methods NAME")
    else:
        (method,) = methods.values()
        print(f"{method['name']}: {method['description']}\n")
        print(format_table(("option", "default", "meaning"), [*map(_row, method["options"])]))
    return 0


def _describe_all() -> dict[str, dict[str, Any]]:
    from keysift.methods import registry
    from keysift.methods.learned.method import Learned
    from keysift.methods.options import options_of
    from keysift.methods.outside import OutsideMethod

    def describe(name: str, method: type, description: str | None = None) -> dict[str, Any]:
        options = [
            {
                "name": key,
                "default": entry.default,
                "choices": entry.metadata["choices"],
                "description": entry.metadata["about"],
            }
            for key, entry in options_of(method).items()
        ]
        description = description or (method.__doc__ or "").splitlines()[0]
        return {"name": name, "description": description, "options": options}

    return {
        **{name: describe(name, registry.method_class(name)) for name in registry.BUILT_IN},
        registry.LEARNED: describe(registry.LEARNED, Learned),
        **{
            name: describe(name, OutsideMethod, "Whatever its own package does.")
            for name in registry.plugins()
        },
    }


def _row(option: dict[str, Any]) -> tuple[str, str, str]:
    default = "" if option["default"] in (None, ()) else option["default"]
    shown = default if isinstance(default, str) else json.dumps(default)
    choices = f": {', '.join(option['choices'])}" if option["choices"] else ""
    return option["name"], shown, option["description"] + choices
