"""A built site on loopback, for the tests, the benchmark and the README's animation."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

SITE = Path(__file__).resolve().parents[1] / "site"
PACKET_BYTES = 65_536


@contextmanager
def serving(site: Path = SITE, sent: list[int] | None = None, megabits: float | None = None) -> Iterator[str]:
    """Its address, which has a sub-path. The server compresses nothing, and adds no special header.

    With `megabits`, all its answers share one line of that many a second.
    """
    line, free_at = threading.Lock(), 0.0

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_: Any) -> None:
            pass

        def send_header(self, keyword: str, value: str) -> None:
            if keyword == "Content-Length" and sent is not None:
                sent.append(int(value))
            super().send_header(keyword, value)

        def copyfile(self, source: Any, outputfile: Any) -> None:
            nonlocal free_at
            if not megabits:
                return super().copyfile(source, outputfile)
            for packet in iter(partial(source.read, PACKET_BYTES), b""):
                with line:
                    free_at = max(free_at, time.monotonic()) + 8 * len(packet) / (megabits * 1e6)
                    arrives_at = free_at
                time.sleep(max(0, arrives_at - time.monotonic()))
                outputfile.write(packet)

    if not (site / "index.html").exists():
        raise SystemExit("Build the site first: python tools/build_site.py")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(site.parent))) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()
