"""The course's extension of Jupyter's server. Installing the course switches it on."""

from pathlib import Path
from typing import Any

import zmq

from linreg_course.checker.verdicts import is_summary

FOLDER = Path(__file__).resolve().parent
SETTINGS = FOLDER / "settings"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
NO_ENCRYPTION = (
    "This copy of libzmq cannot encrypt, so other accounts on this machine can read what the kernels print. "
    "The pyzmq from PyPI can: pip install --force-reinstall pyzmq"
)


def drop_live_outputs(notebook: dict[str, Any]) -> None:
    """An explorer's live view would reopen as "model not found", and a summary of progress goes out of date."""
    for cell in notebook["cells"]:
        if "outputs" in cell:
            cell["outputs"] = [output for output in cell["outputs"] if not is_summary(output)]
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            # Only the course's explorers: the learner's own widgets are saved as they are.
            if 'class="reading ' in "".join(data.get("text/html", "")):  # not words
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


def _encrypt_kernel_ports(server: Any) -> None:
    """Otherwise any account on the machine can read a kernel's output. The user's own choice comes first."""
    if any(
        "transport_encryption" in section for section in server.config.values() if isinstance(section, dict)
    ):
        return
    if zmq.has("curve"):
        server.kernel_manager.config.KernelManager.transport_encryption = "auto"
    else:
        server.log.warning(NO_ENCRYPTION)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # Imported here, because updates use this module too, and Jupyter's server is slow to import.
    from jupyter_server.base.handlers import FileFindHandler
    from jupyter_server.utils import url_path_join

    server.contents_manager.register_pre_save_hook(_before_save)
    settings = server.web_app.settings
    settings["kernel_websocket_connection_class"] = _without_delay(
        settings["kernel_websocket_connection_class"]
    )
    _encrypt_kernel_ports(server)
    plugin_files = url_path_join(server.base_url, r"linreg-course/(frontend/\w+\.(?:js|css))")
    server.web_app.add_handlers(".*", [(plugin_files, FileFindHandler, {"path": str(FOLDER)})])
