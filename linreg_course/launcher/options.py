"""The options of the linreg-course command."""

import argparse
import os
from importlib.metadata import version
from pathlib import Path

from linreg_course.languages import ENGLISH, translations


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="linreg-course",
        usage="%(prog)s [DIR] [--copy-only | --hub] [--fresh CHAPTER ...] [--language CODE] [JupyterLab options]\n"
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
    codes = {code.lower(): code for code in [ENGLISH, *translations()]}
    parser.add_argument(
        "--language",
        type=lambda typed: codes.get(typed.lower(), typed),
        choices=codes.values(),
        help="the language of your copy or a hand-out; it is remembered, and changing it keeps your work",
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


def read_options(argv: list[str] | None) -> argparse.Namespace:
    """The parser's own, with `folder`, which may be None, and `for_lab`."""
    parser = make_parser()
    args, rest = parser.parse_known_args(argv)
    if args.only and not args.progress:
        parser.error("--only goes with --progress")
    if args.hand_out and (len(args.hand_out) < 2 or args.hand_out[0].isdecimal()):
        parser.error(
            "--hand-out takes a new folder and then the chapters, as in: --hand-out week-2 3 4 project_1"
        )
    if args.progress or args.hand_out:
        if rest or args.fresh or (args.progress and args.language):
            parser.error("--progress takes no other option but --only, and --hand-out none but --language")
        return args
    folders, options = separate(rest)
    for names in args.fresh:  # in `--fresh 3 my-work` the last word is the folder; in `--fresh 3 4` it is not
        if len(names) > 1 and not names[-1].isdecimal() and os.path.isdir(names[-1]):
            folders.append(names.pop())
    if len(folders) > 1:
        parser.error(f"expected one folder, got {folders}. Put quotes around a name with spaces.")
    if args.copy_only and options:
        parser.error(f"--copy-only does not start JupyterLab, so it has no use for: {' '.join(options)}")
    args.folder, args.for_lab = folders[0] if folders else None, options
    args.fresh = [name for names in args.fresh for name in names]
    return args
