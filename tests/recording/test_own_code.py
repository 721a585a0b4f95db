"""Small cases of a student's own code, each with what the player must say of it."""

import copy
import heapq
import math
import queue
import re
from collections import Counter, defaultdict, deque
from functools import partial
from itertools import pairwise
from random import Random

import networkx as nx
import pytest
from animations import at_step, captions, of_style, panel_of, sentences, words_in
from graphs import Table, random_problem, tiny
from samples.answers import right
from samples.students import deepening, priorities, queues

from lesson_lib import (
    GraphProblem,
    Maze,
    Queue,
    astar,
    bfs,
    check,
    compare,
    draw,
    draw_tree,
    export,
    ida_star,
    iddfs,
    lesson_maze,
    lettered_tree,
    path_to,
    predict,
    record,
    romania,
    search,
    show,
    show_path,
)
from lesson_lib.drawing.marks import Text
from lesson_lib.drawing.panels import BY_LINE
from lesson_lib.drawing.stills import wrapped


def lazy_ucs(problem):
    pq, g, parent = [(0, problem.initial)], {problem.initial: 0}, {}
    while pq:
        cost, state = heapq.heappop(pq)
        if cost > g[state]:
            continue
        if problem.is_goal(state):
            return path_to(state, parent)
        for _, child, step in problem.successors(state):
            if cost + step < g.get(child, math.inf):
                g[child], parent[child] = cost + step, state
                heapq.heappush(pq, (cost + step, child))


def test_a_heap_with_lazy_deletion():
    problem = tiny("SA1 SB5 SG4 AB1")
    _, a, b, _ = record(lazy_ucs, problem).steps
    assert sorted(a.frontier) == ["B", "B", "G"] and b.way == ["S", "A", "B"]
    assert a.sentence.endswith("finds a cheaper path to B (2, not 5).")
    assert captions(show(lazy_ucs, problem))[2].heading == "Frontier “pq”, as stored"


@pytest.mark.parametrize("function", [deepening.dfs_path_on_return, queues.bfs_paths])
@pytest.mark.parametrize("edges", ["SA1 SB1 SG1 AB1", "SA1 SB7 SG9 AB2"])
def test_code_that_reads_no_cost_hears_of_it_only_at_the_end(function, edges):
    problem = tiny(edges, h={"A": 1})
    *said, last = captions(show(function, problem))
    assert not re.search("cost|cheap|g =", " ".join(f"{it.sentence} {it.chips}" for it in said))
    assert last.sentence.endswith(
        f"costs {nx.path_weight(problem.graph, function(problem), 'weight')}."
    )


def test_the_last_sentence_shows_what_an_edit_did_to_the_cost():
    def search_from(end, problem):
        frontier, parent = [problem.initial], {problem.initial: None}
        while not problem.is_goal(state := frontier.pop(end)):
            for _, child, _ in problem.successors(state):
                if child not in parent:
                    parent[child] = state
                    frontier.append(child)
        return path_to(state, parent)

    for end, cost in ((0, 37), (-1, 25)):
        assert sentences(show(partial(search_from, end), lesson_maze()))[-1].endswith(f" {cost}.")


def test_no_path_is_called_cheaper_than_one_that_was_expanded():
    def no_closed_set(problem):
        heap = [(0, [problem.initial])]
        while not problem.is_goal((entry := heapq.heappop(heap))[1][-1]):
            for _, child, cost in problem.successors(entry[1][-1]):
                heapq.heappush(heap, (entry[0] + cost, [*entry[1], child]))
        return entry[1]

    assert "cheaper" not in " ".join(
        sentences(show(no_closed_set, tiny("SA1 SB2 SC3 BA5 CA1 AG9")))
    )


def test_a_comparison_gives_each_path_its_cost():
    panels = compare([queues.bfs_paths, bfs], tiny("SG9")).animation.panels
    assert all(it.captions[-1].sentence.endswith("1 step and costs 9.") for it in panels)


def test_a_recursion_shows_its_calls():
    player = show(deepening.dfs_path_on_return, tiny("SA1 SB1 SG1 AB1"))
    at_b = captions(player)[3]
    assert "Call stack" in at_b.heading and [name for name, _ in at_b.chips] == ["S", "A", "B"]


def dive(problem, path):
    for _, child, _ in problem.successors(path[-1]):
        if problem.is_goal(child):
            return path + [child]
        if found := dive(problem, path + [child]):
            return found


