"""Marking: right work gets 100 or a flag, and plain wrong work gets its share."""

import json
import re
from random import Random

import pytest
from classwork.answers import judged
from classwork.keys import read_keys
from classwork.papers import paper_for
from classwork.plan import Plan
from homework import main
from homeworks import MIXED, as_text, marks_for, set_in
from plain_rules import Plain

from lesson_lib import GraphProblem, Rules
from lesson_lib.practice.drills.traces import trace_question

RULES = vars(Rules("alphabetical", "alphabetical", "closed"))
KEY = "SCEDBFAG"
CHAIN = GraphProblem.from_text("S -> C 1, E 2, D 3, B 4, F 5, A 6\nA -> G 1")


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return set_in(tmp_path_factory.mktemp("homework"))


@pytest.fixture(scope="module")
def right(out):
    """Each student's orders without G, by the plain program."""
    papers = read_keys(out)[1]
    return [[Plain(it, paper.graph, RULES).expanded for it in ("bfs", "astar")] for paper in papers]


@pytest.fixture
def mark(out, right, tmp_path):
    """In the text, {0[1]} stands for the first student's second answer."""
    typed = [[" ".join([*order, "G"]) for order in pair] for pair in right]
    return lambda text, *flags: marks_for(out, text.format(*typed), tmp_path, *flags)


def outcomes(rows):
    return [
        row["Total %"] if row["Status"] == "marked" else row["Status"].split(":")[0] for row in rows
    ]


def for_the_key(answer):
    return judged(trace_question("ucs", CHAIN, Rules()), answer, Plan(["ucs"]))


UNDERSTOOD = [
    *(sign.join(KEY) for sign in (" => ", "➜", "\\,", "_", "，", "", "\n", " | ", "; ")),
    "“S C E D B F A G”", "S C E D B F A G!", "s c e d b f a", "S c e d b f a g",
    "(S,0) (C,1) (E,2) (D,3) (B,4) (F,5) (A,6) (G,7)", "S=0 C=1 E=2 D=3 B=4 F=5 A=6 G=7",
    "s=0 c=1 e=2 d=3 b=4 f=5 a=6 g=7", "S(g=0) C(g=1) E(g=2) D(g=3) B(g=4) F(g=5) A(g=6)",
    "UCS: 1. S(0) 2. C(1) E D B F A G (goal)", "<p>S&nbsp;C &gt; E<br>D <b>B</b> F A</p>",
]  # fmt: skip
DOUBTFUL = [
    "a) S C E D B F A G", "Answer: S C E D B F A G", "C E D B F A G", "S C E D B F A G, cost 10",
    "S C E D B F A G / S A G", "S C E D B F A; S A G", "S C E D B F A C*=7", "S C E D B F A e G",
    "s c e d b f a e g", "S [C E D] C [E D B] E [D B F] D B F A", "S С E D B F A G", "S A G",
    "S \\to C \\to E", "-", "", "?", "no idea",
]  # fmt: skip


@pytest.mark.parametrize("answer", UNDERSTOOD)
def test_signs_and_numbers_cost_nothing(answer):
    assert for_the_key(answer) == (100, "", "", "")


@pytest.mark.parametrize("answer", DOUBTFUL)
def test_what_is_not_one_list_of_states_is_flagged(answer):
    assert for_the_key(answer).doubt


@pytest.mark.parametrize(
    ("answer", "right_states"),
    [("S C D E B F A G", 2), ("S, C, E", 3), ("S C E D B A G", 5), ("s c e e b f a g", 3)],
)
def test_a_plain_slip_earns_its_share_and_is_not_flagged(answer, right_states):
    mark = for_the_key(answer)
    assert (mark.percent, mark.doubt) == (round(100 * right_states / 7), "")


def spelled(order, dice):
    """The order as somebody might type it, and whether it has nothing but signs and numbers."""
    form = dice.choice(["{s}", "{s}", "({s},{n})", "{s}={n}", "{n}. {s}", "{s}[{n}]", "'{s}'"])
    sign = dice.choice([" ", ", ", "->", " => ", "→", "➜", "\\,", "_", "，", ";", "\n", " / "])
    states = [*order, "G"][: dice.choice([None, -1])]
    text = sign.join(form.format(s=state, n=dice.randrange(20)) for state in states)
    text = dice.choice([str, str, str.lower, str.capitalize])(text) + dice.choice(["", ".", "!"])
    if dice.random() < 0.7:
        return text, True
    before = dice.choice(["", "a) ", "Answer: ", "A*: ", "Pořadí ", "f: ", "BFS "])
    after = dice.choice(
        [" cost 10", f" path S {order[-1]} G", " S-A-G", " C*=9", " a konec", " f 9"]
    )
    return before + text + after * (not before or dice.random() < 0.5), False


