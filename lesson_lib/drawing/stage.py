from .looks.look import icon_for, stage_for  # noqa: F401
