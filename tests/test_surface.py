"""The public surface is exactly what surface.toml lists.

Users depend on every entry there, so none may be removed or changed. To make something public, add
it to that file, and to docs/api.md or docs/commands.md. A failure shows the entry as it should be
written.
"""

import csv
import inspect
import io
import json
import tomllib
from contextlib import redirect_stdout
from pathlib import Path

import pytest

import keysift
from keysift.cli.main import COMMANDS, build_parser, main
from keysift.evaluation import measures

PINNED = Path(__file__).with_name("surface.toml")

# In JSON, the keys under these are the user's ids, measures and methods.
KEYED_BY_DATA = {"scores", "intervals", "per_document", "built_in_scores"}

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")


def described(name, value):
    """A name; with its parameters and their defaults if it is called; an error with its bases."""
    if inspect.isclass(value) and issubclass(value, Exception):
        return f"{name}({', '.join(base.__name__ for base in value.__bases__)})"
    if not (inspect.isroutine(value) or inspect.isclass(value)):
        return name
    parameters = inspect.signature(value).parameters.values()
    return name + str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters]))


def exports(module):
    return [described(name, getattr(module, name)) for name in module.__all__]


def members(value, besides=()):
    """An object's public attributes and methods, less those named in `besides`."""
    names = (name for name in dir(value) if name[0] != "_" and name not in besides)
    return [described(name, getattr(value, name)) for name in names]


def printed(line):
    stdout = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with redirect_stdout(stdout):
        assert main(line.split()) == 0
    return stdout.buffer.getvalue().decode()


def key_paths(value, parent="", path=""):
    """The path to each leaf, such as `datasets.systems.name`. `*` stands for the user's keys."""
    if isinstance(value, list) and value:
        return {found for item in value for found in key_paths(item, parent, path)}
    if not (isinstance(value, dict) and value):
        return {path[1:]}
    items = [("*" if parent in KEYED_BY_DATA or k == "MAP" else k, v) for k, v in value.items()]
    return {found for key, item in items for found in key_paths(item, key, f"{path}.{key}")}


def python():
    dataset = keysift.load_dataset("sample")
    extractor = keysift.Extractor("tf")
    comparison = keysift.compare(dataset, ["tf"])
    explanation = keysift.explain(dataset, "tf")
    results = {
        "Evaluation": keysift.evaluate({"a": ["oil"]}, {"a": ["oil"]}),
        "Comparison": comparison,
        "Explanation": explanation,
        "Audit": keysift.audit(dataset),
    }
    return {
        "keysift": exports(keysift),
        "Keyphrase": members(extractor.extract("Oil.")[0]),
        "GoldPhrase": members(dataset.documents[0].keyphrases[0]),
        "Document": members(dataset.documents[0]),
        "Dataset": members(dataset),
        "Extractor": members(extractor),
        "TrainedExtractor": members(keysift.train(dataset, cross_validate=False)),
        **{name: members(result) for name, result in results.items()},
        "DatasetResult": members(comparison.datasets[0]),
        "SystemResult": members(comparison.datasets[0].systems[0]),
        "Outcome": members(explanation.per_document[dataset.documents[0].id][0]),
    }


def sklearn():
    base = pytest.importorskip("sklearn.base", reason="needs the sklearn extra")
    from keysift.integrations import sklearn as module

    vectorizer = module.KeyphraseVectorizer("tf").fit(["Oil."])
    inherited = {*dir(base.BaseEstimator), *dir(base.TransformerMixin)} - {"fit_transform"}
    return {"module": exports(module), "KeyphraseVectorizer": members(vectorizer, inherited)}


def spacy():
    nlp = pytest.importorskip("spacy", reason="needs the spacy extra").blank("en")
    from keysift.integrations import spacy as module

    component = nlp.add_pipe("keysift")
    config = nlp.get_factory_meta("keysift").default_config
    return {
        "module": module.__all__,
        "KeyphraseComponent": members(component),
        "config": [f"{name}={value!r}" for name, value in config.items()],
        "spans": list(nlp("Oil.").spans),
    }


