"""The experiment on 8-puzzles: its progress bar, its tables and its plots."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from html import escape
from itertools import product

from IPython.core.getipython import get_ipython
from IPython.display import HTML, display
from matplotlib.axes import Axes

from ..algorithms.deepening import iddfs
from ..algorithms.experiment import Measurement, measure, random_boards
from ..algorithms.search import astar, bfs
from ..drawing.film import Film
from ..drawing.plots import plot
from ..recording.functions import Algorithm, Algorithms, titled
from ..recording.results import result_of
from ..recording.table import Table

CONTENDERS: dict[str, Algorithm] = {
    "BFS": bfs,
    "IDDFS": iddfs,
    "A*, misplaced": lambda puzzle: astar(puzzle, h=puzzle.misplaced),
    "A*, Manhattan": astar,
}
QUANTITIES = {
    "generated": ("generated", "nodes generated"),
    "memory": ("peak_stored", "most nodes held at once"),
    "b*": ("branching", "effective branching factor b*"),
}
LONG_WORK = 100_000  # expansions, roughly, from which an experiment shows its progress


@dataclass(repr=False)
class Experiment:
    """For each algorithm and depth, the means; None where it ran out of its budget."""

    means: dict[str, dict[int, Measurement | None]]
    boards: int

    def table(self, quantity: str = "generated") -> Table:
        """The mean 'generated', 'memory' or 'b*' at each depth."""
        columns, digits = self._columns(quantity).values(), 2 if quantity == "b*" else 0
        rows = [
            [str(d), *(f"{it[d]:,.{digits}f}" if d in it else "unsolved" for it in columns)]
            for d in next(iter(self.means.values()))
        ]
        return Table(["Depth", *self.means], rows)

    def plot(self, quantity: str = "generated", *, caption: str = "") -> Film:
        """The same as a plot; counts of nodes go on a log scale."""
        columns = self._columns(quantity)

        def paint(axes: Axes) -> None:
            for title, means in columns.items():
                axes.plot(list(means), list(means.values()), label=title)
            axes.set(xlabel="depth of the solution, d", ylabel=QUANTITIES[quantity][1])
            axes.set_yscale("linear" if quantity == "b*" else "log")
            axes.legend()

        return plot(paint, repr(self.table(quantity)), caption)

    def _columns(self, quantity: str) -> dict[str, dict[int, float]]:
        if quantity not in QUANTITIES:
            raise ValueError(f"Ask for one of {list(QUANTITIES)}, not {quantity!r}.")
        return {
            title: {d: getattr(it, QUANTITIES[quantity][0]) for d, it in means.items() if it}
            for title, means in self.means.items()
        }

    def __repr__(self) -> str:
        return f"Nodes generated, the mean of {self.boards} boards:\n{self.table()}"


def puzzle_experiment(
    depths: Iterable[int] = range(2, 15, 2),
    boards: int = 10,
    *,
    algorithms: Algorithms | None = None,
    seed: int = 0,
) -> Experiment:
    """Solve random 8-puzzles of known depth. A large experiment shows a progress bar."""
    named = titled(CONTENDERS if algorithms is None else algorithms)
    puzzles = random_boards(sorted(set(depths)), boards, seed)
    long = boards * sum(1.8**depth for depth in puzzles) > LONG_WORK
    bar = display(HTML(""), display_id=True) if long and get_ipython() else None
    means: dict[str, dict[int, Measurement | None]] = {title: {} for title in named}
    for done, (depth, title) in enumerate(product(puzzles, named)):
        if bar:
            progress = f'<progress value="{done}" max="{len(puzzles) * len(named)}"></progress>'
            bar.update(HTML(f"{progress} depth {depth}: {escape(title)}"))
        means[title][depth] = measure(partial(result_of, named[title]), puzzles[depth], depth)
    if bar:
        bar.update(HTML(""))
    return Experiment(means, boards)
