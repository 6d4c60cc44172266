"""Memory and slider response with a class at work: `python tools/benchmark_class.py [LEARNERS]` (Linux).

Each learner (20 by default) is a JupyterLab server on loopback, with a kernel that runs chapter 3.
A move is timed from sending the slider's value to receiving the new picture, with no browser or hub between.
"""

import json
import os
import random
import secrets
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import Request, urlopen

import numpy as np
import psutil
from websocket import create_connection

CHAPTER = Path(__file__).resolve().parents[1] / "notebooks" / "03_gradient_descent.ipynb"
SECONDS = 15
PATIENCE = 180
# A learner who is waiting for the others reads nothing, and would be dropped for missing a ping.
NO_PINGS = "--ServerApp.tornado_settings={'ws_ping_interval': 0}"


class Learner:
    def __init__(self, cleanup: ExitStack) -> None:
        """Start a server with no user settings, and connect to a new kernel in it."""
        home, token = Path(cleanup.enter_context(TemporaryDirectory())), secrets.token_hex()
        places = {f"JUPYTER_{place}_DIR": str(home) for place in ("RUNTIME", "CONFIG", "DATA")}
        self.server = psutil.Popen(
            [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", NO_PINGS],
            cwd=home,
            env=os.environ | places | {"JUPYTER_TOKEN": token, "OPENBLAS_NUM_THREADS": "1"},
            stderr=subprocess.DEVNULL,
        )
        cleanup.callback(self.server.wait)
        cleanup.callback(self.server.terminate)
        deadline = time.monotonic() + PATIENCE
        while not any(home.glob("jpserver-*.html")):  # written after the file with the address
            if self.server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("JupyterLab did not start")
            time.sleep(0.1)
        time.sleep(0.5)  # it listens a moment later
        kernels = json.loads(next(home.glob("jpserver-*.json")).read_text())["url"] + "api/kernels"
        login = {"Authorization": f"token {token}"}
        with urlopen(Request(kernels, b"{}", login), timeout=PATIENCE) as response:
            channels = f"ws{kernels.removeprefix('http')}/{json.load(response)['id']}/channels"
        # Checking UTF-8 in pure Python would cost more than drawing the picture.
        self.socket = create_connection(channels, PATIENCE, header=login, skip_utf8_validation=True)
        cleanup.callback(self.socket.close)

    def ask(self, kind: str, **content: object) -> list[Any]:
        """Send the kernel a message, and return the contents of its replies once it is idle again."""
        header = {"msg_id": secrets.token_hex(), "msg_type": kind, "session": "class", "version": "5.3"}
        self.socket.send(
            json.dumps(
                {
                    "header": header,
                    "parent_header": {},
                    "metadata": {},
                    "content": content,
                    "channel": "shell",
                }
            )
        )
        replies: list[Any] = []
        while {"execution_state": "idle"} not in replies:
            frame = self.socket.recv()
            if isinstance(frame, str):  # the binary frames hold images
                message = json.loads(frame)
                if message["parent_header"].get("msg_id") == header["msg_id"]:
                    replies.append(message["content"])
        if errors := [reply["evalue"] for reply in replies if "evalue" in reply]:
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


def main(count: int) -> None:
    print(f"{count} learners, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.2f} before starting")
    with ExitStack() as cleanup, ThreadPoolExecutor(count) as pool:
        learners = [Learner(cleanup) for _ in range(count)]
        print(f"All run chapter 3 at once: {max(pool.map(Learner.run_chapter, learners)):.0f} s")
        for group, pause in [(learners[:1], 0.5), (learners, 0.5), (learners, 0.0)]:
            runs = pool.map(Learner.slide, group, [pause] * count, range(count))
            waits = np.concatenate(list(runs))
            median, slow = np.percentile(waits, [50, 95])
            print(
                f"{len(group)} sliding, {pause} s between moves: median {median:.0f} ms, "
                f"95th percentile {slow:.0f} ms, {len(waits) / SECONDS:.0f} moves a second"
            )
        server, kernel = np.mean([learner.memory() for learner in learners], axis=0)
        for name, (pss, rss) in {"Server": server, "Kernel": kernel, "Learner": server + kernel}.items():
            print(f"{name}: PSS {pss:.0f} MB, RSS {rss:.0f} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20)
