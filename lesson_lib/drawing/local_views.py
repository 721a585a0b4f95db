"""A stable path for registering the look of a landscape."""

from ..local.looks import BoardView, MapView, View, view_for

__all__ = ["BoardView", "MapView", "View", "view_for"]
