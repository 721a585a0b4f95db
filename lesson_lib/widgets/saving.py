"""A Jupyter server extension that saves each player as its still picture.

A saved reference to a widget outlives the widget, and JupyterLab then shows "model not found"
where the picture should be. Other libraries' widgets are left alone.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the references to live widgets from the outputs that hold one of our stills."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "lesson_lib" in output.get("metadata", {}):
                output["data"].pop(WIDGET_VIEW, None)


def before_saving(model: dict[str, Any], **_: object) -> None:
    if model.get("type") == "notebook" and isinstance(model.get("content"), dict):
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_saving)
