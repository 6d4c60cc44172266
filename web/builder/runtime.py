"""Run by runtime.js, in Pyodide: try the lesson cells, and pack the libraries.

All that the cells import gets bytecode, which each page would otherwise compile again.
"""

import gzip
import json
import os
import py_compile
import shutil
import sys
from importlib import import_module
from io import BytesIO
from pathlib import Path
from tempfile import mkdtemp
from typing import Any
from zipfile import ZipFile, ZipInfo

START, STDLIB, NUMPY, COURSE = Path("/start"), Path("/stdlib"), Path("/numpy"), Path("/course")
NOT_ON_A_PAGE = shutil.ignore_patterns(
    "__pycache__", "plots.py", "explore.py", "figures.py", "still", "widget", "launcher", "*.po"
)
# These need sockets or a compiler, or only test NumPy.
UNUSABLE = {
    "ftplib",
    "imaplib",
    "poplib",
    "smtplib",
    "wsgiref",
    "xmlrpc",
    "f2py",
    "tests",
    "_examples",
}
NOT_PYTHON = {".pyi", ".pxd", ".h", ".a"}
zstd = import_module("compression.zstd")  # new in Python 3.14, which this is
(zipped,) = [path for path in sys.path if path.endswith(".zip")]
needed_to_start = {name.partition(".")[0] for name in sys.modules}


def try_cells(chapters: dict[str, dict[str, str]]) -> dict[str, Any]:
    """Each chapter gives its cells in order, with the code of those that are to be tried."""
    host, results = import_module("web.host"), {}
    os.chdir(mkdtemp())
    for file, cells in chapters.items():
        host.settle_in(gzip.decompress(Path("/assets", file).read_bytes()))
        above: list[list[Any]] = []
        for cell, code in cells.items():
            if code:
                results[cell] = host.cells.run(cell, code, above)
            above.append([cell, "restore", "", 0])
    return results


def precompile(source: Path, seen_as: str) -> None:
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    bytecode = Path(str(py_compile.compile(str(source), None, seen_as, True, invalidation_mode=unchecked)))
    if not source.is_relative_to(COURSE):  # learners and the checker read the course's source, and no other
        bytecode.rename(source.with_suffix(".pyc"))
        source.unlink()


def as_zip(*folders: Path) -> bytes:
    """Not compressed, since the whole shrinks more than each file would by itself.

    It has no dates, so that an unchanged library keeps its address, and its place in browsers' caches.
    """
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for folder in folders:
            for path in sorted(folder.rglob("*")):
                name = path.relative_to(folder)
                unusable = UNUSABLE & set(name.with_suffix("").parts) or path.suffix in NOT_PYTHON
                if path.is_file() and not unusable:
                    archive.writestr(ZipInfo(str(name)), path.read_bytes())
    return content.getvalue()


def pack_libraries() -> None:
    """A browser can unpack only gzip, so that holds the little that Python needs to unpack the rest."""
    START.mkdir()
    for path in [*STDLIB.iterdir()]:
        if path.stem in needed_to_start:
            path.rename(START / path.name)
    Path("/assets/start.bin").write_bytes(gzip.compress(as_zip(START), mtime=0))
    Path("/assets/libraries.bin").write_bytes(zstd.compress(as_zip(STDLIB, NUMPY), 19))


for package in ["linreg_helpers", "linreg_course", "web/host"]:
    shutil.copytree(Path("/checkout", package), COURSE / package, ignore=NOT_ON_A_PAGE)
request = json.loads(globals()["given"])
for name, code in (request["translated"] or {}).items():
    if (COURSE / name).exists():
        (COURSE / name).write_text(code, encoding="utf-8")
for switch in COURSE.glob("linreg_course/languages/*/__init__.py"):
    switch.write_text("")  # here the course is translated already
shutil.unpack_archive(zipped, STDLIB)
sys.path += [str(NUMPY), str(COURSE)]
tried = try_cells(request["cells"])

for file in {getattr(module, "__file__", None) or "" for module in [*sys.modules.values()]}:
    if file.endswith(".py") and file.startswith((zipped, str(NUMPY), str(COURSE))):
        precompile(Path(file.replace(zipped, str(STDLIB))), file)

if request["translated"] is None:  # a translation uses the English site's
    pack_libraries()
Path("/assets/course.bin").write_bytes(zstd.compress(as_zip(COURSE), 19))

json.dumps(tried)  # noqa: B018  # runtime.js takes the last value
