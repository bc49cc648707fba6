"""Other systems' predictions, in the forms that they come in."""

import gzip
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest

from keysift import InputError, Keyphrase, KeysiftWarning
from keysift.io.runs import load_run

PHRASES = ["oil spill", "tanker"]
RUN = {"7": PHRASES, "b": []}


@pytest.mark.parametrize(
    "phrases",
    [
        PHRASES,
        tuple(PHRASES),
        np.array(PHRASES),
        [("oil spill", 0.1), ("tanker", np.float32(0.9))],
        [[0.1, "oil spill"], [0.9, "tanker"]],
        [Keyphrase("oil spill", 0.1), Keyphrase("tanker", 0.9)],
        [{"phrase": "oil spill", "score": 0.1}, {"Keyword": "tanker", "score": None}],
        {"oil spill": 0.1, "tanker": 0.9},
        ["oil spill", "", None, "tanker"],
        "oil spill; tanker",
        "[('oil spill', np.float64(0.1)), ('tanker', np.float64(0.9))]",
        '{"keywords": ["oil spill", "tanker"]}',
    ],
)
def test_order_as_given_decides(phrases):
    assert load_run({7: phrases, "b": None}) == RUN


FILES = {
    "run.json": RUN,
    "run.jsonl": [{"id": 7.0, "keyphrases": PHRASES}, {"id": "b", "keyphrases": None}],
    "run.csv.gz": gzip.compress(b'id,keyphrases\n7,"oil spill, tanker"\nb,\n'),
    "named.csv": "id;my model\n7;oil spill|tanker\nb;\n",
    "long.csv": "id,phrase,score\n7,oil spill,0.1\nb,,\n7,tanker,0.9\n",
    "ranked.csv": "id,rank,keyword\n7,10,tanker\n7,9,oil spill\nb,,\n",
    "wide.csv": "document,keyword_2,keyword_1\n7,tanker,oil spill\nb,,\n",
}


@pytest.mark.parametrize("name", FILES)
def test_files(write, name):
    assert load_run(write(name, FILES[name])) == RUN


def test_frames_and_columns():
    columns = {"id": ["7", "b"], "keyphrases": [PHRASES, None]}
    assert load_run(pd.DataFrame(columns)) == load_run(pl.DataFrame(columns)) == RUN
    assert load_run(pd.Series(RUN)) == RUN


def test_predictions_win_over_gold_in_the_same_table():
    with pytest.warns(KeysiftWarning, match="from 'predicted', not 'keyphrases'"):
        assert load_run([{"id": 7, "keyphrases": ["gold"], "predicted": PHRASES}]) == {"7": PHRASES}


@pytest.mark.parametrize(
    "form",
    [
        "1. {}", "12) {}", "(3) {}", "1.{}", "- {}", "* {}", "• {}", "**{}**", "*{}*", "`{}`",
        '"{}"', "'{}'", "“{}”", "« {} »", "{}.", "{},", '2. **"{}"**.', '"{}."', "__{}__",
        "**1. {}**", "- **{}**: why it matters", "{} (0.95)", "{} (score: .9)",
    ],
)  # fmt: skip
def test_decoration_is_stripped_and_counted(form):
    with pytest.warns(KeysiftWarning, match="Cleaned 1 phrase "):
        assert load_run({"a": [form.format("oil spill"), "tanker"]}) == {"a": PHRASES}


TERMS = [
    "C++", "C#", ".NET", "U.S.", "the U.S.", "Ph.D.", "Apple Inc.", "3D printing", "2.5D",
    "A*", "-5 degrees", "9/11", "1,000 barrels", "__init__", "rock 'n' roll", "'90s", "#MeToo",
    "24-hour clock", "2008 crisis", "workers' rights", "Node.js", "802.11n", "HTTP (1.1)",
    "carbon dioxide (CO2)", "Alien: Covenant",
]  # fmt: skip


def test_terms_are_left_alone():
    with warnings.catch_warnings(action="error"):
        assert load_run({"a": TERMS}) == {"a": TERMS}
    with pytest.warns(KeysiftWarning):
        assert load_run({"a": [f"1. {term}" for term in TERMS]}) == {"a": TERMS}


@pytest.mark.parametrize(
    "answer",
    [
        "Sure! Here they are:\n\n1. oil spill\n2. tanker\n\nLet me know if you need more.",
        "**Keywords:** oil spill, tanker.",
        "Here are the top 2 keyphrases for the text: oil spill, tanker",
        "1. oil spill 2. tanker",
        "1. oil spill, 2. tanker",
        '```json\n["oil spill", "tanker"]\n```',
        "- **oil spill** - the event; a big one\n- **tanker** - the ship",
        "Sure! Here are the keyphrases:\n\noil spill, tanker\n\nLet me know if you need more!",
        "Certainly!\noil spill\ntanker\nI hope this helps.",
        "1. oil spill - the main event\n2. tanker - the ship",
        "1: oil spill: the main event\n2: tanker: the ship",
        "- oil spill (main event)\n- tanker (the ship).",
        "<think>\nIt is about a ship, I think.\n</think>\n\noil spill, tanker",
        'The main keyphrases are "oil spill" and "tanker".',
        "Keywords: oil spill, and tanker.",
        'Here is the JSON: {"keywords": ["oil spill", "tanker"]} Enjoy!',
        "| # | Keyphrase | Why |\n|---|:--|---|\n| 1 | oil spill | big |\n| 2 | tanker | old |",
        "### Events\n- oil spill\n\n**Things**\n- tanker",
        '{"keywords": ["oil spill", "tanker", "sal',
        '```json\n[{"phrase": "oil spill"}, {"phrase": "tanker"}, {"phrase": "sal',
    ],
)
def test_whole_answers(answer):
    with pytest.warns(KeysiftWarning):
        assert load_run({"a": answer}) == {"a": PHRASES}


@pytest.mark.parametrize("column", ["gpt_keywords", "LLM output", "GPT-4 answer"])
def test_a_systems_column_wins_over_gold_in_the_same_table(column):
    with pytest.warns(KeysiftWarning, match=f"from '{column}', not 'keywords'"):
        assert load_run([{"id": 7, "keywords": ["gold"], column: PHRASES}]) == {"7": PHRASES}


def test_an_answer_that_is_no_list_gets_a_notice():
    with pytest.warns(KeysiftWarning, match="as long as sentences"):
        load_run({"a": "This article is mostly about an oil spill from a tanker"})


def test_a_first_phrase_about_keywords_is_no_label():
    assert load_run({"a": "keywords; tanker"}) == {"a": ["keywords", "tanker"]}


@pytest.mark.parametrize(
    ("run", "message"),
    [
        ({7: ["oil"], "7": ["gas"]}, "'7' is repeated"),
        ([{"id": 1, "keyphrases": "a; b"}, {"id": 1, "keyphrases": "c; d"}], "'1' is repeated"),
        ({"a": {"oil", "gas"}}, "a set has no order"),
        ([{"id": 1, "text": "Oil."}], "no keyphrases column"),
        (["oil", "gas"], "expected an object"),
        (3, "expected a list of records"),
    ],
)
def test_bad_runs_are_explained(run, message):
    with pytest.raises(InputError, match=message):
        load_run(run)
