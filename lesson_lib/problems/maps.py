"""The two maps that ship with the course."""

import math
from pathlib import Path

import networkx as nx

from .graph import GraphProblem

# Russell and Norvig's example, from "Artificial Intelligence: A Modern Approach".
ROADS = """
    Arad Zerind 75, Arad Sibiu 140, Arad Timisoara 118, Bucharest Urziceni 85,
    Bucharest Pitesti 101, Bucharest Giurgiu 90, Bucharest Fagaras 211, Craiova Drobeta 120,
    Craiova Rimnicu 146, Craiova Pitesti 138, Drobeta Mehadia 75, Eforie Hirsova 86,
    Fagaras Sibiu 99, Hirsova Urziceni 98, Iasi Vaslui 92, Iasi Neamt 87, Lugoj Timisoara 111,
    Lugoj Mehadia 70, Oradea Zerind 71, Oradea Sibiu 151, Pitesti Rimnicu 97, Rimnicu Sibiu 80,
    Urziceni Vaslui 142
"""
# Each city, its straight line to Bucharest, and its x and y on the drawing.
CITIES = """
    Arad 366 91 492, Bucharest 0 400 327, Craiova 160 253 288, Drobeta 242 165 299,
    Eforie 161 562 293, Fagaras 178 305 449, Giurgiu 77 375 270, Hirsova 151 534 350,
    Iasi 226 473 506, Lugoj 244 165 379, Mehadia 241 168 339, Neamt 234 406 537,
    Oradea 380 131 571, Pitesti 98 320 368, Rimnicu 193 233 410, Sibiu 253 207 457,
    Timisoara 329 94 410, Urziceni 80 456 350, Vaslui 199 509 444, Zerind 374 108 531
"""


def romania(start: str = "Arad", goal: str | set[str] = "Bucharest") -> GraphProblem:
    """Roads in km. h is the book's table for Bucharest, else the distance on the drawing."""
    graph: nx.Graph[str] = nx.Graph()
    to_bucharest, places = {}, {}
    for city, line, x, y in map(str.split, CITIES.split(",")):
        to_bucharest[city], places[city] = int(line), (int(x), int(y))
        graph.add_node(city, pos=places[city])
    for here, there, km in map(str.split, ROADS.split(",")):
        graph.add_edge(here, there, weight=int(km))

    def on_the_drawing(city: str) -> float:
        return min((math.dist(places[city], places[end]) for end in problem.goals), default=0)

    h = to_bucharest if goal in ("Bucharest", {"Bucharest"}) else on_the_drawing
    problem = GraphProblem(graph, start, goal, h=h)
    return problem


def helsinki(start: int | str = 323, goal: int | str = 2129) -> GraphProblem:
    """The footways of central Helsinki, in metres. © OpenStreetMap contributors, ODbL."""
    return GraphProblem.load(Path(__file__).parent / "data" / "helsinki.graphml.gz", start, goal)
