"""A bad call exits with 2 and one line that says how to mend it, and writes nothing."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("extrct gold.jsonl", "Did you mean 'extract'"),
        ("--verbose", "keysift --help"),
        ("extract absent.txt", "absent.txt"),
        ("extract gold.jsonl --top 3", "Did you mean '--top-n'"),
        ("extract gold.jsonl -n ten", "keysift extract --help"),
        ("extract gold.jsonl -n -1", "at least 0"),
        ("extract gold.jsonl --jobs 0", "at least 1"),
        ("extract gold.jsonl -m yak", "Did you mean 'yake'"),
        ("extract gold.jsonl -m singlerank:windw=5", "Did you mean 'window'"),
        ("extract gold.jsonl -m singlerank:5", "key=value"),
        ("extract gold.jsonl -m learned", "keysift train"),
        ("extract gold.jsonl -m mine.keysift", "--model"),
        ("extract gold.jsonl -m tf --model mine.keysift", "not allowed with"),
        ("extract gold.jsonl --model run.json", "run.json"),
        ("extract gold.jsonl --language frensh", "Did you mean 'french'"),
        ("extract gold.jsonl --diversity 2", "from 0 to 1"),
        ("extract gold.jsonl --stop-words absent.txt", "absent.txt"),
        ("extract gold.jsonl --format yaml", "jsonl"),
        ("extract gold.jsonl -o out.yaml", "--format"),
        ("extract gold.jsonl -o absent/out.csv", "folder does not exist"),
        ("extract gold.jsonl --keep-columns", "--format csv"),
        ("extract gold.jsonl --text-column body", "no column 'body'"),
        ("extract gold.jsonl -m tf --statistics df", "-m tfidf"),
        ("extract gold.jsonl -m tfidf --statistics a --save-statistics b", "not both"),
        ("extract gold.jsonl -m tfidf --save-statistics out.csv -o ./out.csv", "a file each"),
        ("extract gold.jsonl -m tfidf --save-statistics gold.jsonl", "it is an input"),
        ("train gold.jsonl", "--output"),
        ("train gold.jsonl -o absent/mine.keysift", "folder does not exist"),
        ("train gold.jsonl -o -", "standard output"),
        ("extract gold.jsonl --model ''", "--model is empty"),
        ("evaluate gold.jsonl ''", "RUN is empty"),
        ("train gold.jsonl -o .", "it is a folder"),
        ("train gold.jsonl -o gold.jsonl", "it is an input"),
        ("train run.json -o mine.keysift", "both a text and keyphrases"),
        ("methods yak", "Did you mean 'yake'"),
        ("datasets --download", "Name what to download"),
        ("audit", "DATASET"),
        ("audit sampel", "Did you mean 'sample'"),
        ("audit gold.jsonl run.json", "run.json"),
        ("audit gold.jsonl --test-share 2", "between 0 and 1"),
        ("evaluate gold.jsonl", "RUN"),
        ("evaluate gold.jsonl run.json --measures P@0", "cutoff"),
        ("evaluate gold.jsonl run.json --min-overlap 0.5", "unless matching is 'overlap'"),
        ("evaluate gold.jsonl run.json --penalty-grade 1", "0 or below"),
        ("evaluate gold.jsonl absent.json", "absent.json"),
        ("evaluate gold.jsonl run.json --measures MAPP", "Did you mean 'MAP'"),
        ("evaluate gold.jsonl run.json --trec run.json", "Cannot create the folder"),
        ("compare gold.jsonl -m tfidff", "tfidf"),
        ("compare gold.jsonl --run a=run.json --run a=run.json", "Two runs are named"),
        ("compare gold.jsonl -m tf --run tf=run.json", "Two systems are named"),
        ("compare gold.jsonl --run a=", "NAME=FILE"),
        ("compare run.json -m tf", "no texts"),
        ("compare gold.jsonl --plot bars.txt", ".png"),
        ("compare gold.jsonl --report gold.jsonl", ".html"),
        ("explain gold.jsonl --model absent.keysift", "absent.keysift"),
        ("compare gold.jsonl --report absent/report.html", "folder does not exist"),
        ("compare gold.jsonl --depth 0", "depth"),
        ("compare gold.jsonl --seed -1", "seed"),
        ("compare gold.jsonl --model absent.keysift", "absent.keysift"),
        ("explain gold.jsonl -m tf --run run.json", "not allowed with"),
        ("explain gold.jsonl -n 0", "at least 1"),
        ("explain gold.jsonl --document 2", "no document '2'"),
    ],
)
def test_bad_calls_exit_2_with_one_message(command, line, message):
    status, out, err = command(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("keysift: error: ")
    assert message in err
    assert sorted(path.name for path in Path().iterdir()) == ["gold.jsonl", "run.json"]


def test_the_process_itself_exits_2_without_a_traceback(tmp_path):
    arguments = [sys.executable, "-m", "keysift", "extract", "absent.txt"]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith("keysift: error: Cannot read absent.txt")
