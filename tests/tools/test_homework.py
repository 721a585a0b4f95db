"""Setting and marking, through the command line's own entry."""

import csv
import json
import re
import shlex
import subprocess
from contextlib import chdir
from pathlib import Path

import pytest
from classwork.answers import judged
from classwork.keys import read_keys
from classwork.people import read_roster
from classwork.plan import SEARCHES, Plan, read_plan
from classwork.setting import paper_for
from homework import main
from plain_rules import Plain

from lesson_lib import Rules

PLAN = """
title = "Week 3 $x$"
seed = "only the teacher knows"
algorithms = ["bfs", "A*"]
wanted = ["greedy fails"]
[rules]
ties = "alphabetical"
repeats = "closed"
"""
ROSTER = (
    'Name,ID,Email\nMatěj Žák,007,m@x.cz\n"Nowak, Łucja",12,l@x.pl\nJan Li,1,a@x.cz\nJan Li,2,\n'
)
RULES = vars(Rules("alphabetical", "alphabetical", "closed"))


def set_in(folder, plan=PLAN, roster=ROSTER, *flags):
    folder.mkdir(exist_ok=True)
    (folder / "plan.toml").write_text(plan, encoding="utf-8")
    (folder / "roster.csv").write_text(roster, encoding="utf-8")
    main(["set", *(str(folder / it) for it in ("plan.toml", "roster.csv", "out")), *flags])
    return folder / "out"


def files_in(folder):
    return {it.relative_to(folder): it.read_bytes() for it in folder.rglob("*") if it.is_file()}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return set_in(tmp_path_factory.mktemp("homework"))


@pytest.fixture(scope="module")
def right(out):
    """Each student's answers, by the plain program."""
    papers = read_keys(out)[1]
    return [
        [Plain(it, paper.problem, RULES).expanded for it in ("bfs", "astar")] for paper in papers
    ]


def rows_of(path):
    text = path.read_text(encoding="utf-8-sig")
    return list(csv.DictReader(text.splitlines(True), delimiter=re.search("[,;]", text)[0]))


@pytest.fixture
def mark(out, tmp_path):
    def marks_for(text):
        (tmp_path / "answers.csv").write_text(text, encoding="utf-8")
        main(
            [
                "mark",
                str(out),
                str(tmp_path / "answers.csv"),
                str(tmp_path / "m.csv"),
                "--overwrite",
            ]
        )
        return rows_of(tmp_path / "m.csv")

    return marks_for


def test_the_keys_are_the_plain_programs_and_lie_apart(out, right):
    orders = [row["Order"].split()[:-1] for row in rows_of(out / "keys" / "keys.csv")]
    assert orders == [order for pair in right for order in pair]
    assert len({it.problem.to_text() for it in read_keys(out)[1]}) == 4
    assert {it.suffix for it in (out / "sheets").iterdir()} == {".pdf"}
    assert not any(b"only the teacher" in content for content in files_in(out).values())
    assert re.search(
        r"Path: S → .* G\. Cost: \d+\.\n$", next(out.glob("keys/*.md")).read_text("utf-8")
    )


@pytest.mark.needs("pdftotext")
def test_a_sheet_is_one_page_with_the_name_and_the_rules(out):
    def pages(path):
        text = subprocess.check_output(["pdftotext", path, "-"]).decode()
        return [" ".join(page.split()) for page in text.split("\f")[:-1]]

    booklet = pages(out / "booklet.pdf")
    assert len(booklet) == 4 and len(pages(next(out.glob("sheets/Matěj_Žák_*.pdf")))) == 1
    assert "Matěj Žák (007)" in booklet[0] and "Nowak, Łucja (12)" in booklet[1]
    for words in ("Week 3 $x$", "In question 2, on equal priorities the alphabet", "is dropped"):
        assert words in booklet[0]


@pytest.mark.slow
def test_a_sheet_depends_on_the_seed_and_on_its_own_line_alone(out, tmp_path):
    assert files_in(set_in(tmp_path / "again")) == files_in(out)
    longer = set_in(tmp_path / "longer", roster=ROSTER.replace("\n", "\nNew One,99,\n", 1))
    assert files_in(out / "sheets").items() < files_in(longer / "sheets").items()
    other = set_in(tmp_path / "other", PLAN.replace("teacher", "lecturer"))
    graphs = [{it.problem.to_text() for it in read_keys(folder)[1]} for folder in (out, other)]
    assert graphs[0].isdisjoint(graphs[1])


