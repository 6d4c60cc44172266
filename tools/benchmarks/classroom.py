"""Memory and slider response with a class at work.

Each learner is a JupyterLab server on loopback, with a kernel that runs chapter 3.
A move is timed from sending the slider's value to receiving the new picture, with no browser or hub between.
"""

import json
import random
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import Request, urlopen

import numpy as np
import psutil
from lab import NOTEBOOKS, start_server
from websocket import create_connection

from . import Table

CHAPTER = NOTEBOOKS / "03_gradient_descent.ipynb"
LEARNERS, SECONDS, PATIENCE = 20, 15, 180
# A learner who is waiting for the others reads nothing, and would be dropped for missing a ping.
NO_PINGS = "--ServerApp.tornado_settings={'ws_ping_interval': 0}"


class Learner:
    def __init__(self, cleanup: ExitStack) -> None:
        """Start a server with no user settings, and connect to a new kernel in it."""
        home, token = Path(cleanup.enter_context(TemporaryDirectory())), secrets.token_hex()
        server, url = cleanup.enter_context(
            start_server(home, home / "course", token, NO_PINGS, OPENBLAS_NUM_THREADS="1")
        )
        self.server, kernels = psutil.Process(server.pid), f"{url}api/kernels"
        login = {"Authorization": f"token {token}"}
        with urlopen(Request(kernels, b"{}", login), timeout=PATIENCE) as response:
            channels = f"ws{kernels.removeprefix('http')}/{json.load(response)['id']}/channels"
        # Checking UTF-8 in pure Python would cost more than drawing the picture.
        self.socket = create_connection(channels, PATIENCE, header=login, skip_utf8_validation=True)
        cleanup.callback(self.socket.close)

    def ask(self, kind: str, **content: object) -> list[Any]:
        """Send the kernel a message, and return the contents of its replies once it is idle again."""
        header = {"msg_id": secrets.token_hex(), "msg_type": kind, "session": "class", "version": "5.3"}
        blanks: dict[str, object] = {"parent_header": {}, "metadata": {}}
        self.socket.send(json.dumps({"header": header, "content": content, "channel": "shell", **blanks}))
        replies: list[Any] = []
        while {"execution_state": "idle"} not in replies:
            frame = self.socket.recv()
            if isinstance(frame, str):  # the binary frames hold images
                message = json.loads(frame)
                if message["parent_header"].get("msg_id") == header["msg_id"]:
                    replies.append(message["content"])
        errors = [reply["evalue"] for reply in replies if "evalue" in reply]
        if errors:
            raise RuntimeError(errors[0])
        return replies

    def run_chapter(self) -> float:
        start = time.perf_counter()
        for cell in json.loads(CHAPTER.read_bytes())["cells"]:
            if cell["cell_type"] == "code":
                replies = self.ask("execute_request", code="".join(cell["source"]), silent=False)
                if "explore.descent(" in "".join(cell["source"]):
                    self.slider = next(r for r in replies if "FloatLogSliderModel" in str(r.get("data")))
        return time.perf_counter() - start

    def slide(self, pause: float, seed: int) -> list[float]:
        """Set random learning rates, `pause` seconds apart on average. Returns each wait in milliseconds."""
        rng, state, waits = random.Random(seed), self.slider["data"]["state"], []
        end = time.perf_counter() + SECONDS
        while time.perf_counter() < end:
            time.sleep(rng.uniform(0, 2 * pause))
            move = {"method": "update", "state": {"value": 10 ** rng.uniform(state["min"], state["max"])}}
            start = time.perf_counter()
            replies = self.ask("comm_msg", comm_id=self.slider["comm_id"], data=move)
            waits.append(1000 * (time.perf_counter() - start))
            assert "Step 100" in str(replies), "the slider brought no new picture"
        return waits

    def memory(self) -> Any:
        """Megabytes: a row for the server and one for its kernel, with columns PSS and RSS."""
        sizes = [process.memory_full_info() for process in (self.server, *self.server.children())]
        return np.array([(size.pss, size.rss) for size in sizes]) / 1e6


def at_work() -> Table:
    yield f"With {LEARNERS} learners", "Measured"
    with ExitStack() as cleanup, ThreadPoolExecutor(LEARNERS) as pool:
        learners = [Learner(cleanup) for _ in range(LEARNERS)]
        yield "All run chapter 3 at once", f"{max(pool.map(Learner.run_chapter, learners)):.0f} s"
        for count, pause in [(1, 0.5), (LEARNERS, 0.5), (LEARNERS, 0.0)]:
            waits = np.concatenate(
                list(pool.map(Learner.slide, learners[:count], [pause] * count, range(count)))
            )
            times = "median {:.0f} ms, p95 {:.0f} ms".format(*np.percentile(waits, [50, 95]))
            yield (
                f"{count} sliding, {pause:g} s between moves",
                f"{times}, {len(waits) / SECONDS:.0f} moves a second",
            )
        sizes = np.mean([learner.memory() for learner in learners], axis=0)
        for name, (pss, rss) in zip(["A server", "A kernel, after chapter 3"], sizes, strict=True):
            yield name, f"PSS {pss:.0f} MB, RSS {rss:.0f} MB"