def test_calls_that_may_have_returned_are_dated():
    animation = show(
        lambda problem: dive(problem, [problem.initial]), tiny("SA1 SB1 BG1")
    ).animation
    (panel,) = animation.panels
    back_in_s = [
        it
        for it in (panel.captions[frame] for frame in panel.modes["line"])
        if [name for name, _ in it.chips] == ["S", "A"]
        and ("path", "['S']") in [animation.variables[row][:2] for row in it.variables]
    ]
    assert {it.heading for it in back_in_s} == {"Call stack when A was selected, outermost first"}
    assert panel.captions[-1].heading == "Path found"  # there never was a call for G


def test_a_recursion_that_is_stopped_dates_its_calls():
    problem = tiny("SA1 AC1 SB1 BG1")
    last = captions(show(lambda it: dive(it, [it.initial]), problem, max_expanded=3))[-1]
    assert [name for name, _ in last.chips] == ["S", "A", "C"]  # but it was stopped in B's call
    assert last.heading.startswith("Call stack one step earlier")


def test_passes_are_restarts_and_a_budget_is_no_limit():
    def by_depth(problem):
        for depth in range(50):
            found = deepening.dls(deepening.Node(problem.initial), problem, depth)
            if found != "cutoff":
                return found.path()

    trace = record(by_depth, lettered_tree("E"))
    assert [i for i, it in enumerate(trace.steps) if it.new_pass] == [1, 4]
    assert (
        "limit 2 · visits per pass 1, 3, 4 "
        in captions(show(by_depth, lettered_tree("E")))[-1].counts
    )
    budget = partial(queues.bfs_budget, limit=20)
    assert not any("limit" in it.counts for it in captions(show(budget, lettered_tree())))


@pytest.mark.parametrize("tree", [False, True])
def test_a_search_from_both_ends_is_a_forest(tree):
    maze = lesson_maze()
    steps = record(deepening.bidirectional_bfs, maze).steps
    assert {step.way[0] for step in steps} == {maze.initial, maze.goal}
    assert all(math.dist(*move) == 1 for step in steps for move in pairwise(step.way))
    player = show(deepening.bidirectional_bfs, maze, tree=tree)
    marks, caption = at_step(player, 4), captions(player)[4]
    expanded = ("closed", "second-closed") if tree else ("expanded-0", "second-expanded")
    assert all(of_style(marks, it) for it in (*expanded, "second-frontier"))
    assert all(math.dist(*it.runs[0][:2]) < 9 for it in of_style(at_step(player, -1), "link-head"))
    assert "“front” and “back”" in caption.heading and 0 < caption.second < len(caption.chips)


@pytest.mark.parametrize(
    ("function", "has_closed"),
    [
        (bfs, True),
        (lazy_ucs, True),
        (iddfs, False),
        (ida_star, False),
        (deepening.iddfs_textbook, True),
        (queues.dfs_front_called_queue, True),
        (lambda problem: search(problem, Queue(), remember=False), False),
    ],
)
def test_only_the_librarys_searches_that_forget_have_no_closed_column(function, has_closed):
    assert ("CLOSED" in record(function, romania()).table().header) == has_closed


def test_closed_lists_the_states_expanded_in_this_pass():
    rows = record(deepening.iddfs_textbook, lettered_tree("E")).table().rows
    assert [row[3] for row in rows[1:8]] == ["", "A", "A", "A", "A", "A, B", "A, B"]


@pytest.mark.parametrize("function", [astar, lambda it: lazy_astar(it)])
def test_a_reopened_state_leaves_closed(function):
    problem = tiny("SA1 SB2 AC1 BC2 CG5", h={"S": 2, "A": 5, "B": 1, "C": 1})
    rows = record(function, problem).table().rows
    assert [(row[1], "C" in row[3]) for row in rows[3:6]] == [
        ("C", True),
        ("A", False),
        ("C", True),
    ]


def lazy_astar(problem):
    todo, best = [(problem.h("S"), 0, ["S"])], {"S": 0}
    while not problem.is_goal((entry := heapq.heappop(todo))[2][-1]):
        for _, child, cost in problem.successors(entry[2][-1]):
            if (g := entry[1] + cost) < best.get(child, math.inf):
                best[child] = g
                heapq.heappush(todo, (g + problem.h(child), g, [*entry[2], child]))
    return entry[2]


