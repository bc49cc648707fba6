"""One self-contained web page, with each document's keyphrases highlighted in its text."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import IO

from keysift.io.writers.rows import Layout, Result
from keysift.io.writers.text import encoded

_START = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="keysift">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Keyphrases</title>
<style>
:root { color-scheme: light dark; --line: #8884; --mark: #f5c51866 }
body { font: 16px/1.6 system-ui, sans-serif; max-width: 64rem; margin: 0 auto; padding: 1rem }
h1 { font-size: 1.5rem }
section { border-top: 1px solid var(--line); padding: 1rem 0 1.5rem; overflow-wrap: anywhere;
  display: grid; grid-template-columns: 19rem minmax(0, 1fr); gap: .5rem 2rem;
  content-visibility: auto; contain-intrinsic-size: auto 30rem }
h2 { grid-column: 1 / -1; font-size: 1.1rem; margin: 0 }
ol, p { margin: 0 }
ol { padding-left: 2rem }
.score { float: right; margin-left: .5rem; opacity: .65; font-variant-numeric: tabular-nums }
.text { white-space: pre-line; max-height: 40rem; overflow-y: auto }
mark { background: var(--mark); color: inherit; border-radius: .2em }
@media (max-width: 44rem) { section { grid-template-columns: minmax(0, 1fr) } }
@media (max-width: 44rem), print { .text { max-height: none } }
</style>
<h1>Keyphrases</h1>
"""


def write_html(results: Iterable[Result], stream: IO[bytes], layout: Layout) -> None:
    for number, result in enumerate(results):
        items = "".join(
            f'<li><span class="score">{keyphrase.score:#.3g}</span>'
            f'<span class="phrase">{escape(keyphrase.phrase)}</span></li>'
            for keyphrase in result.keyphrases
        )
        phrases = f"<ol>{items}</ol>" if items else "<p>No keyphrases.</p>"
        text = "".join(_highlighted(result)).strip()
        section = (
            f"<section><h2>{escape(result.id)}</h2>{phrases}\n"
            f'<div class="text" dir="auto" tabindex="0">{text}</div></section>\n'
        )
        stream.write(encoded(section if number else _START + section))
    stream.write(b"</html>\n")


def _highlighted(result: Result) -> Iterator[str]:
    """The text with a mark around each occurrence. Overlapping ones share a mark."""
    occurrences = sorted(
        (start, end, rank)
        for rank, keyphrase in enumerate(result.keyphrases, 1)
        for start, end in keyphrase.spans
    )
    marks: list[tuple[int, int, set[int]]] = []
    for start, end, rank in occurrences:
        if marks and start < marks[-1][1]:
            first, last, ranks = marks.pop()
            marks.append((first, max(last, end), ranks | {rank}))
        else:
            marks.append((start, end, {rank}))
    done = 0
    for start, end, ranks in marks:
        title = ", ".join(f"{n}. {result.keyphrases[n - 1].phrase}" for n in sorted(ranks))
        yield escape(result.text[done:start])
        yield f'<mark title="{escape(title)}">{escape(result.text[start:end])}</mark>'
        done = end
    yield escape(result.text[done:])
