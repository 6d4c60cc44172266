"""Run a function in another process, so that nothing it does can hold up or crash the learner's Python."""

import faulthandler
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from io import BytesIO
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from linreg_course import languages

Result = TypeVar("Result")

MOST_BYTES = 1_000_000_000
MOST_CPU_SECONDS = 20  # of its own work, so a busy machine makes no difference
MOST_SECONDS = 120  # the process then ends itself, even if the kernel has gone
SECONDS_BETWEEN_LOOKS = 0.02


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        return (import_module, (value.__name__,)) if isinstance(value, ModuleType) else NotImplemented


def in_another_process(function: Callable[..., Result], *arguments: Any) -> Result | None:
    """None if it could not be started, went past a limit, or crashed."""
    request = BytesIO()
    try:
        _Pickler(request).dump((function, arguments))
    except (pickle.PicklingError, TypeError, AttributeError):
        return None
    code = f"from {languages.__name__} import speak; speak({languages.current()!r}); "  # not words
    code += f"from {__name__} import serve; serve()"  # not words
    # -P keeps the learner's own files, such as a random.py, from standing in for a library.
    command = [sys.executable, "-P", "-c", code]
    folders = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(folders), "OMP_NUM_THREADS": "1"}
    pipes: dict[str, Any] = {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.DEVNULL,
    }
    try:
        process = subprocess.Popen(command, env=environment, **pipes)
    except OSError:
        return None
    with process:
        reply = _watch(process, request.getvalue())
    return pickle.loads(reply) if process.returncode == 0 and reply else None


def _watch(process: subprocess.Popen[bytes], request: bytes | None) -> bytes | None:
    import psutil  # not in a browser

    family = [psutil.Process(process.pid)]
    try:
        while True:
            try:
                return process.communicate(request, timeout=SECONDS_BETWEEN_LOOKS)[0]
            except subprocess.TimeoutExpired:
                request = None
            if os.name == "nt":  # there, an environment's python.exe starts the real one
                family[1:] = family[0].children()
            memory = sum(member.memory_info().rss for member in family)
            seconds = sum(member.cpu_times().user + member.cpu_times().system for member in family)
            if memory > MOST_BYTES or seconds > MOST_CPU_SECONDS:
                return None
    except psutil.NoSuchProcess:  # it ended between two looks
        return process.communicate()[0]
    finally:
        process.kill()


def serve() -> None:
    faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
    reply = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # LAPACK prints its complaints without asking Python
    function, arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(function(*arguments), reply)
    reply.flush()
    os._exit(0)  # without waiting for the libraries to tidy up
