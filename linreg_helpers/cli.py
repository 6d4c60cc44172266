"""The linreg-course command: copy the course into a folder of the learner's, and open JupyterLab there."""

import argparse
import os
import sys
from importlib.metadata import version
from pathlib import Path

from . import course_copy
from .launcher.server import SETTINGS

FIRST_NOTEBOOK = "00_start_here.ipynb"


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="linreg-course",
        usage="%(prog)s [DIR] [--copy-only] [--fresh CHAPTER] [JupyterLab options]",
        description="Copy the linear regression course into DIR (default: my-course) and open it in "
        "JupyterLab. Missing files are added; yours are never changed.",
        epilog="Any other option goes to JupyterLab, for example --no-browser or --port 8890.",
        allow_abbrev=False,
    )
    parser.add_argument("--copy-only", action="store_true", help="copy the course, but do not open it")
    parser.add_argument(
        "--fresh",
        action="append",
        default=[],
        metavar="CHAPTER",
        help="put a new copy of a chapter (3) or a page (formulas) beside yours; may be repeated",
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


def describe(report: course_copy.Report, folder: Path) -> str:
    lines = [f"Your copy of the course is in {folder}"]
    for heading, names in [
        ("Added:", report.added),
        ("A fresh copy is beside yours:", report.fresh),
        ("These have a newer edition:", report.newer),
        ("These differ from the course's, and there is no record of their edition:", report.unknown),
    ]:
        if names:
            lines += [heading, *(f"  {name}" for name in names)]
    if behind := report.newer + report.unknown:
        example = Path(behind[0]).stem
        lines.append(
            f"Yours are untouched. For a new copy beside one, run this again with: --fresh {example}"
        )
    return "\n".join(lines)


def lab_arguments(folder: Path, options: list[str]) -> list[str]:
    settings = {
        "ServerApp.root_dir": str(folder),
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.allow_root": "True",
        "LabApp.default_url": f"/lab/tree/{FIRST_NOTEBOOK}",
    }
    # JupyterLab refuses a setting that is given twice, so the learner's replaces ours.
    given = {option.split("=")[0].lstrip("-").split(".")[-1].replace("-", "_") for option in options}
    return [f"--{key}={value}" for key, value in settings.items() if key.split(".")[1] not in given] + options


def open_lab(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    # Defaults for this run alone; docs/install.md lists them.
    paths = [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    LabApp.launch_instance(lab_arguments(folder, options))  # type: ignore[no-untyped-call]


def main(argv: list[str] | None = None) -> None:
    parser = make_parser()
    args, rest = parser.parse_known_args(argv)
    folders, options = separate(rest)
    if len(folders) > 1:
        parser.error(f"expected one folder, got {folders}. Put quotes around a name with spaces.")
    if args.copy_only and options:
        parser.error(f"--copy-only does not start JupyterLab, so it has no use for: {' '.join(options)}")
    folder = Path(folders[0] if folders else "my-course").expanduser().absolute()
    try:
        report = course_copy.update(folder, args.fresh)
    except ValueError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Could not copy the course into {folder}: {error}")
    print(describe(report, folder), flush=True)
    if not args.copy_only:
        open_lab(folder, options)


if __name__ == "__main__":
    main()
