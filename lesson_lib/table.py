"""Tables for the notebook, for Markdown and for LaTeX. Whatever a cell holds stays text."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

LATEX = {char: "\\" + char for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "…": r"\dots{}",
}


@dataclass(repr=False)
class Table:
    """A header and rows of text. An exported key closes with the `ending`."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    ending: str = ""

    def markdown(self) -> str:
        """The table as Markdown."""

        def escaped(text: str) -> str:
            text = re.sub(r"([\\`*_\[\]|$~])", r"\\\1", text)
            return html.escape(" ".join(text.split()), quote=False)

        rows = [map(escaped, row) for row in [self.header, ["---"] * len(self.header), *self.rows]]
        return "".join(f"| {' | '.join(row)} |\n" for row in rows)

    def latex(self) -> str:
        """The table as a LaTeX tabular, which needs no package."""
        head, *body = (
            " & ".join(" ".join(text.split()).translate(str.maketrans(LATEX)) for text in row)
            + " \\\\\n"
            for row in [self.header, *self.rows]
        )
        longest = (max(map(len, column)) for column in zip(self.header, *self.rows, strict=True))
        columns = "".join(r"p{0.28\linewidth}" if length > 25 else "l" for length in longest)
        begin = f"\\begin{{tabular}}{{{columns}}}\n"
        return f"{begin}{head}\\hline\n{''.join(body)}\\end{{tabular}}\n"

    def _repr_html_(self) -> str:
        def row(cells: Sequence[str], tag: str) -> str:
            opening = f'<{tag} style="text-align: left">'
            return f"<tr>{''.join(f'{opening}{html.escape(it)}</{tag}>' for it in cells)}</tr>"

        # JupyterLab would set the text between two dollar signs as a formula, but not in <code>.
        body = "".join(row(cells, "td") for cells in self.rows)
        table = f"<table><thead>{row(self.header, 'th')}</thead><tbody>{body}</tbody></table>"
        return table.replace("$", "<code>$</code>")

    def __repr__(self) -> str:
        rows = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
