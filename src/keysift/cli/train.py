"""`keysift train`: a model of the user's own labels."""

import argparse
import json
from typing import Any

from keysift.cli.dataset_options import add_dataset_options, read_dataset
from keysift.cli.method_options import PHRASE_LISTS, add_control_options, read_controls
from keysift.cli.output import add_format_option, check_outputs
from keysift.cli.progress import progress_bar
from keysift.display import counted, format_table, terminal_safe
from keysift.errors import OptionError

SUMMARY = "Train an extractor on labelled documents."
EXAMPLE = """
keysift train labelled.xlsx -o mine.keysift
keysift extract new-articles/ --model mine.keysift
"""

_SHOWN_FEATURES = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dataset", metavar="DATASET", help="a path or a catalogue name")
    parser.add_argument("-o", "--output", required=True, metavar="FILE", help="the model to write")
    add_format_option(parser, ("table", "json"))
    parser.add_argument(
        "--cross-validate",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="measure the model against the built-in methods (default: yes)",
    )
    add_dataset_options(parser)
    add_control_options(parser)


def run(args: argparse.Namespace) -> int:
    from keysift.api.training import train

    if args.output == "-":
        raise OptionError("A model cannot go to standard output. Give -o a file name.")
    check_outputs([args.output], [args.dataset, *map(vars(args).get, PHRASE_LISTS)])
    dataset = read_dataset(args, args.dataset)
    with progress_bar("training") as advance:
        extractor = train(
            dataset,
            seed=args.seed,
            cross_validate=args.cross_validate,
            progress=advance,
            **read_controls(args),
        )
    extractor.save(args.output)
    if args.format == "json":
        print(json.dumps({"model": args.output, **extractor.card}, indent=2))
    else:
        print(_summary(extractor.card, terminal_safe(args.output)))
    return 0


def _summary(card: dict[str, Any], path: str) -> str:
    data, validation = card["trained_on"], card["cross_validation"]
    parts = [
        f"Trained on {counted(data['documents'], 'document')} of {terminal_safe(data['dataset'])}, "
        f"with {counted(data['keyphrases'], 'keyphrase')} found in their texts."
    ]
    if validation:
        own = f"learned ({validation['folds']}-fold cross-validated)", validation["score"]
        scores = [own, *validation["built_in_scores"].items()]
        rows = [(name, f"{score:.3f}") for name, score in sorted(scores, key=lambda row: -row[1])]
        parts += format_table(("system", validation["measure"]), rows, {1}), validation["verdict"]
    features = [
        (feature["name"].replace("_", " "), f"{feature['share']:.0%}", feature["favours"])
        for feature in card["features"][:_SHOWN_FEATURES]
    ]
    parts.append(format_table(("weightiest features", "share", "favours"), features, {1}))
    parts.append(f"Saved. Use it with: keysift extract INPUT --model {path}")
    return "\n\n".join(parts)
