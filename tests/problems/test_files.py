import random
import textwrap

import networkx as nx
import pytest

from lesson_lib import GraphProblem, Maze, astar, helsinki, lesson_maze, random_maze, ucs

MAZE = lesson_maze().to_text()
ROADS = "from,to,cost\nŽďár,Brno,2.5\nBrno,Nové Město,4\nŽďár,Nové Město,7\n"
AS_SAVED = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "title": lambda text: "My homework, week 3\n\n" + text,
}


@pytest.fixture
def file(tmp_path):
    def write(text, name="input.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize("change", AS_SAVED.values(), ids=AS_SAVED)
@pytest.mark.parametrize(
    "text",
    [MAZE, MAZE.lower(), "  #B\n  # \nA   \n", "%%%%\n%P %\n% .%\n%%%%\n"],
    ids=["ours", "lower case", "CS50", "Pacman"],
)
def test_mazes_as_people_save_them(file, text, change):
    assert Maze.load(file(change(text))).to_text() == Maze.load(file(text.upper())).to_text()


@pytest.mark.parametrize("gap", ",;\t ")
def test_mazes_with_separated_cells(gap):
    assert Maze.from_text("\n".join(map(gap.join, MAZE.split()))).to_text() == MAZE


def test_only_from_text_dedents(file):
    assert Maze.from_text(textwrap.indent(MAZE, "    ")).to_text() == MAZE
    assert Maze.from_text("S.\n    .G").to_text() == "S.\n.G\n"
    assert Maze.load(file(" A#\n #B\n   \n  #")).initial == (0, 1)


def test_moving_ai_terrain(file):
    path = file("type octile\nheight 2\nwidth 4\nmap\n.GSW\n@T.W\n")
    assert astar(Maze.load(path, (0, 0), (1, 2))).cost == 3  # the corner may not be cut
    assert astar(Maze.load(path, (0, 0), (0, 3))).status == "no solution"
    assert astar(Maze.load(path, (1, 3), (1, 2))).cost == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S.S\n..G", r"2 starts, at \(0, 0\) and \(0, 2\)"),
        ("S..", "no goal"),
        ("S..\n.x.\n..G", "Line 2, character 2: 'x'"),
        ("..abc..\nS.....G", "Line 1, character 3"),
        ("S..\n.\n..G", "Line 2 has 1 cells"),
        ("A #\n\n# B", "Line 2 is empty"),
        ("mud: deep\nS.G", "Line 1: cannot read"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", "height 3"),
        ("", "no maze"),
        (("." * 2049 + "\n") * 2049, "over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_faulty_mazes(text, message):
    with pytest.raises(ValueError, match=message):
        Maze.from_text(text)


@pytest.mark.parametrize("seed", range(30))
def test_a_saved_maze_comes_back_whole(tmp_path, seed):
    rng = random.Random(seed)
    rows = random_maze(rng.randint(1, 5), rng.randint(1, 5), mud=0.5, seed=seed).rows
    cells = [(r, c) for r, row in enumerate(rows) for c, char in enumerate(row) if char != "#"]
    maze = Maze(rows, *rng.choices(cells, k=2), rng.random() < 0.5, rng.choice([5, 2, 1.5]))
    maze.save(tmp_path / "maze.txt")
    assert vars(Maze.load(tmp_path / "maze.txt")) == vars(maze)


def test_saving_keeps_an_existing_file(file):
    path = file("mine")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        lesson_maze().save(path)
    assert path.read_text() == "mine"
    lesson_maze().save(path, overwrite=True)
    assert path.read_text() == MAZE


@pytest.mark.parametrize("change", AS_SAVED.values(), ids=AS_SAVED)
@pytest.mark.parametrize(
    "text",
    [
        ROADS,
        ROADS.replace(",", ";").replace(".", ","),
        ROADS.replace(",", "\t"),
        ROADS.replace("2.5", '"2,5"'),
        ROADS.replace("from,to,cost", "Source, TARGET, Distance (km)"),
    ],
)
def test_edge_lists_as_people_save_them(file, text, change):
    problem = GraphProblem.load(file(change(text)), "Nové Město", "Žďár")
    assert (ucs(problem).path, ucs(problem).cost) == (["Nové Město", "Brno", "Žďár"], 6.5)


@pytest.mark.parametrize("cost", ["1,207.25", "1.207,25", "1\xa0207,25"])
def test_thousands_that_cannot_be_mistaken(file, cost):
    assert ucs(GraphProblem.load(file(f"from;to;cost\nS;G;{cost}"), "S", "G")).cost == 1207.25


def test_the_caller_says_what_is_directed(file):
    assert ucs(GraphProblem.load(file(ROADS), "Brno", "Žďár", directed=True)).path is None
    assert ucs(GraphProblem.load(file("u,v\n1,2\n2,3"), 1, 3)).cost == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("from,to,cost\nS,G,", "Line 2: the cost from S to G is missing"),
        ("from,to,cost\nS,G,-2", "Line 2.*0 or more"),
        ("from,to,cost\nS,G,2,5", "Line 2 has more cells"),
        ('from,to,cost\nS,G,"1,234"', "thousands"),
        ("from;to;cost\nS;A;2,5\nA;G;1.234", "thousands"),
        ("from;to;cost\nS;G;1.500", "thousands"),
        ("from,to,km,time\nS,G,1,2", "weight="),
        ("from,to,cots\nS,G,1", "Did you mean 'cots'"),
        ("from,to,cost\nS,G,1\nG,S,2", "directed=True"),
        ("from,to,cost\nS,G,1\ns,A,2", "Line 3: 's' was 'S'"),
        ("from,to\n" + "S,G\n" * 500_001, "over the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_faulty_edge_lists(file, text, message):
    with pytest.raises(ValueError, match=message):
        GraphProblem.load(file(text), "S", "G")


@pytest.mark.parametrize(
    "text",
    [
        "S - A 2\nA - G 1.5\nh: S=3, A=1",
        "  S-A 2\n\n  A-G: 1,5  # near\n h(S) = 3\n h(A) = 1",
        "S A 2\nA G 1.5\nH: S = 3; A = 1",
        "S,A,2\nA,G,1.5\nh: S=3 A=1",
        "S->A 2\nA → G 1.5\nh(S)=3, h(A)=1",
    ],
)
def test_typed_graphs(text):
    problem = GraphProblem.from_text(text)
    assert (astar(problem).cost, problem.h("S"), problem.h("A")) == (3.5, 3, 1)
    assert ("S" in problem.actions("A")) == ("->" not in text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S -> A 2\nA -> G", "Line 2: the cost from A to G is missing"),
        ("S -> A -> G", "one edge on each line"),
        ("S -> A 1, A -> G 2", "one edge on each line"),
        ("S <- G 1", "one edge on each line"),
        ("S -> Brno 1\nBrno -> G 1\nh: Brmo=1", "Did you mean 'Brno'"),
    ],
)
def test_faulty_typed_graphs(text, message):
    with pytest.raises(ValueError, match=message):
        GraphProblem.from_text(text)


def test_graphml_with_parallel_edges_as_text(tmp_path):
    edges = [("S", "G", {"length": "10"}), ("S", "G", {"length": "9"}), ("S", "S", {"length": "1"})]
    nx.write_graphml(nx.MultiDiGraph(edges), tmp_path / "two.graphml")
    assert ucs(GraphProblem.load(tmp_path / "two.graphml", "S", "G")).cost == 9
    assert ucs(GraphProblem.load(tmp_path / "two.graphml", "G", "S", directed=False)).cost == 9


def test_files_that_cannot_be_read(file, tmp_path):
    with pytest.raises(ValueError, match="cannot be read as GraphML"):
        GraphProblem.load(file("<graphml", "cut.graphml"), "S", "G")
    with pytest.raises(FileNotFoundError, match="Did you mean 'cut.graphml'"):
        GraphProblem.load(tmp_path / "cut.grapml", "S", "G")
    (tmp_path / "old.csv").write_bytes(ROADS.encode("cp1250"))
    with pytest.raises(ValueError, match="as UTF-8"):
        GraphProblem.load(tmp_path / "old.csv", "S", "G")


def test_helsinki_has_a_consistent_heuristic():
    town = helsinki()
    assert len(town.graph) == 2645 and "OpenStreetMap" in town.graph.graph["credit"]
    for a, edges in town.costs.items():
        assert all(town.h(a) <= cost + town.h(b) + 1e-9 for b, cost in edges.items())
    shortest = nx.shortest_path_length(town.graph, town.initial, *town.goals, weight="length")
    assert astar(town).cost == pytest.approx(shortest)
    assert astar(town).expanded < ucs(town).expanded / 2
