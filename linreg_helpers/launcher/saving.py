"""A server extension that saves explorers as still pictures. A saved live view reopens as "model not found"."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_still_pictures(notebook: dict[str, Any]) -> None:
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            # Only the course's explorers: the learner's own widgets are saved as they are.
            if 'class="reading ' in "".join(data.get("text/html", "")):
                data.pop(WIDGET_VIEW, None)


def _before_save(model: dict[str, Any], **_: Any) -> None:
    if model["type"] == "notebook":
        keep_still_pictures(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_save)
