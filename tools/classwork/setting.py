"""From a plan and a roster to the sheets, the booklet and the keys."""

import hashlib
import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.font_manager import findfont, get_font

from lesson_lib import GraphProblem, random_graph, record
from lesson_lib.files import write_file
from lesson_lib.graph_maker import FEWEST_EXPANDED, expansions, has_no_ties
from lesson_lib.table import in_markdown
from lesson_lib.words import counted

from . import keys
from .keys import Paper
from .people import Person, read_roster
from .plan import SEARCHES, Plan, read_plan
from .sheet import Layout
from .spreadsheets import as_csv
from .terminal import need_room, progress

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # they spell no word, and no number
MAX_TRIES = 300  # graphs for one student
MAX_IN_PASSES = 20  # expansions of a search that starts again and again
UNDATED = {"CreationDate": None}  # so that the same seed gives the same bytes


def set_homework(plan_file: Path, roster: Path, folder: Path, overwrite: bool) -> list[str]:
    """Nothing is written until all is made."""
    (plan, seed), (students, delimiter) = read_plan(plan_file), read_roster(roster)
    layout, sheets, key_folder = Layout(plan), folder / "sheets", folder / "keys"
    stems = [file_stem(student, code_of(student, seed)) for student in students]
    pages = [sheets / f"{stem}.pdf" for stem in stems]
    tables = [key_folder / f"{stem}.md" for stem in stems]
    shared = [folder / "booklet.pdf", key_folder / keys.NAME, key_folder / "keys.csv"]
    need_room([*shared, *pages, *tables], overwrite)

    papers = [paper_for(it, seed, plan, layout.rows) for it in progress("Graphs", students)]
    *printed, booklet = pdfs(layout, papers)
    worked = [worked_out(plan, paper) for paper in progress("Keys  ", papers)]
    header = ["Name", "ID", "Sheet", "Question", "Order", "Path", "Cost"]
    summary = as_csv([header, *(row for _, rows in worked for row in rows)], delimiter)
    files = dict(zip(shared, [booklet, keys.packed(plan, papers), summary], strict=True))
    files |= zip(pages + tables, printed + [text.encode() for text, _ in worked], strict=True)
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, content, overwrite)

    report = [f"Wrote {counted(len(pages), 'sheet')} to {sheets}, and {shared[0]} to print."]
    report.append(f"The keys are in {key_folder}. Keep them, and the seed, from the students.")
    left = sorted(set(sheets.glob("*.pdf")) - set(pages))
    report += [f"{path} is from an earlier run, and has no key now." for path in left]
    font = get_font(findfont("DejaVu Sans")).get_charmap()
    for student, code, _ in papers:
        if not all(ord(letter) in font for letter in student.name):
            report.append(f"The font cannot print {student}. That is the sheet {code}.")
    return report


def secret(student: Person, seed: str) -> bytes:
    """All that is particular to a student's sheet comes from this, and from nobody else's line."""
    return hashlib.sha256(f"{seed}\n{student.identity}".encode()).digest()


def code_of(student: Person, seed: str) -> str:
    return "".join(CODE_LETTERS[it % len(CODE_LETTERS)] for it in secret(student, seed)[:6])


def file_stem(student: Person, code: str) -> str:
    name = "_".join(re.findall(r"[\w-]+", student.name or str(student)))
    return f"{name[:50].strip('-')}_{code}"


def paper_for(student: Person, seed: str, plan: Plan, rows: int) -> Paper:
    for attempt in range(MAX_TRIES):
        problem = random_graph(plan.states, f"{secret(student, seed).hex()} {attempt}", plan.wanted)
        if is_fair(problem, plan, rows):
            return Paper(student, code_of(student, seed), problem)
    raise ValueError(
        f"No graph was found on which each search ends within the {rows} rows of its table, "
        "and differs from the others. Ask for fewer states, algorithms or features."
    )


def is_fair(problem: GraphProblem, plan: Plan, rows: int) -> bool:
    """Under the plan's rules each question is solved, takes work, fits, and has its own answer."""
    orders = set()
    for key in plan.algorithms:
        most = rows - 1 if SEARCHES[key].repeats else MAX_IN_PASSES
        result = plan.function(key)(problem, max_expanded=most, rules=plan.rules)
        if result.status != "solved" or result.expanded < FEWEST_EXPANDED:
            return False
        order = expansions(plan.function(key), problem, plan.rules)
        if not SEARCHES[key].repeats and order.count("S") >= rows:  # a row for each pass
            return False
        orders.add(tuple(order))
    keeps_wish = "no ties" not in plan.wanted or has_no_ties(problem, plan.rules)
    return keeps_wish and len(orders) == len(plan.algorithms)


def pdfs(layout: Layout, papers: list[Paper]) -> Iterator[bytes]:
    """Each page by itself, and then the booklet, whose TrueType can be searched for a name."""
    booklet = BytesIO()
    with rc_context({"pdf.fonttype": 42}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the report names these students
        with PdfPages(booklet, metadata=UNDATED) as pages:
            for paper in progress("Sheets", papers):
                figure, page = layout.page(*paper), BytesIO()
                with rc_context({"pdf.fonttype": 3}):  # TrueType would take three times as long
                    figure.savefig(page, format="pdf", metadata=UNDATED)
                pages.savefig(figure)
                yield page.getvalue()
    yield booklet.getvalue()


def worked_out(plan: Plan, paper: Paper) -> tuple[str, list[list[object]]]:
    """A student's tables in Markdown, and a row for each of their answers."""
    student, code, problem = paper
    parts = [f"# Key: {in_markdown(f'{plan.title}, {student}, sheet {code}')}\n"]
    rows: list[list[object]] = []
    for number, key in enumerate(plan.algorithms, start=1):
        trace = record(plan.function(key), problem, rules=plan.rules)
        question = f"{number}. {SEARCHES[key].title}"
        parts += [
            f"## {in_markdown(question)}\n",
            trace.table(sums=True).markdown(with_ending=True),
        ]
        answer = " ".join(trace.taken), " ".join(trace.path), trace.result and trace.result.cost
        rows.append([student.name, student.id, code, question, *answer])
    return "\n".join(parts), rows
