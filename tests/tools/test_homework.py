"""Setting a homework: the plan, the roster, the sheets, and keys that never change."""

import json
import re
import shlex
import signal
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pytest
from classwork.keys import read_keys
from classwork.papers import paper_for
from classwork.plan import CALLED, EXAMPLE_SEED, Plan, read_plan, title_of
from classwork.roster import Roster
from homework import main
from homeworks import MIXED, PLAN, ROSTER, rows_of, set_in
from plain_rules import Plain

from lesson_lib import Rules

ROOT = Path(__file__).parents[2]
RULES = vars(Rules("alphabetical", "alphabetical", "closed"))


def files_in(folder):
    return {it.relative_to(folder): it.read_bytes() for it in folder.rglob("*") if it.is_file()}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return set_in(tmp_path_factory.mktemp("homework"))


@pytest.fixture(scope="module")
def right(out):
    """Each student's answers, by the plain program."""
    papers = read_keys(out)[1]
    return [[Plain(it, paper.graph, RULES).expanded for it in ("bfs", "astar")] for paper in papers]


def test_the_keys_are_the_plain_programs_and_lie_apart(out, right):
    orders = [row["Order"].split()[:-1] for row in rows_of(out / "keys" / "keys.csv")]
    assert orders == [order for pair in right for order in pair]
    assert len({it.graph.to_text() for it in read_keys(out)[1]}) == 4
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
    for words in ("Week 3 $x$", "On equal priorities alphabetical order", "is discarded"):
        assert words in booklet[0]
    assert "g + h" not in booklet[0] and "oldest in the queue" not in booklet[0]


@pytest.mark.slow
def test_a_sheet_depends_on_the_seed_and_on_its_own_line_alone(out, tmp_path):
    assert files_in(set_in(tmp_path / "again")) == files_in(out)
    longer = set_in(tmp_path / "longer", roster=ROSTER.replace("\n", "\nNew One,99,\n", 1))
    assert files_in(out / "sheets").items() < files_in(longer / "sheets").items()
    other = set_in(tmp_path / "other", PLAN.replace("teacher", "lecturer"))
    graphs = [{it.graph.to_text() for it in read_keys(folder)[1]} for folder in (out, other)]
    assert graphs[0].isdisjoint(graphs[1])


@pytest.mark.parametrize(
    ("old", "new", "flags", "words"),
    [
        ("", "", [], "exists already.*--overwrite"),
        ("teacher", "lecturer", ["--overwrite"], "another seed"),
        ('"bfs"', '"dfs"', ["--overwrite"], "another plan"),
        ('"closed"', '"path"', ["--overwrite"], "another plan"),
    ],
)
def test_a_key_that_went_out_never_changes(old, new, flags, words, out):
    before = files_in(out)
    with pytest.raises(SystemExit, match=words):
        set_in(out.parent, PLAN.replace(old, new), ROSTER, *flags)
    assert files_in(out) == before


def test_a_late_student_is_added_and_nobody_is_lost(tmp_path, capsys):
    def students():
        return json.loads((tmp_path / "out/keys/keys.json").read_text("utf-8"))["students"]

    out = set_in(tmp_path, MIXED, "Name,ID,Email\nEva Malá,5,e@x.cz")
    before, sheets = students(), files_in(out / "sheets")
    set_in(tmp_path, MIXED, "Name,ID\nLate One,6", "--overwrite")
    set_in(tmp_path, MIXED, "Name,Email\nEva Nová,E@x.cz", "--overwrite")
    with pytest.raises(SystemExit, match=r"Late One \(66\) is new, but Late One \(6\) has"):
        set_in(tmp_path, MIXED, "Name,ID\nLate One,66", "--overwrite")
    assert students()[:1] == before and [it["name"] for it in students()[1:]] == ["Late One"]
    assert sheets.items() < files_in(out / "sheets").items()
    assert len(rows_of(out / "keys" / "keys.csv")) == 10
    assert "Eva Nová (E@x.cz) gets no new sheet" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
def test_ctrl_c_leaves_no_traceback_and_no_booklet(tmp_path):
    (tmp_path / "plan").write_text(PLAN)
    (tmp_path / "roster").write_text("ID\n" + "\n".join(map(str, range(500))))
    command = [sys.executable, ROOT / "tools" / "homework.py", "set", "plan", "roster", "out"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as job:
        assert b"500 students" in job.stdout.readline()
        job.send_signal(signal.SIGINT)
        assert b"Traceback" not in job.communicate()[1] and job.returncode
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(repeats="any"), Rules(goal_test="generated"), Rules("lowest h")]
)
def test_no_question_is_trivial_or_endless(rules, out):
    plan = Plan(["dfs", "greedy", "astar", "iddfs"], rules)
    for paper in read_keys(out)[1]:
        problem = paper_for(paper.student, "some seed", plan).graph
        runs = [Plain(name, problem, vars(rules)) for name in plan.algorithms]
        assert all(run.end and len(run.expanded) >= 4 for run in runs)
        assert all(len(run.taken) <= 10 for run in runs[:3])
        assert len({tuple(run.expanded) for run in runs}) == 4


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("only the teacher knows", "1", "a seed that nobody can guess"),
        ("only the teacher knows", EXAMPLE_SEED.title(), "not the example"),
        ("title", "titel", "Did you mean 'title'"),
        ('"A*"', '"annealing"', "not a question for a sheet"),
        ('"A*"', '"BFS"', "different questions"),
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


