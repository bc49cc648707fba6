"""Putting the report's page together from its templates, style, scripts and data."""

import html
import json
import os
from collections.abc import Sequence
from importlib.resources import files
from string import Template

from keysift.atomic import write_text
from keysift.display import listed
from keysift.evaluation.comparison import standings_table
from keysift.evaluation.gold import Gold
from keysift.evaluation.report.data import TOP_N, report_data
from keysift.evaluation.standings import DatasetResult
from keysift.types import SystemRun
from keysift.version import __version__

_SCRIPTS = ("dom.js", "table.js", "charts.js", "browser.js", "main.js")


def report_section(
    result: DatasetResult, gold: Gold, runs: Sequence[SystemRun], warnings: Sequence[str]
) -> str:
    """The part of the page for one dataset. The verdict and the table need no script."""
    table = standings_table(result)
    data = json.dumps(report_data(result, gold, runs), allow_nan=False, separators=(",", ":"))
    notes = [*(note for note in table.notes if note != result.verdict), *warnings]
    return Template(_asset("section.html")).substitute(
        title=html.escape(table.title),
        verdict=html.escape(result.verdict),
        notes="".join(f'<p class="warning">{html.escape(note)}</p>' for note in notes),
        table=table.html_grid(),
        measure=html.escape(result.measure),
        signature=html.escape(result.signature),
        top_n=TOP_N,
        # With no angle bracket left, no text can end the script element or open a tag.
        data=data.replace("<", r"\u003c").replace(">", r"\u003e"),
    )


def write_report(path: str | os.PathLike[str], names: Sequence[str], sections: list[str]) -> None:
    page = Template(_asset("page.html")).substitute(
        title=html.escape(listed(names)),
        version=__version__,
        style=_asset("style.css"),
        sections="\n".join(sections),
        script="\n".join(map(_asset, _SCRIPTS)),
    )
    write_text(path, page)


def _asset(name: str) -> str:
    return (files("keysift.evaluation.report") / name).read_text(encoding="utf-8")
