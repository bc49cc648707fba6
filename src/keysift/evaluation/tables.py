"""A table for people, and how it is written as plain text, Markdown, LaTeX and HTML."""

import html
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from keysift.display import format_table, terminal_safe

# Signs are escaped only where they would be markup, so that `[0.1, 0.2]` and `<0.001` read well.
_MARKDOWN_SIGNS = re.compile(r"[\\`*|&~$]|<(?![\d ])|\](?=[(\[:])|(?<![^\W_])_|_(?![^\W_])")
_LATEX_COLUMNS_THAT_FIT = 8
_LATEX_SIGNS = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # Bare, they would be options of the `\\` before.
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


@dataclass(frozen=True)
class Table:
    """Cells hold plain text; each format escapes them in its own way.

    `numeric` holds column numbers, and `bold` holds (row, column) pairs. A terminal is narrow,
    so there the columns from `fold_at` on go in a second table.
    """

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: Collection[int] = ()
    bold: Collection[tuple[int, int]] = ()
    notes: Sequence[str] = ()
    signature: str | None = None
    fold_at: int | None = None

    def to_text(self) -> str:
        every = range(len(self.header))
        parts = [every[: self.fold_at], *([[0, *every[self.fold_at :]]] if self.fold_at else [])]
        grids = [self._grid(columns) for columns in parts if self.rows]
        footer = "\n".join(map(terminal_safe, self._footer))
        return "\n\n".join(filter(None, [terminal_safe(self.title), *grids, footer]))

    def to_markdown(self) -> str:
        rule = ["---:" if column in self.numeric else ":---" for column in range(len(self.header))]
        header, *rows = self._cells(_markdown, "**{}**")
        grid = "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])
        footer = [*map(_markdown, self.notes)]
        if self.signature:
            footer.append(f"Signature: `{terminal_safe(self.signature).replace('`', '')}`")
        return "\n\n".join([f"**{_markdown(self.title)}**", *([grid] if rows else []), *footer])

    def to_latex(self) -> str:
        alignment = "".join("lr"[column in self.numeric] for column in range(len(self.header)))
        header, *rows = (" & ".join(row) + r" \\" for row in self._cells(_latex, r"\textbf{{{}}}"))
        caption = " ".join(map(_latex, [self.title.removesuffix(".") + ".", *self.notes]))
        grid = [
            rf"\begin{{tabular}}{{{alignment}}}",
            *[r"\hline", header, r"\hline", *rows, r"\hline"],
            r"\end{tabular}",
        ]
        if len(self.header) > _LATEX_COLUMNS_THAT_FIT:
            grid = [r"\resizebox{\linewidth}{!}{% needs graphicx", *grid, "}"]
        lines = [
            *([f"% {terminal_safe(self.signature)}"] if self.signature else []),
            r"\begin{table}",
            r"\centering\small",
            rf"\caption{{{caption}}}",
            *grid,
            r"\end{table}",
        ]
        return "\n".join(lines)

    def to_html(self) -> str:
        footer = "".join(f"<p>{html.escape(line)}</p>" for line in self._footer)
        grid = self.html_grid() if self.rows else ""
        # These classes stop notebooks from reading text between dollar signs as mathematics.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<p><b>{html.escape(self.title)}</b></p>{grid}{footer}</div>"
        )

    def html_grid(self) -> str:
        def line(tag: str, cells: Sequence[str]) -> str:
            sides = ("right" if at in self.numeric else "left" for at in range(len(cells)))
            return "".join(
                f'<{tag} style="text-align:{side}">{cell}</{tag}>'
                for side, cell in zip(sides, cells, strict=True)
            )

        header, *rows = self._cells(html.escape, "<b>{}</b>")
        body = "\n".join(f"<tr>{line('td', row)}</tr>" for row in rows)
        return f"<table><thead><tr>{line('th', header)}</tr></thead><tbody>{body}</tbody></table>"

    @property
    def _footer(self) -> list[str]:
        return [*self.notes, *([f"Signature: {self.signature}"] if self.signature else [])]

    def _grid(self, columns: Sequence[int]) -> str:
        header, *rows = ([row[column] for column in columns] for row in [self.header, *self.rows])
        right = [at for at, column in enumerate(columns) if column in self.numeric]
        return format_table(header, rows, right)

    def _cells(self, escape: Callable[[str], str], bold: str) -> list[list[str]]:
        """The header and the rows, escaped, with `bold` as the template of a bold cell."""
        return [
            [
                (bold if (row, column) in self.bold else "{}").format(escape(cell))
                for column, cell in enumerate(cells)
            ]
            for row, cells in enumerate([self.header, *self.rows], start=-1)
        ]


def _markdown(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", terminal_safe(text))


def _latex(text: str) -> str:
    return terminal_safe(text).translate(_LATEX_SIGNS)
