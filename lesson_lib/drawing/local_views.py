"""`view_for`: the look of a landscape, asked for and registered as a function."""

from ..local.looks import VIEWS, BoardView, MapView, View, view_of
from .stage import Adapter

__all__ = ["BoardView", "MapView", "View", "view_for"]

view_for = Adapter(view_of, VIEWS.__setitem__)