def test_each_kind_of_question_is_known_by_its_key_and_its_title(tmp_path, out):
    for kind in CALLED:
        for name in (kind, title_of(kind)):
            (tmp_path / "p").write_text(f'seed = 12345678\nalgorithms = "{name}"')
            plan, seed = read_plan(tmp_path / "p")
            assert plan.algorithms == [kind]
        [question] = paper_for(read_keys(out)[1][0].student, seed, plan).questions
        assert question.judge(question.answer) and kind in (question.kind, "any search")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffID;NAME\r\n1;Jan Novák\r\n;\r\n2;Eva Malá\r\n",
        "Class list by name\n\nFirst name\tSurname\tStudent number\nJan\tNovák\t1\nEva\tMalá\t2",
        "Course name,AI\nGroup,Student ID,Full name,\nA,1,Jan  Nova\u0301k,\nB,2,Eva Malá,\n",
        "Student,ID,SIS User ID,Exercise sheet 1 (101)\n,,,Manual Posting\n"
        '    Points Possible,,,10\nJan Novák,1,S1,8\nEva Malá,2,S2,8\n"Student, Test",9,,',
        "Name,ID,Advisor Name,Program name\nJan Novák,1,Dr Li,AI\nEva Malá,2,Dr Li,AI",
        "Number,Name,Student ID\n7,Jan Novák,1\n8,Eva Malá,2",
        "Name;Vorname;Matrikelnummer\nNovák;Jan;1\nMalá;Eva;2",
        "Name,Surname,ID\nJan,Novák,1\nName,Surname,ID\nEva,Malá,2",
    ],
)
def test_a_roster_may_be_saved_in_many_ways(text, tmp_path):
    (tmp_path / "r.csv").write_bytes(text.encode())
    assert Roster(tmp_path / "r.csv", [], []).students == [
        ("Jan Novák", ["1"]),
        ("Eva Malá", ["2"]),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Jan Novák\nEva Malá", "No column is the name"),
        ("Name\nJan Novák\nNovák, Jan", "Line 3 .* as line 2 is"),
        ("Name,ID\nNovák, Jan,1", "more cells than the header"),
        ('Name,ID\n"Jan,1\nEva,2', "closing quote"),
        ("Name,Group\nJan,B", "(?s)No column is the ID.*2  'Group': 'B'"),
        (
            "ID,Name,Student ID\n1,Jan,77",
            "'ID' and 'Student ID' could each be it. Choose with --id",
        ),
        ("Name\n", "has 0 students"),
        ("Name\n" + "x\n" * 10_001, "over the limit"),
    ],
    ids=range(8),
)
def test_a_roster_that_is_unclear_is_refused(text, words, tmp_path):
    (tmp_path / "r.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=words):
        Roster(tmp_path / "r.csv", [], [])


def test_the_columns_of_a_roster_can_be_chosen(tmp_path, capsys):
    roster = "Seznam\nČ.;Příjmení;Jméno;UČO\n1;Novák;Jan;555"
    plan = PLAN.replace('"bfs", "A*"', '"state space"')
    with pytest.raises(SystemExit, match="(?s)--name.*4  'UČO': '555'"):
        set_in(tmp_path, plan, roster)
    out = set_in(tmp_path, plan, roster, "--name", "jméno", "Příjmení", "--id", "4")
    assert read_keys(out)[1][0].student == ("Jan Novák", ["555"])
    assert "Jan Novák (555)" in capsys.readouterr().out


def test_the_example_in_the_docs_runs(tmp_path, capsys):
    page = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    for name, content in re.findall(r"(?s)`(\w+\.(?:toml|csv))`:\n\n```\w*\n(.*?)```", page):
        content = content.replace(EXAMPLE_SEED, "a seed for this test alone")
        (tmp_path / name).write_text(content, encoding="utf-8")
    assert f'seed = "{EXAMPLE_SEED}"' in page
    commands = re.findall(r"(?m)^python tools/homework.py ([^#\n]*)", page)
    with chdir(tmp_path):
        for command in commands:
            main(shlex.split(command))
    assert len(commands) == 3 and "Ada Example: missing" in capsys.readouterr().out
    first, second, _ = rows_of(tmp_path / "marks.csv")
    assert first["Total %"] == "100" and f"| {second['A*: %']} |" in page
    assert second["A*: first slip"] in page and second["A*: likely cause"] in page
