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

from . import class_table
from .course import chapters_in
from .files import free_name
from .server import SETTINGS
from .update import update

FIRST_NOTEBOOK = "00_start_here.ipynb"


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="linreg-course",
        usage="%(prog)s [DIR] [--copy-only | --hub] [--fresh CHAPTER ...] [JupyterLab options]\n"
        "       %(prog)s --progress FOLDER ...",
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
        help="show who has solved what in these folders or notebooks, and write it to progress.csv",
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
    return FIRST_NOTEBOOK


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


def show_class(places: list[Path]) -> None:
    rows, file = class_table.read_class(places), free_name(Path("progress.csv").absolute())
    print(class_table.as_text(rows))
    try:
        class_table.write_csv(rows, file)
    except OSError as error:
        sys.exit(f"Could not write {file}: {error.strerror}")
    print(f"The table, with every exercise named, is in {file}")


def main(argv: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has ✓, or a name's letters
    parser = make_parser()
    args, rest = parser.parse_known_args(argv)
    if args.progress:
        if rest or args.fresh:
            parser.error("--progress takes folders and notebooks, and no other option")
        return show_class(args.progress)
    folders, options = separate(rest)
    for names in args.fresh:  # in `--fresh 3 my-work` the last word is the folder; in `--fresh 3 4` it is not
        if len(names) > 1 and not names[-1].isdecimal() and os.path.isdir(names[-1]):
            folders.append(names.pop())
    if len(folders) > 1:
        parser.error(f"expected one folder, got {folders}. Put quotes around a name with spaces.")
    if args.copy_only and options:
        parser.error(f"--copy-only does not start JupyterLab, so it has no use for: {' '.join(options)}")
    folder = Path(os.path.expanduser(folders[0] if folders else "my-course")).absolute()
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
