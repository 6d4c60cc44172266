"""Drive a private JupyterLab from headless Chromium, for the browser tests and the benchmark."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Locator, Page, sync_playwright

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
PATIENCE_MS = 180_000
CURRENT = "window.jupyterapp.shell.currentWidget"
SETTINGS = {
    # Every cell stays in the page, so that it can be found without scrolling.
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}


@dataclass
class Lab:
    page: Page
    url: str
    token: str
    folder: Path
    way: str

    def open(self, name: str) -> None:
        """Open a notebook from `folder`, and wait for its kernel."""
        route = "notebooks" if self.way == "notebook" else "lab/tree"
        self.page.goto(f"{self.url}{route}/{name}?reset&token={self.token}")
        self.page.wait_for_function(
            f"window.jupyterapp && {CURRENT}?.context?.path === {json.dumps(name)} && "
            f"{CURRENT}.sessionContext.session?.kernel?.status === 'idle'"
        )

    def command(self, name: str, **arguments: object) -> None:
        self.page.evaluate(
            "async ([n, a]) => { await window.jupyterapp.commands.execute(n, a) }", [name, arguments]
        )

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")

    def save(self) -> None:
        self.page.evaluate(f"async () => {{ await {CURRENT}.context.save() }}")

    def cells(self) -> list[dict[str, Any]]:
        return self.page.evaluate(f"{CURRENT}.content.model.toJSON().cells")

    def select(self, text: str) -> int:
        """Scroll to the first code cell that holds this text, and put the cursor in it."""
        cells = enumerate(self.cells())
        index = next(i for i, cell in cells if cell["cell_type"] == "code" and text in cell["source"])
        self.page.evaluate(f"{CURRENT}.content.scrollToItem({index}, 'start')")
        self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]:visible .cm-line').first.click()
        return index

    def type_into(self, text: str, keys: str) -> int:
        """Replace that cell's code, key by key."""
        index = self.select(text)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(keys)
        return index

    def explorer(self, index: int = 0) -> Locator:
        found = self.page.locator(".linreg-explorer").nth(index)
        found.locator(".reading").wait_for()
        found.scroll_into_view_if_needed()
        return found


def handle(explorer: Locator, label: str) -> Locator:
    """The draggable, focusable knob of the slider with this label."""
    return explorer.locator(".widget-slider", has_text=label).locator(".noUi-handle")


@contextmanager
def running_lab(
    width: int = 1280,
    height: int = 720,
    settings: Mapping[str, object] = SETTINGS,
    way: str = "linreg-course",
    options: Sequence[str] = (),
) -> Iterator[Lab]:
    """JupyterLab on loopback, serving a new learner's copy, with the course's settings alone."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home, token = Path(scratch), secrets.token_hex()
        folder = home / "course"
        for plugin, values in settings.items():
            file = home / "JUPYTERLAB_SETTINGS_DIR" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        with (
            start_server(home, folder, token, "--expose-app-in-browser", *options, way=way) as (_, url),
            sync_playwright() as playwright,
        ):
            browser = playwright.chromium.launch(executable_path=CHROMIUM)
            page = browser.new_page(viewport={"width": width, "height": height})
            page.set_default_timeout(PATIENCE_MS)
            yield Lab(page, url, token, folder, way)


@contextmanager
def start_server(
    home: Path, folder: Path, token: str, *options: str, way: str = "linreg-course", **variables: str
) -> Iterator[tuple[subprocess.Popen[bytes], str]]:
    """Serve the folder, with everything of Jupyter's kept under `home`. Gives the server and its address.

    `way` is "linreg-course" or, for Jupyter's own commands on the original notebooks, "jupyterlab" or "notebook".
    """
    places = "JUPYTERLAB_SETTINGS JUPYTERLAB_WORKSPACES JUPYTER_RUNTIME JUPYTER_CONFIG JUPYTER_DATA"
    environment = os.environ | {f"{place}_DIR": str(home / f"{place}_DIR") for place in places.split()}
    if way == "linreg-course":
        command = ["linreg_course.launcher.cli", str(folder)]
    else:
        shutil.copytree(NOTEBOOKS, folder, ignore=shutil.ignore_patterns("results"))
        command = [way, f"--ServerApp.root_dir={folder}", "--allow-root"]
    with socket.create_server(
        ("127.0.0.1", 0)
    ) as free:  # two servers that start at once would both choose 8888
        command.append(f"--port={free.getsockname()[1]}")
    with (home / "log").open("w") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", *command, "--no-browser", *options, "--LabApp.extension_manager=readonly"],
            env=environment | variables | {"JUPYTER_TOKEN": token},
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while b"is running at" not in (home / "log").read_bytes():
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{(home / 'log').read_text(errors='replace')}")
            time.sleep(0.2)
        yield server, json.loads(next(home.glob("*/jpserver-*.json")).read_text())["url"]
    finally:
        server.terminate()
        server.wait()


def compose(page: Page, letters: str, chosen: str) -> None:
    """Type as with an input method: the letters stand underlined until a choice replaces them."""
    browser = page.context.new_cdp_session(page)
    for end in range(1, len(letters) + 1):
        browser.send(
            "Input.imeSetComposition", {"text": letters[:end], "selectionStart": end, "selectionEnd": end}
        )
        page.wait_for_timeout(30)
    browser.send("Input.insertText", {"text": chosen})
    browser.detach()