def test_ida_star_shows_f_and_its_bound():
    trace = record(ida_star, romania())
    assert "f = 140 + 253 = 393 is within the limit, 393." in trace.steps[2].sentence
    assert trace.table().rows[3][1] == "Sibiu, f = 393, limit 393"


@pytest.mark.parametrize(
    ("function", "words"),
    [(partial(ida_star, h=romania().h), "raised to"), (deepening.idastar_shared_path, "bound =")],
)
def test_each_pass_quotes_its_limit(function, words):
    said = " ".join(step.sentence for step in record(function, romania()).steps)
    assert re.findall(rf"{words} (\d+)", said) == ["393", "413", "415", "417", "418"]


@pytest.mark.parametrize("tree", [False, True])
def test_no_number_is_rounded_in_silence(tree):
    marks = at_step(show(astar, GraphProblem.from_text("S -> G 106.5"), tree=tree), -1)
    shown = [it.text for it in marks if isinstance(it, Text) and "106" in it.text]
    assert shown and all("106.5" in it or "≈" in it for it in shown)


def test_an_export_counts_the_entries_that_it_leaves_out():
    star = Table({"start": [(f"state number {i}", 1) for i in range(60)]}, "start", None)
    rows = " ".join(text for _, text in wrapped(captions(show(bfs, star))[1], 520))
    rows = rows[rows.index("Frontier") :]
    assert rows.count("state number") + int(re.search(r"… (\d+) more", rows)[1]) == 60
    assert record(bfs, star).table().rows[1][2].endswith("state number 39, … 20 more")


def test_the_pane_marks_what_a_line_has_changed():
    animation = show(lazy_ucs, tiny("SA1 SB5 SG4 AB1")).animation
    panel, changed = panel_of(animation), defaultdict(list)
    for caption in (panel.captions[frame] for frame in panel.modes[BY_LINE]):
        rows = [animation.variables[it] for it in caption.variables]
        changed[animation.source[caption.row][1].split()[0]].append(
            {n: t for n, t, new in rows if new}
        )
    assert changed["g[child],"][0] == {"g": "{'S': 0, 'A': 1}", "parent": "{'A': 'S'}"}
    assert changed["heapq.heappush(pq,"][0] == {"pq": "[(1, 'A')]"} and not any(changed["if"])


def test_a_node_that_is_changed_in_place_is_seen_to_change():
    said = sentences(show(priorities.astar_changed_in_place, tiny("SA1 SB5 AB1 BG1")))
    assert "cheaper path to B (2, not 5)" in said[2]


def test_looking_calls_none_of_the_students_methods():
    calls = Counter()

    def counting(name, answer):
        return lambda *_: calls.update([name]) or answer

    class Bag:
        def __init__(self):
            self.items = []

        __repr__, __len__ = counting("repr", ""), counting("len", 0)
        __iter__, __getattr__ = counting("iter", iter(())), counting("getattr", None)
        __eq__, top = counting("eq", False), property(counting("top", None))

    def with_a_bag(problem):
        bag, g, later = Bag(), defaultdict(int), iter([1, 2])
        bag.items.append([problem.initial])
        while not problem.is_goal((path := bag.items.pop(0))[-1]):
            bag.items += [[*path, child] for _, child, _ in problem.successors(path[-1])]
        return None if g or list(later) != [1, 2] else path

    player = show(with_a_bag, tiny("SA1 SB1 AG1"))
    assert (
        not calls
        and "solved" in player.animation.summary
        and "bag.items" in captions(player)[1].heading
    )


class Strict:
    def __init__(self, v):
        self.v = v

    def __eq__(self, other):
        return self.v == other.v

    def __lt__(self, other):
        return self.v < other.v

    def __hash__(self):
        return hash(self.v)

    def __repr__(self):
        return f"<{self.v}>"


class Counting(Table):
    def successors(self, state):
        return [(by, Strict((state.v + by) % 7), by) for by in (1, 2)]


@pytest.mark.parametrize("function", [astar, iddfs, lazy_ucs, deepening.dfs_recursive])
def test_states_that_can_be_compared_only_with_their_own_kind(function, tmp_path):
    problem = Counting({}, Strict(0), Strict(5))
    trace = record(function, problem)
    assert trace.result.path[-1].v == 5 and all(it.way and it.variables for it in trace.steps)
    shown = [show(function, problem, tree=it) for it in (False, True)]
    shown += [compare([function, bfs], problem), predict(function, problem)]
    shown += [show_path(problem, trace.result), draw(problem, trace.result), draw_tree(problem)]
    assert all(getattr(it, "animation", it).packed() for it in shown)
    for kind in ("md", "svg"):
        export(trace, tmp_path / f"run.{kind}")


