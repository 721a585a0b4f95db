"""Builds the course as static pages, whose players step with no kernel and no network.

    python tools/build_site.py [folder] [notebook ...]

The default folder is site/. The pages are the lessons and the playground, without the solutions,
and then the notebooks that are named.
"""

import re
import sys
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from course import own_notebooks
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter
from refresh import executed

HERE = Path(__file__).resolve().parent
# Runs in the kernel before each notebook, and gives each player a form that needs no kernel.
SET_UP = (
    "import lesson_lib.widgets.export as _export;"
    "get_ipython().display_formatter.formatters['text/html']"
    ".for_type(_export.Live, _export.without_kernel)"
)
NOTICE = (
    '<p class="notice">On this page the players step and the guesses work. Editing code, the '
    "exercises and the games need the notebook in JupyterLab.</p>"
)


class MathRenderer(IPythonRenderer):
    """Formulas as MathML, which browsers show by themselves."""

    def inline_math(self, body: str) -> str:
        return convert(body)

    def block_math(self, body: str) -> str:
        return convert(body, display="block")


class Exporter(HTMLExporter):
    def markdown2html(self, source: str) -> str:
        renderer = MathRenderer(escape=False, exclude_anchor_links=True)
        html = MarkdownWithMath(renderer=renderer).render(source)
        html = re.sub(r'(href="[\w-]+)\.ipynb', r"\1.html", html)
        return re.sub(r'<a href="\.\./[^"]*">(.*?)</a>', r"\1", html)  # the docs are not copied


def page(title: str, body: str) -> str:
    """A whole page, with its style sheet inside."""
    style = (HERE / "site.css").read_text(encoding="utf-8")
    style += HtmlFormatter().get_style_defs(".highlight")
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{style}</style>"
        f'<nav><a href="index.html">All lessons</a></nav><main>{body}</main></html>'
    )


def title_of(notebook: Any) -> str:
    """Its first heading, if it has one."""
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^#+ (.+)", prose, re.M)
    return heading[1].replace("\\", "") if heading else ""


def build(folder: Path, paths: list[Path]) -> None:
    """Run the notebooks, and write a page for each and an index."""
    folder.mkdir(parents=True, exist_ok=True)
    exporter = Exporter(  # type: ignore[no-untyped-call]
        template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
    )
    links = ""
    for path in paths:
        notebook = executed(path, SET_UP)
        body, _ = exporter.from_notebook_node(notebook)
        title = title_of(notebook) or path.stem
        (folder / f"{path.stem}.html").write_text(page(title, NOTICE + body), encoding="utf-8")
        links += f'<li><a href="{quote(path.stem)}.html">{escape(title)}</a></li>'
    index = f"<h1>State-space search</h1>{NOTICE}<ul class='lessons'>{links}</ul>"
    (folder / "index.html").write_text(page("State-space search", index), encoding="utf-8")
    if left := {it.stem for it in folder.glob("*.html")} - {"index", *(it.stem for it in paths)}:
        print(
            f"The folder holds other pages too. Look before you publish: {', '.join(sorted(left))}"
        )


if __name__ == "__main__":
    named = [Path(it).resolve() for it in sys.argv[1:] if it.endswith(".ipynb")]
    folders = [Path(it) for it in sys.argv[1:] if not it.endswith(".ipynb")]
    target = folders[0] if folders else HERE.parent / "site"
    build(target, list(dict.fromkeys(own_notebooks(solutions=False) + named)))
    print(target / "index.html")