@pytest.mark.parametrize("seed", range(40))
def test_right_orders_in_any_spelling_and_layout_get_100_or_a_flag(seed, out, right, tmp_path):
    dice, papers = Random(seed), read_keys(out)[1]
    answers = [[spelled(order, dice) for order in pair] for pair in right]
    columns = [
        dice.choice(
            [("Kód", [it.code.lower() for it in papers]), ("Číslo", ["7", "12", "1", "2"])]
        ),
        ("Čas", ["31 Dec 2026 3:04 PM"] * 4),
        ("Obor", ["CS", "SE", "CS", "AI"]),
        ("How many states did A* expand?", ["5", "6", "8", "9"]),
        ("BFS [Score]", ["-- / 0"] * 4),
    ]
    columns = dice.sample(columns[1:], dice.randint(0, 4)) + columns[:1]
    dice.shuffle(columns)
    headings = dice.choice([("BFS", "A* (5 points)"), ("Odpověď", "Odpověď"), ("Q1", "Q2")])
    for question, place in enumerate(sorted(dice.sample(range(len(columns) + 2), 2))):
        columns.insert(place, (headings[question], [it[question][0] for it in answers]))
    body = list(zip(*(cells for _, cells in columns), strict=True))
    dice.shuffle(body)
    rows = [["Úkol 3"], []][: dice.randint(0, 2)] + [[it for it, _ in columns], *body]
    marked = outcomes(marks_for(out, as_text(rows, dice.choice(",;\t")), tmp_path))
    for outcome, pair in zip(marked, answers, strict=True):
        assert outcome == "100" or (outcome == "check" and not all(plain for _, plain in pair))


FORMS = {
    "name": "name,bfs,astar\nzak matej,{0[0]},{0[1]}",
    "title": "Week 3\n\nStudent ID;A*;BFS\n7.0;{0[1]};{0[0]}",
    "numbered": "ID,Q2,Q1\n7,{0[1]},{0[0]}",
    "split name": "Surname,First name,Question 1,Response 1,Question 2,Response 2\n"
    "Žák,Matěj,Trace BFS from S to G,{0[0]},And now A*,{0[1]}",
    "sample in a heading": "Form\nID,BFS (as S A B C G),A* (as S A B C G)\n7,{0[0]},{0[1]}",
    "scores that are IDs": "name,Q1,2.0,Q2,1.0\nMatěj Žák,{0[0]},2.0,{0[1]},1.0",
    "sample": "ID,Response 1,Right answer 1,Response 2,Right answer 2\n"
    "007,{0[0]},S B C A G,{0[1]},S B C A G\n99,-,S B C A G,-,S B C A G",
    "paths": "Kdo,Pořadí,Cesta,Pořadí,Cesta\nM@X.CZ,{0[0]},PATH,{0[1]},PATH",
    "points": "name,id,5501: Question 1 (5 points),5.0,5502: Question 2,3.0\n"
    "Matěj Žák,007,{0[0]},0.0,{0[1]},0.0",
    "an ID and a count": "Response 1,Response 2,Response 3,How many states did A* expand?\n"
    "007,{0[0]},{0[1]},6",
}


@pytest.mark.parametrize("name", FORMS)
def test_students_and_answers_are_found_by_what_the_cells_hold(name, mark, out):
    path = " ".join(read_keys(out)[1][0].questions[0].parts[0].order.trace.path)
    assert outcomes(mark(FORMS[name].replace("PATH", path)))[:4] == ["100", *["missing"] * 3]


def test_a_column_that_counts_the_rows_names_nobody(mark):
    header = "Id;Hora de inicio;Hora de finalización;Correo electrónico;Nombre;Uno;Dos\n"
    rows = "1;10:00;10:05;m@x.cz;Matěj Žák;{0[0]};{0[1]}\n2;10:01;10:09;l@x.pl;;{1[0]};{1[1]}"
    assert outcomes(mark(header + rows)) == ["100", "100", "missing", "missing"]
    anonymous = re.sub(r"\w@x\.\w+;[^;]*", "anonymous;", rows)
    assert outcomes(mark(header + anonymous)) == ["missing", "missing", "check", "check"]


