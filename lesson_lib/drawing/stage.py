"""A stable path for registering a map or an icon as a function, in place of a whole `Look`."""

from .looks import icon_for, stage_for
from .looks.stage import Icon, Stage

__all__ = ["Icon", "Stage", "icon_for", "stage_for"]
