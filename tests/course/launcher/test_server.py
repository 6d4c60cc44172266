"""The server that `linreg-course` or a plain `jupyter lab` starts, for a user who has a save hook of their own."""

import json
from urllib.request import Request, urlopen

import pytest
import zmq
from lab import start_server
from nbformat.v4 import new_code_cell, new_notebook, new_output

from linreg_course.launcher.server import WIDGET_VIEW

OWN_SETTINGS = """
c.ContentsManager.pre_save_hook = lambda model, **_: model["content"]["metadata"].update(own_hook="ran")
"""


@pytest.fixture(scope="module", params=["linreg-course", "jupyterlab"])
def way(request):
    return request.param


@pytest.fixture(scope="module")
def home(tmp_path_factory, way):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def ask(home, way):
    (home / "JUPYTER_CONFIG_DIR").mkdir()
    (home / "JUPYTER_CONFIG_DIR" / "jupyter_server_config.py").write_text(OWN_SETTINGS)

    def ask(method, path, body):
        request = Request(url + path, json.dumps(body).encode(), {"Authorization": "token t"}, method=method)
        with urlopen(request, timeout=60) as response:
            return json.load(response)

    with start_server(home, home / "course", "t", way=way) as (_, url):
        yield ask


def test_both_save_hooks_run_and_only_explorers_lose_their_view(ask, home):
    outputs = [
        new_output("display_data", {WIDGET_VIEW: {}, "text/html": html})
        for html in ('<div class="reading ">', "my own widget")
    ]
    notebook = new_notebook(cells=[new_code_cell(outputs=outputs)])
    ask("PUT", "api/contents/mine.ipynb", {"type": "notebook", "content": notebook})

    saved = json.loads((home / "course" / "mine.ipynb").read_bytes())
    assert saved["metadata"]["own_hook"] == "ran"
    assert [WIDGET_VIEW in output["data"] for output in saved["cells"][0]["outputs"]] == [False, True]


def test_a_kernels_output_cannot_be_read_without_its_key(ask, home):
    kernel = ask("POST", "api/kernels", {})["id"]
    info = json.loads((home / "JUPYTER_RUNTIME_DIR" / f"kernel-{kernel}.json").read_bytes())
    with zmq.Context() as context, context.socket(zmq.SUB) as stranger, context.socket(zmq.SUB) as owner:
        owner.curve_publickey, owner.curve_secretkey = zmq.curve_keypair()
        owner.curve_serverkey = info["curve_publickey"].encode()
        for listener in (stranger, owner):
            listener.linger = 0
            listener.subscribe(b"")
            listener.subscribe(b"new topic")  # only the first listener to a topic is greeted
            listener.connect(f"tcp://127.0.0.1:{info['iopub_port']}")
        assert owner.poll(60_000), "the kernel greets whoever may listen"
        assert not stranger.poll(1_000)


def test_without_curve_kernels_still_start_and_the_log_says_what_is_open(tmp_path):
    (tmp_path / "JUPYTER_CONFIG_DIR").mkdir()
    no_curve = "import zmq\nzmq.has = lambda feature: False"
    (tmp_path / "JUPYTER_CONFIG_DIR" / "jupyter_server_config.py").write_text(no_curve)
    with start_server(tmp_path, tmp_path / "course", "t") as (_, url):
        request = Request(f"{url}api/kernels", b"{}", {"Authorization": "token t"})
        with urlopen(request, timeout=60) as response:
            assert response.status == 201
    assert "other accounts on this machine can read" in (tmp_path / "log").read_text()