def test_nothing_is_overwritten_unasked(out, mark, tmp_path):
    before = files_in(out)
    with pytest.raises(SystemExit, match="exists already.*--overwrite"):
        set_in(out.parent, PLAN.replace("teacher", "lecturer"))
    assert files_in(out) == before
    mark("ID,bfs,astar\n")
    answers = str(tmp_path / "answers.csv")
    with pytest.raises(SystemExit, match="exists already"):
        main(["mark", str(out), answers, str(tmp_path / "m.csv")])
    with pytest.raises(SystemExit, match="would replace"):
        main(["mark", str(out), answers, answers, "--overwrite"])


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(repeats="any"), Rules(goal_test="generated"), Rules("lowest h")]
)
def test_no_question_is_trivial_or_endless(rules, out):
    plan = Plan(["dfs", "greedy", "astar", "iddfs"], rules)
    for paper in read_keys(out)[1]:
        problem = paper_for(paper.student, "some seed", plan, 10).problem
        runs = [Plain(name, problem, vars(rules)) for name in plan.algorithms]
        assert all(run.end and len(run.expanded) >= 4 for run in runs)
        assert all(len(run.taken) <= 10 for run in runs[:3])
        assert len({tuple(run.expanded) for run in runs}) == 4


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("only the teacher knows", "1", "a seed that nobody can guess"),
        ("title", "titel", "Did you mean 'title'"),
        ('"A*"', '"annealing"', "no algorithm for a sheet"),
        ('"A*"', '"BFS"', "different searches"),
        ('"closed"', "closed", "cannot be read"),
        ('"closed"', '"close"', "Did you mean 'closed'"),
        ("greedy fails", "hard", "cannot be wanted"),
        ("[rules]", "states = 40", "from 6 to 14"),
    ],
)
def test_a_mistake_in_the_plan_is_named(old, new, words, tmp_path):
    with pytest.raises(SystemExit, match=words):
        set_in(tmp_path, PLAN.replace(old, new))
    assert not (tmp_path / "out").exists()


def test_each_search_is_known_by_its_key_and_its_title(tmp_path):
    for key, search in SEARCHES.items():
        for name in (key, search.title):
            (tmp_path / "p").write_text(f'seed = 12345678\nalgorithms = "{name}"')
            assert read_plan(tmp_path / "p")[0].algorithms == [key]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffID;NAME\r\n1;Jan Novák\r\n;\r\n2;Eva Malá\r\n",
        "Class list by name\n\nFirst name\tSurname\tStudent number\nJan\tNovák\t1\nEva\tMalá\t2",
        "Course name,AI\nGroup,Student ID,Full name,\nA,1,Jan  Nova\u0301k,\nB,2,Eva Malá,\n",
        "Student,ID,Section\n    Points Possible,,\nJan Novák,1,A\nEva Malá,2,A",
        "Name,Surname,ID\nJan,Novák,1\nName,Surname,ID\nEva,Malá,2",
    ],
)
def test_a_roster_may_be_saved_in_many_ways(text, tmp_path):
    (tmp_path / "r.csv").write_bytes(text.encode())
    assert read_roster(tmp_path / "r.csv")[0] == [("Jan Novák", ["1"]), ("Eva Malá", ["2"])]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Jan Novák\nEva Malá", "no header"),
        ("Name\nJan Novák\nNovák, Jan", "Line 3 .* as line 2 is"),
        ("Name,ID\nNovák, Jan,1", "more cells than the header"),
        ('Name,ID\n"Jan,1\nEva,2', "closing quote"),
        ("Name,Group\n,B", "no name and no ID"),
        ("Name\n", "has 0 students"),
        ("Name\n" + "x\n" * 10_001, "over the limit"),
    ],
    ids=range(7),
)
def test_a_roster_that_is_unclear_is_refused(text, words, tmp_path):
    (tmp_path / "r.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=words):
        read_roster(tmp_path / "r.csv")


@pytest.mark.parametrize(
    "form",
    [
        "name,bfs,astar\nzak matej,{0},{1}",
        "Week 3\n\nStudent ID;A*;BFS\n7.0;{1};{0}",
        "Timestamp,Username,1. Order,1. Order [Score],2. Order\n1/1,M@X.CZ,{0},-- / 0,{1}",
        "ID\tCompletion time\tName\tQ1\tPoints - Q1\tQ2\n1\tnow\tMatěj Žák\t{0}\t\t{1}",
        "Surname,First name,Question 1,Response 1,Question 2,Response 2\nŽák,Matěj,?,{0},?,{1}",
        "Your name,Breadth-first order,BFS path,A-star: order\n007,{0},S G,{1}",
    ],
)
@pytest.mark.parametrize("between", [" ", " -> ", "→", ""])
def test_a_right_answer_gets_full_marks_however_it_comes(form, between, mark, right):
    first = mark(form.format(*(between.join(it).lower() for it in right[0])))[0]
    assert (first["Name"], first["Status"], first["Total %"]) == ("Matěj Žák", "marked", "100")


def test_a_slip_gets_partial_credit_and_its_cause(mark, right):
    order = right[0][0]
    slipped = ", ".join([*order[:3], "Z", *order[4:]])
    row = mark(f'ID,bfs,astar\n007,"{slipped}",{" ".join(order)}')[0]
    assert int(row["Breadth-first search: %"]) == round(300 / len(order))
    assert f"Number 4 is {order[3]}, not Z" in row["Breadth-first search: first slip"]
    assert row["Breadth-first search: likely cause"] == "Z is not in the frontier then."
    assert "another search: Breadth-first search" in row["A*: likely cause"]


def test_an_answer_that_ends_early_is_told_by_how_much(mark, right):
    order = right[0][0]
    row = mark(f"ID,bfs,astar\n007,{' '.join(order[:-3])},S")[0]
    assert row["Breadth-first search: first slip"].endswith("It stops 3 short.")


@pytest.mark.parametrize(
    "form",
    ["BFS: {}-{}", "1. {} 2. {}", "{}(0), {} (f = 1 + 2)", "Limit 0: {}\nLimit 1: {}", "{} and {}"],
)
def test_remarks_in_an_answer_cost_nothing(form, mark, right):
    first, second, *rest = right[0][0]
    row = mark(f'ID,bfs,astar\n7,"{form.format(first, second)} {" ".join(rest)} (goal).",')[0]
    assert (row["Status"], row["Breadth-first search: %"]) == ("marked", "100")


def test_a_doubtful_row_is_marked_and_pointed_out(mark):
    lines = ["Peter Stranger,7,S,S", "Łucja Nowak,13,S,S", "Jan Li,1,S,no idea", "J. Li,2,S,S"]
    assert [row["Status"] for row in mark("\n".join(["Name,ID,bfs,astar", *lines]))] == [
        "check: line 2 is signed 'Peter Stranger'",
        "check: line 3 gives the ID '13'",
        "check: line 4 has 'no', which is no state",
        "marked",
    ]


def test_a_search_in_passes_earns_nothing_for_the_pass_that_is_left_out(out, monkeypatch):
    # Trying a wrong answer under all the other rules is slow, and changes no mark.
    monkeypatch.setattr("lesson_lib.practice.order.MAX_RETRIED", 0)
    plan = Plan(["iddfs"])
    paper = paper_for(read_keys(out)[1][0].student, "some seed", plan, 10)
    plain = Plain("iddfs", paper.problem, vars(Rules()))
    taken = [it.state for it in plain.taken]
    marks = [judged("iddfs", " ".join(taken[:n]), paper, plan).percent for n in range(len(taken))]
    assert marks == sorted(set(marks)) and marks[-1] == 100
    assert judged("iddfs", " ".join([*plain.expanded, "G"]), paper, plan).percent == 100


def test_nobody_is_dropped(mark, capsys):
    lines = ["Lucja Nowak,,S,S", "Łucja Nowak,,S A,", "Jan Li,,S,S", "Matej Zaak,,S,S"]
    lines += ["Matěj Žák,12,S,S", "Jan Li,2,S,A,B", ",,S,"]
    rows = mark("\n".join(["Name,ID,bfs,astar", *lines]))
    wanted = ["missing", "doubled", "doubled", "missing", "unreadable"]
    wanted += ["unclear", "unknown", "unclear", "unknown"]
    assert [row["Status"].split(":")[0] for row in rows] == wanted
    assert "Did you mean 'Matěj Žák'" in rows[6]["Status"] and rows[6]["A*: answer"] == "S"
    said = capsys.readouterr().out
    assert all(row["Status"] in said for row in rows)


def test_no_cell_can_become_a_formula(mark, tmp_path):
    rows = mark('Name,bfs,astar\n=1+1,@SUM(1),"a;=2"\n007," +1","-> S\n=3"')
    assert rows[-1]["Name"] == "'=1+1"
    text = (tmp_path / "m.csv").read_text(encoding="utf-8-sig")
    assert not re.search(r'(?m)(^|[,;\t])[\s"]*[-=+@]', text)


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ("Name,bfs", "No column answers question 2"),
        ("bfs,astar", "who answered"),
        ("ID,bfs,BFS 2,A*", "could each"),
    ],
)
def test_a_column_that_is_missing_or_doubled_is_named(header, words, mark):
    with pytest.raises(SystemExit, match=words):
        mark(header)


