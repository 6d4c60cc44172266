"""The linreg-course command: make or update a learner's copy of the course, and open JupyterLab there."""

import argparse
import io
import json
import os
import sys
from collections import defaultdict
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from urllib.parse import quote

from linreg_course import languages
from linreg_course.checker.verdicts import DAMAGE
from linreg_course.saving import numbered_names

from .course import chapters_in, chapters_meant
from .hand_out import NOTE
from .options import read_options
from .record import language_of
from .server import SETTINGS
from .update import update

FIRST_NOTEBOOK = "00_start_here.ipynb"
TYPED_IN = (
    "LINREG_COURSE_TYPED_IN"  # start.py runs this command in the clone, and says here where it was typed
)


def bring_up_to_date(folder: Path, fresh: list[str]) -> str | None:
    """Print what happens, and return what went wrong with the disk, if anything did."""
    events, failure = defaultdict(list), None
    try:
        for event, name in update(folder, fresh):
            events[event].append(f"  {name}")
    except OSError as error:
        failure = f"Could not copy the course into {folder}: {error}\n"
        failure += "Nothing is lost. Keep backups/ until a start has finished the update."
    lines = [line for event, names in events.items() for line in [event, *names]]
    if not failure:
        lines.insert(0, f"Your copy of the course is in {folder}")
    print("\n".join(lines), flush=True)
    return failure


def last_worked_in(folder: Path) -> str:
    """The chapter saved last. JupyterLab notes the kernel's version in what it saves, and the course does not."""
    for path in sorted(chapters_in(folder), key=os.path.getmtime, reverse=True):
        with suppress(OSError, *DAMAGE):
            if "version" in json.loads(path.read_bytes())["metadata"]["language_info"]:
                return path.name
    return NOTE if (folder / NOTE).is_file() else FIRST_NOTEBOOK


def start_page(folder: Path) -> str:
    return f"/lab/tree/{quote(last_worked_in(folder))}"


def lab_arguments(folder: Path, options: list[str]) -> list[str]:
    settings = {
        "ServerApp.root_dir": str(folder),
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.allow_root": "True",  # not words
        "LabApp.default_url": start_page(folder),
    }
    # JupyterLab refuses a setting that is given twice, so the learner's replaces ours.
    given = {option.split("=")[0].lstrip("-").split(".")[-1].replace("-", "_") for option in options}
    return [f"--{key}={value}" for key, value in settings.items() if key.split(".")[1] not in given] + options


def open_lab(folder: Path, options: list[str], hub: bool) -> None:
    # Defaults for this run alone; docs/install.md lists them.
    paths = [
        os.environ.get("JUPYTER_CONFIG_PATH"),
        str(SETTINGS),
        str(languages.FOLDER / languages.current()),
    ]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    if hub:
        os.environ["JUPYTERHUB_ROOT_DIR"] = str(folder)
        os.environ["JUPYTERHUB_DEFAULT_URL"] = start_page(folder)
        os.execv(sys.executable, [sys.executable, "-m", "jupyterhub.singleuser", *options])
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(lab_arguments(folder, options))  # type: ignore[no-untyped-call]


def start(folder: Path, args: argparse.Namespace) -> None:
    try:
        failure = bring_up_to_date(folder, args.fresh)
    except ValueError as error:
        sys.exit(str(error))
    if failure and (args.copy_only or not os.path.isdir(folder)):
        sys.exit(failure)
    if failure:  # a full disk must not lock a learner out of the files that they could delete
        print(failure, file=sys.stderr)
    if not args.copy_only:
        open_lab(folder, args.for_lab, args.hub)


def make_hand_out(folder: Path, requests: list[str]) -> None:
    assignment = chapters_meant(requests)
    if folder.is_dir() and any(folder.iterdir()):
        raise ValueError(f"{folder} is not empty. Choose a new folder, so that it holds only the assignment.")
    names = [name for _, name in update(folder, assignment=assignment)]
    print(f"The hand-out is in {folder}", *(f"  {name}" for name in names), sep="\n")


def show_class(places: list[Path], only: list[str]) -> None:
    from .homework.learners import collect  # a learner's start has no need of these
    from .homework.page import write_page
    from .homework.table import as_text, make_table, write_csv

    assignment = chapters_meant(only)
    table = make_table(collect([Path(os.path.expanduser(place)) for place in places]), assignment)
    print(as_text(table))
    pairs = ((file, file.with_suffix(".html")) for file in numbered_names(Path("progress.csv").absolute()))
    sheet, page = next(pair for pair in pairs if not any(map(os.path.lexists, pair)))
    write_csv(table, sheet)
    write_page(table, page)
    print(f"\nThe table, with every exercise named, is in {sheet}\nThe class at a glance is in {page}")


def in_language(language: str) -> ModuleType:
    """This module, and all that it uses, as they are in that language."""
    languages.speak(language)
    return import_module(f"{__package__}.cli")


def for_a_teacher(args: argparse.Namespace) -> None:
    try:
        if args.progress:
            show_class(args.progress, args.only)
        else:
            folder = Path(os.path.expanduser(args.hand_out[0])).absolute()
            in_language(args.language or languages.ENGLISH).make_hand_out(folder, args.hand_out[1:])
    except ValueError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Could not write {error.filename}: {error.strerror}")


def main(argv: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has ✓, or a name's letters
    default_folder = Path("my-course").absolute()
    os.chdir(os.environ.pop(TYPED_IN, "."))
    args = read_options(argv)
    if args.progress or args.hand_out:
        return for_a_teacher(args)
    folder = Path(os.path.expanduser(default_folder if args.folder is None else args.folder)).absolute()
    in_language(args.language or language_of(folder)).start(folder, args)


if __name__ == "__main__":
    main()
