import json

import keysift
from keysift.methods.registry import BUILT_IN


def test_every_method_is_listed_with_what_it_picks(command):
    status, out, _ = command("methods")
    rows = dict(line.split(maxsplit=1) for line in out.splitlines() if line)
    assert status == 0
    assert all(rows[name].endswith(".") for name in [*BUILT_IN, "learned"])


def test_one_method_shows_its_options_with_defaults_and_choices(command):
    _, out, _ = command("methods TextRank")
    rows = {line.split()[0]: line.split()[1:] for line in out.splitlines() if line}
    assert out.startswith("textrank: ")
    assert (rows["window"][0], rows["top_third"][0]) == ("2", "false")
    assert {"ngrams,", "nouns,"} <= set(rows["candidates"])


def test_json_gives_one_method_when_asked(command):
    [method] = json.loads(command("methods yake --format json")[1])["methods"]
    assert method["name"] == "yake"


def test_the_listed_defaults_are_the_ones_in_force(command, sample_texts):
    methods = json.loads(command("methods --format json")[1])["methods"]
    defaults = {m["name"]: {o["name"]: o["default"] for o in m["options"]} for m in methods}
    for name in BUILT_IN.keys() - {"embedrank"}:  # That one needs a download.
        spelled_out = keysift.extract(sample_texts[0], name, **defaults[name])
        assert spelled_out == keysift.extract(sample_texts[0], name), name