def test_keys_of_version_1_are_marked(tmp_path):
    plan = {"algorithms": ["ucs"], "rules": {"ties": "last in"}, "title": "", "states": 6}
    student = {"name": "Eva", "ids": [], "code": "BCDFGH", "graph": "S -> A 1, B 1\nA -> G 1"}
    stored = {"version": 1, "plan": plan | {"wanted": [], "width": 2}, "students": [student]}
    (tmp_path / "keys.json").write_text(json.dumps(stored))
    (tmp_path / "a.csv").write_text("Sheet code,Answer\nbcdfgh,S,B,A")
    main(["mark", str(tmp_path), str(tmp_path / "a.csv"), str(tmp_path / "m.csv")])
    assert rows_of(tmp_path / "m.csv")[0]["Total %"] == "100"


def test_the_example_in_the_docs_runs(tmp_path, capsys):
    page = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    for name, content in re.findall(r"(?s)`(\w+\.(?:toml|csv))`:\n\n```\w*\n(.*?)```", page):
        (tmp_path / name).write_text(content, encoding="utf-8")
    commands = re.findall(r"(?m)^python tools/homework.py ([^#\n]*)", page)
    with chdir(tmp_path):
        for command in commands:
            main(shlex.split(command))
    assert len(commands) == 3 and "Ada Example: missing" in capsys.readouterr().out
    first, second, _ = rows_of(tmp_path / "marks.csv")
    assert first["Total %"] == "100" and f"| {second['A*: %']} |" in page
    assert second["A*: first slip"] in page and second["A*: likely cause"] in page