def spark():
    for library in ("pyspark", "pandas", "pyarrow"):
        pytest.importorskip(library, reason="needs the spark extra")
    from keysift.integrations import spark as module
    from keysift.integrations.spark._scores import FrameScores

    return {"module": exports(module), "FrameScores": members(FrameScores("", {}, 0, 0, ""))}


def methods():
    """Each method's options. The choices of one follow it, as in `linkage=average`."""
    from keysift.methods.registry import plugins

    listed = json.loads(printed("methods --format json"))["methods"]
    options = {
        method["name"]: {
            name
            for option in method["options"]
            for name in [option["name"], *(f"{option['name']}={c}" for c in option["choices"])]
        }
        for method in listed
        if method["name"] not in plugins()
    }
    common = set.intersection(*options.values())
    return {"every_method": common} | {name: own - common for name, own in options.items()}


def scoring():
    return {"measures": list(measures._FAMILIES), "aliases": list(measures._ALIASES)}


def flags():
    def of(parser):
        for action in parser._actions:
            if action.option_strings and action.dest != "help":
                choices = "=" + "|".join(action.choices) if action.choices else ""
                yield " ".join(action.option_strings) + choices

    root = build_parser()
    parsers = root._subparsers._group_actions[0].choices
    return {"keysift": list(of(root))} | {name: list(of(parsers[name])) for name in COMMANDS}


SCORING_LINES = {
    "compare": "compare sample -m tf -m yake --measures MAP",
    "evaluate": "evaluate sample run.jsonl --measures MAP",
    "explain": "explain sample -m tf",
    "audit": "audit sample",
}
DETAIL = " --per-document"


def json_keys():
    printed("extract sample -m tf -o run.jsonl")
    lines = {
        "extract": "extract sample -m tf",
        **{name: line + DETAIL for name, line in SCORING_LINES.items()},
        "train": "train sample -o mine.keysift",
        "methods": "methods",
        "datasets": "datasets",
    }
    assert set(lines) == set(COMMANDS)
    return {
        name: key_paths(json.loads(printed(f"{line} --format json")))
        for name, line in lines.items()
    }


def csv_columns():
    printed("extract sample -m tf -o run.jsonl")
    lines = {
        "extract": "extract sample -m tf",
        "extract --row-per document": "extract sample -m tf --row-per document",
        **SCORING_LINES,
        **{name + DETAIL: line + DETAIL for name, line in SCORING_LINES.items()},
        "datasets": "datasets",
    }
    return {
        name: next(csv.reader(io.StringIO(printed(f"{line} --format csv"))))
        for name, line in lines.items()
    }


SECTIONS = {
    "python": python,
    "sklearn": sklearn,
    "spacy": spacy,
    "spark": spark,
    "methods": methods,
    "scoring": scoring,
    "flags": flags,
    "json": json_keys,
    "csv": csv_columns,
}


def entries(section):
    """An owner counts too, since a method may have no options of its own."""
    return {*section, *(f"{owner}: {entry}" for owner in section for entry in section[owner])}


@pytest.mark.parametrize("section", SECTIONS)
def test_the_surface_is_as_pinned(section, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pinned = entries(tomllib.loads(PINNED.read_text("utf-8"))[section])
    found = entries(SECTIONS[section]())
    changes = [f"gone: {entry}" for entry in sorted(pinned - found)]
    changes += [f"not in {PINNED.name}: {entry}" for entry in sorted(found - pinned)]
    assert not changes, "\n".join(changes)


def test_every_integration_is_pinned():
    folder = Path(keysift.__file__).with_name("integrations")
    modules = {path.stem for path in folder.iterdir() if not path.name.startswith("_")}
    assert modules <= SECTIONS.keys()
