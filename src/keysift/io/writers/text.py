"""JSON, JSON Lines, CSV, TSV and the table for people, written as results arrive."""

import json
import re
from collections.abc import Iterable
from typing import IO

from keysift.display import csv_lines, format_table, terminal_safe
from keysift.io.writers.rows import Layout, Result, flat_rows, record

# JSON may hold these as they are, but terminals obey them or line readers split at them.
_BETTER_ESCAPED = re.compile("[\x7f-\x9f\u2028\u2029]")


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


def write_jsonl(results: Iterable[Result], stream: IO[bytes], layout: Layout) -> None:
    for result in results:
        stream.write(_json(result) + b"\n")


def write_json(results: Iterable[Result], stream: IO[bytes], layout: Layout) -> None:
    opening = b"[\n"
    for result in results:
        stream.write(opening + _json(result))
        opening = b",\n"
    stream.write(b"\n]\n")


def write_csv(
    results: Iterable[Result], stream: IO[bytes], layout: Layout, separator: str = ","
) -> None:
    for line in csv_lines(flat_rows(results, layout), separator):
        stream.write(encoded(line) + b"\n")


def write_tsv(results: Iterable[Result], stream: IO[bytes], layout: Layout) -> None:
    write_csv(results, stream, layout, "\t")


def write_table(results: Iterable[Result], stream: IO[bytes], layout: Layout) -> None:
    for number, result in enumerate(results):
        is_tiny = all(abs(keyphrase.score) < 0.01 for keyphrase in result.keyphrases)
        rows = [
            [str(rank), keyphrase.phrase, format(keyphrase.score, ".3e" if is_tiny else ".4f")]
            for rank, keyphrase in enumerate(result.keyphrases, 1)
        ]
        table = format_table(["#", "keyphrase", "score"], rows, right={0, 2})
        lines = table.split("\n") if rows else ["(no keyphrases)"]
        block = "\n  ".join([terminal_safe(result.id), *lines])
        stream.write(encoded(f"\n{block}\n" if number else f"{block}\n"))


def _json(result: Result) -> bytes:
    text = json.dumps(record(result), ensure_ascii=False)
    return encoded(_BETTER_ESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", text))
