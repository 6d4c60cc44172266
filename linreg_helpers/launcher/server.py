"""The server extension that the course's JupyterLab settings switch on."""

from pathlib import Path
from typing import Any

from ..exercises.verdicts import is_summary

SETTINGS = Path(__file__).resolve().with_name("settings")
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_live_outputs(notebook: dict[str, Any]) -> None:
    """An explorer's live view would reopen as "model not found", and a summary of progress goes out of date."""
    for cell in notebook["cells"]:
        if "outputs" in cell:
            cell["outputs"] = [output for output in cell["outputs"] if not is_summary(output)]
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            # Only the course's explorers: the learner's own widgets are saved as they are.
            if 'class="reading ' in "".join(data.get("text/html", "")):
                data.pop(WIDGET_VIEW, None)


def _before_save(model: dict[str, Any], **_: Any) -> None:
    if model["type"] == "notebook":
        drop_live_outputs(model["content"])


def _without_delay(connection: Any) -> type:
    """TCP holds a small message back until the last is acknowledged, which stalls a drag for 40 ms at a time."""

    class PromptConnection(connection):  # type: ignore[misc]
        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    return PromptConnection


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_save)
    settings = server.web_app.settings
    settings["kernel_websocket_connection_class"] = _without_delay(
        settings["kernel_websocket_connection_class"]
    )
    # Last in the search for custom.css, so that a user's own comes first.
    settings["static_custom_path"].append(str(SETTINGS / "custom"))