def test_a_deep_copy_of_the_problem_is_watched_until_it_is_changed():
    def on_a_copy(problem, goal=None):
        mine = copy.deepcopy(problem)
        mine.goal = goal or getattr(mine, "goal", None)
        return queues.bfs_paths(mine)

    maze = Maze.from_text("S..G")
    assert record(on_a_copy, maze).steps[1].way == [(0, 0), (0, 1)] and check("bfs", on_a_copy)
    assert record(partial(on_a_copy, goal=(0, 1)), maze).returned == [(0, 0), (0, 1)]


@pytest.mark.parametrize("run", [show, record, lambda it, _: check("bfs", it)])
def test_printing_is_capped(run, capsys):
    def chatty(problem):
        frontier = deque([problem.initial])
        for _ in range(1500):
            print(frontier)
            frontier.extend(child for _, child, _ in problem.successors(frontier.popleft()))

    run(chatty, romania())
    printed = capsys.readouterr().out
    assert len(printed) < 50_000 and (not printed or "printed more" in printed.splitlines()[-1])


def test_an_error_names_its_function():
    def helper(state):
        return {}[state]

    error = record(lambda problem: helper(problem.initial), romania()).error
    assert re.match(r"Line \d+ of helper \(return", str(error))


def test_what_could_not_be_seen_is_said_once():
    animation = show(queues.bfs_never_pops, romania()).animation
    assert (
        animation.note.count("No frontier was found") == 1
        and not show(right.bfs_late_test, romania()).animation.note
    )


def test_a_stale_entry_brings_no_limit_and_no_second_cheaper_way():
    def careless(problem):
        heap, g, parent = [(0, problem.initial)], {problem.initial: 0}, {}
        while heap and not problem.is_goal(state := heapq.heappop(heap)[1]):
            for _, child, cost in problem.successors(state):
                if g[state] + cost < g.get(child, math.inf):
                    g[child], parent[child] = g[state] + cost, state
                    heapq.heappush(heap, (g[child], child))
        return path_to(state, parent)

    said = " ".join(sentences(show(careless, tiny("SA1 SB4 SC6 AB1 BC1 CG9"))))
    assert said.count("cheaper path to C") == 1
    for seed in range(150):
        problem = random_problem(Random(seed))
        for function in (priorities.astar_counter_and_nodes, priorities.astar_global_insort):
            assert not any(step.limit for step in record(function, problem).replay.steps), seed


def test_a_goal_that_is_tested_again_or_as_it_is_generated():
    def tests_twice(problem):
        todo = [[problem.initial]]
        while not problem.is_goal((path := todo.pop(0))[-1]):
            todo += [[*path, child] for _, child, _ in problem.successors(path[-1])]
        return path if problem.is_goal(path[-1]) else None

    assert record(tests_twice, tiny("SA1 AG1")).taken == ["S", "A", "G"]
    early = record(queues.bfs_early_nodes, tiny("SA1 SB1 BG1"))
    assert early.steps[-1].sentence.endswith("finds the goal G.")
    assert "without being selected" in early.table().rows[-1][1]


def pushes_every_child(problem, take):
    """Second entries, and entries for closed states, are skipped when they come out."""
    todo, done = [(0, [problem.initial])], set()
    while todo:
        todo.remove(entry := take(todo))
        g, path = entry
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in done:
            done.add(path[-1])
            todo += [(g + cost, [*path, child]) for _, child, cost in problem.successors(path[-1])]


def test_a_state_with_several_entries_shows_the_one_that_counts():
    problem = romania()
    player = show(partial(pushes_every_child, take=min), problem)
    far = nx.single_source_dijkstra_path_length(problem.graph, "Arad")

    def numbers(step, style):
        marks = at_step(player, step)
        return sorted(int(text) for it in of_style(marks, style) for text in words_in(it, marks))

    assert numbers(4, "closed") == [far[it] for it in ("Arad", "Zerind", "Timisoara")]
    assert numbers(4, "frontier") == [far[it] for it in ("Oradea", "Rimnicu", "Lugoj", "Fagaras")]
    assert set(numbers(-1, "closed")) < set(far.values())


