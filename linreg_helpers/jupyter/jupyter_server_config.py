"""Save explorers as their still pictures. A saved live view would reopen as "model not found"."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_still_pictures(model: dict[str, Any], **_: Any) -> None:
    if model["type"] != "notebook":
        return
    for cell in model["content"]["cells"]:
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            # Only the course's explorers: the learner's own widgets are saved as they are.
            if 'class="reading ' in "".join(data.get("text/html", "")):
                data.pop(WIDGET_VIEW, None)


get_config().ContentsManager.pre_save_hook = keep_still_pictures  # type: ignore[name-defined]  # noqa: F821
