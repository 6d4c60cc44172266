"""The linreg-course command: make or update a learner's copy of the course, and open JupyterLab there."""

import argparse
import io
import json
import os
import sys
from collections import defaultdict
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from linreg_course.checker.verdicts import DAMAGE
from linreg_course.saving import numbered_names

from .course import chapters_in, chapters_meant
from .hand_out import NOTE
from .server import SETTINGS
from .update import update

FIRST_NOTEBOOK = "00_start_here.ipynb"
TYPED_IN = (
    "LINREG_COURSE_TYPED_IN"  # start.py runs this command in the clone, and says here where it was typed
)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="linreg-course",
        usage="%(prog)s [DIR] [--copy-only | --hub] [--fresh CHAPTER ...] [JupyterLab options]\n"
        "       %(prog)s --hand-out DIR CHAPTER ...\n"
        "       %(prog)s --progress FOLDER ... [--only CHAPTER ...]",
        description="Copy the linear regression course into DIR (default: my-course) and open it in JupyterLab. "
        "A copy that is there already gets the new edition, with your work in it, and a backup.",
        epilog="Any other option goes to JupyterLab, for example --no-browser or --port 8890.",
        allow_abbrev=False,
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--copy-only", action="store_true", help="copy or update, but do not open")
    mode.add_argument("--hub", action="store_true", help="open it as a learner's server under JupyterHub")
    mode.add_argument(
        "--progress",
        nargs="+",
        type=Path,
        metavar="FOLDER",
        help="show who has solved what in these folders, zips or notebooks, and write progress.csv and progress.html",
    )
    mode.add_argument(
        "--hand-out",
        nargs="+",
        metavar=("DIR", "CHAPTER"),
        help="make a new folder with only these chapters (3 4) or projects (project_1), and no solutions",
    )
    parser.add_argument(
        "--only",
        nargs="+",
        default=[],
        metavar="CHAPTER",
        help="limit --progress to these chapters or projects",
    )
    parser.add_argument(
        "--fresh",
        nargs="+",
        action="append",
        default=[],
        metavar="CHAPTER",
        help="put a blank copy of a chapter (3), a project (project_1) or a page (formulas) beside yours",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('linreg-course')}")
    return parser


def takes_value(option: str) -> bool:
    from jupyterlab.labapp import LabApp  # slow, and --help or a plain copy has no need of it

    return "=" not in option and option.lstrip("-") not in LabApp.flags


def separate(args: list[str]) -> tuple[list[str], list[str]]:
    """Tell folders from JupyterLab's options. argparse would take the 8890 of `--port 8890` for a folder."""
    folders: list[str] = []
    options: list[str] = []
    for previous, arg in zip(["", *args], args, strict=False):
        for_lab = arg.startswith("-") or (previous.startswith("-") and takes_value(previous))
        (options if for_lab else folders).append(arg)
    return folders, options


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
        "ServerApp.allow_root": "True",
        "LabApp.default_url": start_page(folder),
    }
    # JupyterLab refuses a setting that is given twice, so the learner's replaces ours.
    given = {option.split("=")[0].lstrip("-").split(".")[-1].replace("-", "_") for option in options}
    return [f"--{key}={value}" for key, value in settings.items() if key.split(".")[1] not in given] + options


def open_lab(folder: Path, options: list[str], hub: bool) -> None:
    # Defaults for this run alone; docs/install.md lists them.
    paths = [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    if hub:
        os.environ["JUPYTERHUB_ROOT_DIR"] = str(folder)
        os.environ["JUPYTERHUB_DEFAULT_URL"] = start_page(folder)
        os.execv(sys.executable, [sys.executable, "-m", "jupyterhub.singleuser", *options])
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(lab_arguments(folder, options))  # type: ignore[no-untyped-call]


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


def for_a_teacher(args: argparse.Namespace) -> None:
    try:
        if args.progress:
            show_class(args.progress, args.only)
        else:
            make_hand_out(Path(os.path.expanduser(args.hand_out[0])).absolute(), args.hand_out[1:])
    except ValueError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Could not write {error.filename}: {error.strerror}")


def main(argv: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has ✓, or a name's letters
    parser = make_parser()
    args, rest = parser.parse_known_args(argv)
    default_folder = Path("my-course").absolute()
    os.chdir(os.environ.pop(TYPED_IN, "."))
    if args.only and not args.progress:
        parser.error("--only goes with --progress")
    if args.hand_out and (len(args.hand_out) < 2 or args.hand_out[0].isdecimal()):
        parser.error(
            "--hand-out takes a new folder and then the chapters, as in: --hand-out week-2 3 4 project_1"
        )
    if args.progress or args.hand_out:
        if rest or args.fresh:
            parser.error("--progress and --hand-out take no other option, apart from --only")
        return for_a_teacher(args)
    folders, options = separate(rest)
    for names in args.fresh:  # in `--fresh 3 my-work` the last word is the folder; in `--fresh 3 4` it is not
        if len(names) > 1 and not names[-1].isdecimal() and os.path.isdir(names[-1]):
            folders.append(names.pop())
    if len(folders) > 1:
        parser.error(f"expected one folder, got {folders}. Put quotes around a name with spaces.")
    if args.copy_only and options:
        parser.error(f"--copy-only does not start JupyterLab, so it has no use for: {' '.join(options)}")
    folder = Path(os.path.expanduser(folders[0] if folders else default_folder)).absolute()
    try:
        failure = bring_up_to_date(folder, [name for names in args.fresh for name in names])
    except ValueError as error:
        sys.exit(str(error))
    if failure and (args.copy_only or not os.path.isdir(folder)):
        sys.exit(failure)
    if failure:  # a full disk must not lock a learner out of the files that they could delete
        print(failure, file=sys.stderr)
    if not args.copy_only:
        open_lab(folder, options, args.hub)


if __name__ == "__main__":
    main()
