"""Every search under every rule, as one plain program that shares no code with the package."""

from itertools import count, product
from math import inf
from typing import NamedTuple

CHOICES = {
    "children": ["given", "reversed", "alphabetical", "lowest h"],
    "ties": ["course", "first in", "last in", "alphabetical"],
    "repeats": ["course", "closed", "cheaper", "path", "any"],
    "goal_test": ["taken", "generated"],
}
ALL = [dict(zip(CHOICES, values, strict=True)) for values in product(*CHOICES.values())]


class Way(NamedTuple):
    path: tuple
    g: float
    arrival: int = 0

    @property
    def state(self):
        return self.path[-1]


class TooLong(Exception):
    pass


class Plain:
    """`taken` has a Way for each turn, and `waiting` the frontier after it, next first."""

    def __init__(self, name, problem, rules, size=2, most=60):
        self.name, self.costs, self.h, self.goals = name, problem.costs, problem.h, problem.goals
        self.rules, self.size, self.most = rules, size, most
        self.taken, self.expanded, self.waiting = [], [], []
        self.start, self.arrivals = Way((problem.initial,), 0), count(1)
        deepens = name in ("iddfs", "ida_star", "depth_limited")
        self.end = self.deepen() if deepens else self.search()

    def children(self, way):
        if len(self.expanded) == self.most:
            raise TooLong
        self.expanded.append(way.state)
        states = list(self.costs[way.state])
        if self.rules["children"] == "reversed":
            states.reverse()
        if self.rules["children"] == "alphabetical":
            states.sort()
        if self.rules["children"] == "lowest h":
            states.sort(key=lambda it: (self.h(it), it))
        costs = self.costs[way.state]
        return [Way((*way.path, it), way.g + costs[it], next(self.arrivals)) for it in states]

    def early(self, children):
        if self.rules["goal_test"] == "generated":
            return next((it for it in children if it.state in self.goals), None)

    def rank(self, way):
        h = self.h(way.state)
        value = {"ucs": way.g, "greedy": h, "level_beam": (len(way.path), h)}
        ties = {
            "course": (h if self.name in ("astar", "beam") else 0, way.arrival),
            "first in": way.arrival,
            "last in": -way.arrival,
            "alphabetical": (way.state, way.path),
        }
        return value.get(self.name, way.g + h), ties[self.rules["ties"]]

    def admits(self, child, best, frontier):
        repeats, old = self.rules["repeats"], best.get(child.state)
        if repeats == "path":
            return child.state not in child.path[:-1]
        if repeats in ("closed", "any") or old is None:
            return True
        if repeats == "cheaper":
            return child.g < old.g
        is_cheaper = self.name in ("ucs", "astar", "beam") and child.g < old.g
        replaces = is_cheaper or (self.name == "dfs" and old in frontier)
        if replaces and old in frontier:
            frontier.remove(old)
        return replaces

    def search(self):
        frontier, best = [self.start], {self.start.state: self.start}
        while frontier:
            way = frontier.pop(0)
            if self.rules["repeats"] == "closed" and way.state in self.expanded:
                continue
            self.taken.append(way)
            if way.state in self.goals:
                return way
            children = self.children(way)
            if goal := self.early(children):
                return goal
            new = [it for it in children if self.admits(it, best, frontier)]
            best.update((it.state, it) for it in new)
            frontier = new + frontier if self.name == "dfs" else frontier + new
            if self.name not in ("bfs", "dfs"):
                frontier.sort(key=self.rank)
            if self.name == "beam":
                del frontier[self.size :]
            if self.name == "level_beam":
                del frontier[sum(len(it.path) == len(way.path) for it in frontier) + self.size :]
            self.waiting.append([it.state for it in frontier])

    def deepen(self):
        limit = {"iddfs": 0, "depth_limited": self.size}.get(self.name, self.h(self.start.state))
        while True:
            self.over = inf
            goal = self.dive(self.start, limit)
            if goal or self.over == inf or self.name == "depth_limited":
                return goal
            limit = self.over

    def dive(self, way, limit):
        if self.name == "ida_star" and (f := way.g + self.h(way.state)) > limit:
            self.over = min(self.over, f)
            return None
        self.taken.append(way)
        if way.state in self.goals:
            return way
        if self.name != "ida_star" and len(way.path) > limit:
            self.over = limit + 1
            return None
        children = self.children(way)
        if self.rules["repeats"] != "any":
            children = [it for it in children if it.state not in way.path]
        dives = (self.dive(it, limit) for it in children)
        return self.early(children) or next(filter(None, dives), None)
