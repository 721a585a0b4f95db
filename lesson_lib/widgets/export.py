"""Files made from a run: for slides, for a web page, for an answer key."""

from base64 import b64encode
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from ..drawing.backdrop import saved
from ..drawing.film import Film, bundle, figure_of, images_of, laid_out, with_few_colours, wrapped
from ..files import FilePath, write_file
from ..guards import caution
from ..progress import working
from ..recording.events import Recording
from ..table import Table
from .display import SCRIPT, STYLE, Display, film_of
from .live import Live

KINDS = ("png", "svg", "pdf", "gif", "html", "md", "tex")
MAX_GIF_FRAMES = 150


@runtime_checkable
class Printable(Protocol):
    """A drill or an exam."""

    def pdf(self, answers: bool) -> bytes: ...


def export(
    run: Recording[Any, Any] | Display | Film | Table | Printable,
    path: FilePath,
    *,
    step: int | None = None,
    answers: bool = False,
    overwrite: bool = False,
) -> None:
    """Write what `record`, `show`, `compare` or `draw` gave. The file's ending chooses the form.

    .png, .svg and .pdf hold one `step`, or else the last. .gif and .html hold the whole run, and
    open at the `step`. .md and .tex hold a table, or a trace's OPEN and CLOSED table.
    A drill or an exam goes in a .pdf: its questions, or with `answers` their key.
    An existing file is kept, unless `overwrite` is set.
    """
    kind = Path(path).suffix.lower().lstrip(".")
    if isinstance(run, Printable):
        if kind != "pdf" or step is not None:
            raise ValueError('Export a drill or an exam to a name such as "q.pdf", with no step=.')
        content = run.pdf(answers)
    elif answers:
        raise ValueError("answers=True is for a drill or an exam. A run's key goes in .md or .tex.")
    elif kind not in KINDS:
        raise ValueError(f"Cannot write {path}. End the name with one of: .{' .'.join(KINDS)}")
    else:
        content = key(run, kind, step) if kind in ("md", "tex") else rendered(run, kind, step)
    write_file(path, content, overwrite)


def key(run: object, kind: str, step: int | None) -> bytes:
    """A table and its ending, as 'md' or 'tex'."""
    table = run.table() if isinstance(run, Recording) else run
    if not isinstance(table, Table):
        raise TypeError("Give a table or a trace, as in export(record(algorithm, problem), path).")
    if step not in (None, -1):
        caution("step= does not change a table. To end it early, export run.table(rows=…).")
    return (table.markdown if kind == "md" else table.latex)(with_ending=True).encode()


def film_in(run: object) -> Film:
    """The film of a trace, a player or a picture."""
    if isinstance(run, Recording):
        return film_of({run.name: run})
    if isinstance(run, Display):
        return run.film
    if isinstance(run, Film):
        return run
    raise TypeError(
        "Export what record, show, compare or draw returns. A table goes in .md or .tex."
    )


@working(lambda: "Exporting")
def rendered(run: object, kind: str, step: int | None) -> bytes:
    """The bytes of a picture or a page of that kind."""
    film = film_in(run)
    if step is not None and step not in range(-film.steps, film.steps):
        raise ValueError(f"There is no step {step}. This run has the steps 0 to {film.steps - 1}.")
    if step is None:
        opening = run.first_step if isinstance(run, Display) else 0
        step = {"gif": 0, "html": min(opening, film.steps - 1)}.get(kind, -1)
    step %= film.steps
    if kind == "gif":
        return animation(film, step)
    if kind == "html":
        head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        title = f"<title>{escape(film.summary)}</title>"
        return f'<!doctype html><html lang="en">{head}{title}{embedded(film, step)}</html>'.encode()
    return saved(figure_of(film, step), kind, scale=3)


def animation(film: Film, opening: int) -> bytes:
    """A GIF whose loop begins at a step, and lingers on the last. A long run is thinned evenly."""
    last = film.steps - 1
    kept = {*range(0, last, 1 + last // (MAX_GIF_FRAMES - 2)), opening, last}
    steps = sorted(kept, key=lambda step: (step < opening, step))
    width = max(panel.size[0] for panel in film.panels)
    captions = (panel.captions[panel.frame(step)] for panel in film.panels for step in steps)
    rows = max(len(wrapped(caption, width)) for caption in captions)  # so that all have one size
    pages = [laid_out(film, step, steady=rows) for step in steps]
    first, *rest = map(with_few_colours, images_of(film, pages))
    file, times = BytesIO(), [3000 if step == last else 400 for step in steps]
    first.save(
        file, "gif", save_all=True, append_images=rest, duration=times if rest else 0, loop=0
    )
    return file.getvalue()


def embedded(film: Film, step: int = 0) -> str:
    """A piece of HTML whose player needs no kernel and no network."""
    player = SCRIPT.replace("export default { render };", "")
    page = Path(__file__).with_name("page.js").read_text(encoding="utf-8")
    packed, last = b64encode(film.packed()).decode(), film.steps - 1
    mount = f'mount(document.currentScript.parentNode, "{packed}", {min(step, last)}, {last});'
    return f"<div><style>{STYLE}</style><script>(() => {{{player}{page}{mount}}})()</script></div>"


def without_kernel(display: Live) -> str:
    """An output as a static page shows it: the player if that is all it is, or else its still."""
    if (own := display.page()) or not isinstance(display, Display):
        return own
    notice = '<p class="notice">{} the notebook, with a running kernel.</p>'
    player = embedded(display.film, display.first_step)
    if not display.needs_kernel:
        return player
    if display.needs_kernel == "controls" and display.film.steps > 1:
        return notice.format("Changing the settings needs") + player
    still = as_html(*bundle(display.film, display.still_step))
    return still + notice.format("This is a still picture. Using it needs")


def as_html(data: dict[str, Any], metadata: dict[str, Any]) -> str:
    """An output's richest form, as a piece of a page."""
    if "text/html" in data:
        return str(data["text/html"])
    if not isinstance(data.get("image/png"), str):
        return f"<pre>{escape(data['text/plain'])}</pre>"
    look = f'width="{metadata["image/png"]["width"]}" alt="{escape(data["text/plain"])}"'
    return f'<img {look} src="data:image/png;base64,{data["image/png"]}">'