def test_details_that_disagree_are_flagged(mark, out):
    swapped = "Name,ID,bfs,astar\nMatěj Žák,12,{0[0]},{0[1]}\nŁucja Nowak,007,{1[0]},{1[1]}"
    assert outcomes(mark(swapped)) == ["missing"] * 4 + ["unclear"] * 2
    lines = ["Peter Stranger,7,{0[0]},{0[1]}", "Łucja Nowak,13,{1[0]},{1[1]}"]
    lines += ["Jan Li,1,{3[0]},{3[1]}", "J. Li,2,{3[0]},{3[1]}"]
    rows = mark("\n".join(["Name,ID,bfs,astar", *lines]))
    assert outcomes(rows) == ["check", "check", "check", "100"]
    assert read_keys(out)[1][3].code in rows[2]["Status"]
    code = read_keys(out)[1][0].code
    for cell, outcome in ((code, "100"), (f"Sheet {code}", "100"), ("XKCDQZ", "check")):
        assert outcomes(mark(f"A,B,C,D\n007,{cell},{{0[0]}},{{0[1]}}"))[0] == outcome
    assert outcomes(mark("A,B,C\nXKCDQZ,{0[0]},{0[1]}"))[4:] == ["unknown"]


def test_a_row_that_may_be_somebody_elses_is_flagged(mark):
    assert outcomes(mark("ID,bfs,astar\n12,{0[0]},S A"))[1] == "check"
    lines = ["Name,Partner,bfs,astar", ",Matěj Žák,S A,S B", "Łucja Nowak,,{1[0]},{1[1]}"]
    assert outcomes(mark("\n".join([*lines, "Lucja Nowak,,S A,S B"])))[0] == "check"


def test_a_slip_gets_its_place_and_its_cause(mark, right):
    order = right[0][0]
    row = mark(f"ID,bfs,astar\n007,{' '.join(order[:-3])},{{0[0]}}")[0]
    assert row["Status"] == "marked"
    assert int(row["Breadth-first search: %"]) == round(100 * (len(order) - 3) / len(order))
    assert row["Breadth-first search: first slip"].endswith("It stops 3 too early.")
    assert "another search: Breadth-first search" in row["A*: likely cause"]


def test_a_search_in_passes_earns_nothing_for_the_pass_that_is_left_out(out, monkeypatch):
    # Trying a wrong answer under all the other rules is slow, and changes no mark.
    monkeypatch.setattr("lesson_lib.practice.order.MAX_RETRIED", 0)
    plan = Plan(["iddfs"])
    paper = paper_for(read_keys(out)[1][0].student, "some seed", plan)
    plain, [question] = Plain("iddfs", paper.graph, vars(Rules())), paper.questions
    taken = [it.state for it in plain.taken]
    marks = [judged(question, " ".join(taken[:n]), plan).percent for n in range(len(taken))]
    assert marks == sorted(set(marks)) and marks[-1] == 100
    assert judged(question, " ".join([*plain.expanded, "G"]), plan) == (100, "", "", "")


def test_nobody_is_dropped(mark, capsys):
    lines = ["Lucja Nowak,,S,S", "Łucja Nowak,,S A,", "Jan Li,,S,S", "Matej Zaak,,S,S"]
    lines += ["Matěj Žák,12,S,S", "Jan Li,2,S,A,B", ",,S,"]
    rows = mark("\n".join(["Name,ID,bfs,astar", *lines]))
    wanted = ["missing", "doubled", "doubled", "missing", "unreadable"]
    assert outcomes(rows) == wanted + ["unclear", "unknown", "unclear", "unknown"]
    assert "Did you mean 'Matěj Žák'" in rows[6]["Status"] and rows[6]["A*: answer"] == "S"
    said = capsys.readouterr().out
    assert all(row["Status"] in said for row in rows)


def test_no_cell_can_become_a_formula(mark, tmp_path):
    rows = mark('Name,bfs,astar\n=1+1,@SUM(1),"a;=2"\n007," +1","-> S\n=3"')
    assert rows[-1]["Name"] == "'=1+1"
    text = (tmp_path / "m.csv").read_text(encoding="utf-8-sig")
    assert not re.search(r'(?m)(^|[,;\t])[\s"]*[-=+@]', text)


@pytest.mark.parametrize(
    "text",
    [
        "ID,first,second\n007,{0[1]},{0[0]}",
        "ID,first,second,third\n007,{0[1]},{0[0]},{0[0]}",
        "ID,A*,BFS,BFS again\n007,{0[1]},{0[0]},{0[0]}",
    ],
)
def test_columns_that_are_in_doubt_are_listed_and_can_be_chosen(text, mark):
    with pytest.raises(SystemExit, match=r"(?s)--columns.*1  'ID': '007'"):
        mark(text)
    assert outcomes(mark(text, "--columns", "3", text.split(",")[1]))[0] == "100"


def test_a_missing_column_or_header_is_named(mark):
    with pytest.raises(SystemExit, match=r"question 2, A\*"):
        mark("Name,bfs\nJan Li,{2[0]}")
    with pytest.raises(SystemExit, match="no header"):
        mark("007,{0[0]},{0[1]}")