@pytest.mark.parametrize(("end", "parent"), [(0, "S"), (-1, "A")])
def test_of_two_entries_the_map_links_the_one_that_leaves_first(end, parent):
    def paths(problem):
        todo = [[problem.initial]]
        while not problem.is_goal((path := todo.pop(end))[-1]):
            children = [child for _, child, _ in problem.successors(path[-1])]
            todo += [[*path, child] for child in children[:: end or 1]]
        return path

    turns = record(paths, tiny("SA1 SB1 AB1 BG1")).replay.play_steps()
    tree = next(tree for _, tree in turns if tree.last_taken.state == "A")
    assert tree.frontier_size == 2 and tree.standing_for("B").parent.state == parent


def by_table(problem):
    dist, prev, unvisited = dict.fromkeys(problem.graph, math.inf) | {"S": 0}, {}, [*problem.graph]
    while unvisited:
        unvisited.remove(state := min(unvisited, key=dist.get))
        if problem.is_goal(state):
            return path_to(state, prev)
        for _, child, cost in problem.successors(state):
            if dist[state] + cost < dist[child]:
                dist[child], prev[child] = dist[state] + cost, state


def pane_at(player, step):
    return dict(player.animation.variables[it][:2] for it in captions(player)[step].variables)


def test_the_pane_shows_what_the_expansion_has_done():
    pane = pane_at(show(by_table, tiny("SA1 SB5 AB1 BG1")), 2)
    assert pane["state"] == "'A'" and "'B': 2" in pane["dist"] and "'B': 'A'" in pane["prev"]
    pane = pane_at(show(deepening.bidirectional_bfs, lesson_maze()), 1)
    assert pane["s"] == "(0, 0)" and pane["q"] == pane["front"] != pane["back"]


def test_a_list_of_all_states_is_no_frontier_even_if_there_are_two():
    steps = record(by_table, GraphProblem.from_text("S -> G 1")).steps
    assert [(step.frontier, step.way) for step in steps] == [(None, ["S"]), (None, ["S", "G"])]


def test_a_queue_that_begins_with_both_of_two_states_has_one_root():
    def preloaded(problem):
        heap = [(0, "S"), (math.inf, "G")]
        while not problem.is_goal(state := heapq.heappop(heap)[1]):
            for _, child, cost in problem.successors(state):
                heapq.heappush(heap, (cost, child))

    assert [step.way[0] for step in record(preloaded, tiny("SG1")).steps] == ["S", "S"]


def test_an_expansion_that_crashes_is_not_said_to_find_nothing():
    def unpacks_two(problem):
        todo = [problem.initial]
        state = todo.pop()
        todo += [child for child, _ in problem.successors(state)]

    sentence = record(unpacks_two, romania()).steps[0].sentence
    assert sentence.endswith("adds nothing before the run fails.")


@pytest.mark.parametrize("take", [min, max])
def test_the_pane_is_not_ahead_where_an_entry_is_chosen_before_it_is_removed(take):
    def chooses_first(problem):
        todo, seen = [problem.initial], {problem.initial}
        while todo:
            state = take(todo)
            todo.remove(state)
            for _, child, _ in problem.successors(state):
                if child not in seen:
                    seen.add(child)
                    todo.append(child)

    trace = record(chooses_first, romania())
    player = show(chooses_first, romania())
    for step, state in enumerate(trace.order, 1):
        assert pane_at(player, step)["state"] == repr(state)


def test_an_empty_set_is_not_shown_as_a_dictionary():
    def look(problem):
        closed, parent = set(), {}
        problem.successors(problem.initial)
        return closed or parent or None

    variables = record(look, romania()).steps[0].variables
    assert (variables["closed"], variables["parent"]) == ("set()", "{}")


def test_a_container_that_is_half_built_breaks_nothing():
    class Line(queue.Queue):
        def __init__(self):
            self.prepare()
            super().__init__()

        def prepare(self):
            self.count = 0

    def with_a_line(problem):
        line = Line()
        line.put([problem.initial])
        while not problem.is_goal((path := line.get())[-1]):
            for _, child, _ in problem.successors(path[-1]):
                line.put([*path, child])
        return path

    assert record(with_a_line, tiny("SA1 AG1")).steps[0].frontier == ["A"]


@pytest.mark.parametrize(
    ("returned", "words"),
    [([1, 1], "begins with 1"), (([Strict(0), Strict(1)], 1), "one list of states")],
)
def test_a_wrong_answer_is_an_error_even_if_states_refuse_to_be_compared(returned, words):
    assert words in str(record(lambda _: returned, Counting({}, Strict(0), Strict(1))).error)
