"""The texts that benchmarks run on."""

import json
import os
import random
import re
import sys
from itertools import islice
from pathlib import Path


def data_path(name: str) -> Path:
    if not os.environ.get("KEYSIFT_DATA"):
        sys.exit("Set KEYSIFT_DATA to the benchmark data folder; CONTRIBUTING.md describes it.")
    return Path(os.environ["KEYSIFT_DATA"], name)


def corpus(name: str) -> list[dict]:
    lines = data_path(f"corpora/{name}.jsonl").read_text("utf-8").split("\n")
    return [json.loads(line) for line in lines if line]


def texts_of(*names: str) -> list[str]:
    return [document["text"] for name in names for document in corpus(name)]


def long_text(words: int) -> str:
    """Papers end to end, so that new words keep coming as they do in a real book."""
    text = "\n\n".join(texts_of("semeval2010"))
    return text[: next(islice(re.finditer(r"\S+", text), words, None)).start()]


def write_collection(path: Path, documents: int) -> int:
    """Write abstracts that each have three words of their own, so that the vocabulary never stops
    growing. Returns the number of words."""
    abstracts = [text.split() for text in texts_of("inspec.train", "inspec.dev")]
    rng, total = random.Random(0), 0
    with path.open("w") as file:
        for number in range(documents):
            words = list(rng.choice(abstracts))
            for place in rng.sample(range(len(words)), 3):
                words[place] = "".join(rng.choices("abcdefghiklmnoprstu", k=9))
            total += len(words)
            print(json.dumps({"id": number, "text": " ".join(words)}), file=file)
    return total