def test_no_file_is_overwritten_unasked(mark, out, tmp_path):
    mark("ID,bfs,astar\n")
    answers = str(tmp_path / "answers.csv")
    with pytest.raises(SystemExit, match="exists already"):
        main(["mark", str(out), answers, str(tmp_path / "m.csv")])
    for target in (answers, str(out / "keys" / "keys.csv")):
        with pytest.raises(SystemExit, match="would replace"):
            main(["mark", str(out), answers, target, "--overwrite"])


def test_keys_of_version_1_are_marked(tmp_path):
    plan = {"algorithms": ["ucs"], "rules": {"ties": "last in"}, "title": "", "states": 6}
    student = {"name": "Eva", "ids": [], "code": "BCDFGH", "graph": "S -> A 1, B 1\nA -> G 1"}
    stored = {"version": 1, "plan": plan | {"wanted": [], "width": 2}, "students": [student]}
    (tmp_path / "keys.json").write_text(json.dumps(stored))
    for answer, total in (("S,B,A", "100"), ("S A B G", "33")):
        assert outcomes(marks_for(tmp_path, f"Sheet code,Answer\nbcdfgh,{answer}", tmp_path)) == [
            total
        ]


# Each gives the header and a row of an export, from a row's number, a student and their answers.
def canvas(number, student, answers):
    header = ["name", "id", "sis_id", "section", "section_id", "submitted", "attempt"]
    row = [student.name, 5000 + number, student.id, "AI 2", 12, "2026-03-02 10:15:00 UTC", 1]
    for question, answer in enumerate(answers, start=1):
        header += [f"550{question}: Question {question}", "2.0"]
        row += [answer, "0.0"]
    return [*header, "n correct", "n incorrect", "score"], [*row, 0, 0, "0.0"]


def moodle(number, student, answers):
    first, _, last = student.name.rpartition(" ")
    header = ["Last name", "First name", "ID number", "Status", "Started", "Grade/10.00"]
    row = [last, first, student.id, "Finished", "2 March 2026  10:00 AM", "Not yet graded"]
    for question, answer in enumerate(answers, start=1):
        header += [f"{it} {question}" for it in ("Question", "Response", "Right answer")]
        row += ["Type the answer on your sheet.", answer, "-"]
    return header, row


def google(number, student, answers):
    header, row = ["Timestamp", "Total score"], ["2026/03/02 10:15:00 AM GMT+1", "0.00 / 5"]
    titles = ["Your ID", "BFS", "State space", "A*", "Heuristic", "Hill climbing"]
    for title, answer in zip(titles, [student.id, *answers], strict=True):
        header += [title, f"{title} [Score]", f"{title} [Feedback]"]
        row += [answer, "-- / 0", ""]
    return header, row


def microsoft_in_spanish(number, student, answers):
    header = [
        "ID",
        "Hora de inicio",
        "Correo electrónico",
        "Nombre",
        "Total de puntos",
        "Matrícula",
    ]
    row = [number + 1, "3/2/26 10:00:05", "anonymous", student.name, 0, student.id]
    for question, answer in enumerate(answers, start=1):
        header += [f"{it}Pregunta {question}" for it in ("", "Puntos: ", "Comentarios: ")]
        row += [answer, 0, ""]
    return header, row


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    return set_in(tmp_path_factory.mktemp("mixed"), MIXED)


@pytest.mark.parametrize("heading", ["Q5", "Stops at"])
def test_a_cell_that_is_right_by_chance_does_not_make_a_column(heading, mixed, tmp_path):
    rows = [["ID", "Section", "Q1", "Q2", "Q3", "Q4", heading]]
    for paper in read_keys(mixed)[1]:
        *answers, place = (question.answer for question in paper.questions)
        rows.append([paper.student.id, "Z" if rows[1:] else place, *answers, "Y"])
    with pytest.raises(SystemExit, match="question 5.*--columns"):
        marks_for(mixed, as_text(rows), tmp_path)


@pytest.mark.parametrize("export", [canvas, moodle, google, microsoft_in_spanish])
def test_a_mixed_homework_is_marked_from_each_export(export, mixed, tmp_path):
    papers = read_keys(mixed)[1]
    answers = [[question.answer for question in paper.questions] for paper in papers]
    answers[0][1] += " states"
    answers[1][1] = "99999"
    answers[2] = ["-"] * 5
    answers[3][3] = "ano, ano"
    pairs = [export(i, paper.student, answers[i]) for i, paper in enumerate(papers)]
    rows = marks_for(mixed, as_text([pairs[0][0], *(row for _, row in pairs)]), tmp_path)
    assert outcomes(rows) == ["100", "80", "check", "check"]
    assert "answer 4 cannot be read" in rows[3]["Status"]
