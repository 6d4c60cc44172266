"""A built site on loopback, for the tests, the benchmark and the README's animation."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

SITE = Path(__file__).resolve().parents[1] / "site"


@contextmanager
def serving(site: Path = SITE, sent: list[int] | None = None) -> Iterator[str]:
    """Its address, which has a sub-path. The server compresses nothing, and adds no special header."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_: Any) -> None:
            pass

        def send_header(self, keyword: str, value: str) -> None:
            if keyword == "Content-Length" and sent is not None:
                sent.append(int(value))
            super().send_header(keyword, value)

    if not (site / "index.html").exists():
        raise SystemExit("Build the site first: python tools/build_site.py")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(site.parent))) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()
