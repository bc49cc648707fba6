"""Printing a benchmark's figures."""

from keysift.display import format_table


def show(title: str, header: list[str], rows: list[list[str]]) -> None:
    print(f"{title}\n\n{format_table(header, rows, range(1, len(header)))}\n", flush=True)
