"""keysift's speed and memory beside its peers, on the corpora in $KEYSIFT_DATA.

    python benchmarks/run.py [--rounds N] [--chart FILE] [PART...]

Every figure comes from fresh processes. Rivals take turns for some rounds and each keeps its best
time, since other work on the machine can only slow a run down.
"""

import argparse
import filecmp
import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from time import perf_counter

from charts import draw_accuracy_against_speed
from frame import parse_parts, show
from inputs import corpus, texts_of, write_collection

import keysift

MEASURE = [sys.executable, Path(__file__).with_name("measure.py")]
KEYSIFT = Path(sys.executable).with_name("keysift")

# Each method's peer, and how many times as fast it should be.
TARGETS = {
    "textrank": ("rapid-textrank:BaseTextRank", 1.5),
    "singlerank": ("rapid-textrank:SingleRank", 1.5),
    "positionrank": ("rapid-textrank:PositionRank", 1.5),
    "topicrank": ("rapid-textrank:MultipartiteRank", 1.5),
    "multipartiterank": ("rapid-textrank:MultipartiteRank", 1.5),
    "yake": ("yake-rust", 2),
    "tf": ("yake-rust", 2),
    "tfidf": ("yake-rust", 2),
    "rake": ("yake-rust", 2),
    "auto": ("yake", 5),
}
METHODS = [*TARGETS, "kpminer", "firstphrases"]


def measure(*call: object) -> dict:
    return json.loads(subprocess.check_output([*MEASURE, *map(str, call)]))


def best_of(rounds: int, calls: Sequence[tuple]) -> list[dict]:
    results = [[measure(*call) for call in calls] for _ in range(rounds)]
    return [min(own, key=lambda result: result["seconds"]) for own in zip(*results, strict=True)]


def against(target: float, ratio: float) -> list[str]:
    return [f"{ratio:.2f}", f"{target:g}", "met" if ratio >= target else "MISSED"]


def speed(args: argparse.Namespace) -> None:
    peers = list(dict.fromkeys(peer for peer, _ in TARGETS.values()))
    names = [*peers, *(f"keysift:{method}" for method in (*METHODS, "tfidf+fit"))]
    calls = [("collection", name) for name in names]
    results = dict(zip(names, best_of(args.rounds, calls), strict=True))
    gold = {document["id"]: document["keyphrases"] for document in corpus("duc2001")}
    rows, points = [], {}
    for name, result in results.items():
        run = dict(zip(gold, result["phrases"], strict=False))  # DUC's texts come first.
        f1 = keysift.evaluate(gold, run, ["F1@10"])["F1@10"]
        points[name] = words_a_second, _ = result["words"] / result["seconds"], f1
        row = [name, f"{words_a_second:,.0f}", f"{result['megabytes']:.0f}", f"{f1:.3f}"]
        peer, target = TARGETS.get(name.removeprefix("keysift:"), ("", 0))
        if name.startswith("keysift:") and peer:
            row += [peer, *against(target, results[peer]["seconds"] / result["seconds"])]
        rows.append(row + [""] * (8 - len(row)))
    header = ["system", "words/s", "peak MB", "DUC F1@10", "peer", "ratio", "target", ""]
    show(f"DUC and Marujo train, {result['words']:,} words, one core", header, rows)
    if args.chart:
        draw_accuracy_against_speed(points, args.chart)


def latency(args: argparse.Namespace) -> None:
    def row(work: str, peer: str, ours: float, theirs: float, target: float) -> list[str]:
        return [work, f"{ours:.2f}", peer, f"{theirs:.2f}", *against(target, theirs / ours)]

    def seconds(*calls: tuple) -> list[float]:
        return [result["seconds"] for result in best_of(args.rounds, calls)]

    short = seconds(("short_texts", "keysift:positionrank"), ("short_texts", "yake"))
    scoring = seconds(("scoring", "keysift"), ("scoring", "pytrec_eval"))
    with tempfile.TemporaryDirectory() as folder:
        note = Path(folder, "note.txt")
        note.write_text(texts_of("inspec.dev")[0])
        commands = [KEYSIFT, "extract", note], [sys.executable, "-c", "import yake"]
        rounds = [list(map(wall_seconds, commands)) for _ in range(3 * args.rounds)]
        ours, theirs = map(min, zip(*rounds, strict=True))
    rows = [
        row("150 words a call, positionrank", "yake", *short, 3),
        row("keysift extract, one small file", "import yake, + 0.5 s", ours, theirs + 0.5, 1),
        row("evaluate, 100,000 documents", "NLTK and pytrec_eval", *scoring, 1),
    ]
    show("Small jobs, and scoring", ["work", "s", "peer", "s", "ratio", "target", ""], rows)


def growth(args: argparse.Namespace) -> None:
    rows = []
    for method in METHODS:
        calls = [("long_text", f"keysift:{method}", 10**power) for power in (4, 5, 6)]
        results = best_of(args.rounds, calls)
        small, medium, large = times = [result["seconds"] for result in results]
        steps, megabytes = [medium / small, large / medium], [r["megabytes"] for r in results[1:]]
        is_met = max(steps) <= 15 and megabytes[0] < 1000
        cells = [f"{t:.3f}" for t in times] + [f"{step:.1f}" for step in steps]
        rows.append([method, *cells, *map("{:.0f}".format, megabytes), "met" * is_met or "MISSED"])
    header = ["method", "10k s", "100k s", "1M s", "100k/10k", "1M/100k", "100k MB", "1M MB", ""]
    show("One long text. Targets: steps of at most 15, and 100k words in 1 GB", header, rows)


def scale(args: argparse.Namespace) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        small, large, alone, shared = (Path(scratch, f"{name}.jsonl") for name in range(4))
        write_collection(small, 10_000)
        words = write_collection(large, 100_000)
        for method in ("auto", "positionrank", "tfidf"):
            calls = [
                ("command", "extract", source, "-m", method, "--jobs", jobs, "-o", output)
                for source, jobs, output in (
                    (small, 1, alone),
                    (large, 1, alone),
                    (large, 2, shared),
                )
            ]
            few, one_job, two_jobs = best_of(args.rounds, calls)
            rows.append([
                method, f"{few['megabytes']:.0f}", f"{one_job['megabytes']:.0f}",
                f"{words / one_job['seconds']:,.0f}", f"{alone.stat().st_size / 100_000:.0f}",
                "same" if filecmp.cmp(alone, shared, shallow=False) else "DIFFERENT",
                *against(1.6, one_job["seconds"] / two_jobs["seconds"]),
            ])  # fmt: skip
    header = [
        "method",
        "10k MB",
        "100k MB",
        "words/s",
        "bytes out",
        "2 jobs",
        "ratio",
        "target",
        "",
    ]
    show(f"keysift extract, JSON Lines in and out, {words / 100_000:.0f} words each", header, rows)


def wall_seconds(command: list) -> float:
    start = perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--chart", help="where to draw accuracy against speed")
    parts, args = parse_parts(parser, [speed, latency, growth, scale])
    packages = "keysift", "numpy", "rapid-textrank", "yake-rust", "yake"
    print(", ".join(f"{name} {version(name)}" for name in packages), end="\n\n")
    for part in parts:
        part(args)


if __name__ == "__main__":
    main()
