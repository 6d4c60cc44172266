"""Run by runtime.js, in Pyodide: zip the libraries, with bytecode for all that a page imports.

Each page would otherwise compile those modules again.
"""

import py_compile
import shutil
import sys
from importlib import import_module
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

PACKAGES, STDLIB = Path("/packages"), Path("/stdlib")
OURS = ["linreg_helpers", "linreg_course"]
UNUSED = shutil.ignore_patterns(
    "__pycache__", "plots.py", "explore.py", "figures.py", "still", "widget", "launcher", "study", "tables"
)


def precompile(source: Path, seen_as: str) -> None:
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    bytecode = Path(str(py_compile.compile(str(source), None, seen_as, True, invalidation_mode=unchecked)))
    if not set(OURS) & set(source.parts):  # the checker reads its own source, and nothing else's is needed
        bytecode.rename(source.with_suffix(".pyc"))
        source.unlink()


def write_zip(folder: Path) -> None:
    """With no dates, so that an unchanged library keeps its address, and its place in browsers' caches."""
    with ZipFile(f"/assets/{folder.name}.zip", "w") as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix not in (".pyi", ".h", ".a") and "tests" not in path.parts:
                archive.writestr(ZipInfo(str(path.relative_to(folder))), path.read_bytes(), ZIP_DEFLATED)


for package in [*OURS, "web/host"]:
    shutil.copytree(Path("/checkout", package), PACKAGES / package, ignore=UNUSED)
(zipped,) = [path for path in sys.path if path.endswith(".zip")]
shutil.unpack_archive(zipped, STDLIB)
sys.path.append(str(PACKAGES))
for name in ["web.host", "numpy.random", "numpy.ma", "numpy.polynomial"]:
    import_module(name)

for file in {getattr(module, "__file__", None) or "" for module in [*sys.modules.values()]}:
    if file.endswith(".py") and file.startswith((zipped, str(PACKAGES))):
        precompile(Path(file.replace(zipped, str(STDLIB))), file)
write_zip(STDLIB)
write_zip(PACKAGES)
