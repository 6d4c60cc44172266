"""The note at the top of an updated chapter."""

from collections.abc import Mapping, Sequence

from linreg_course.checker.verdicts import KEY, checked_names

from .course import Cell, Notebook, cell_digest
from .merge import LABEL, Work
from .names import names_set, names_used


def lost_names(merged: Notebook, cells_before: Sequence[Cell]) -> set[str]:
    """What the learner's own code uses, and some cell set before the update, but none sets now."""
    own = [cell for cell in merged.cells if merged.metadata[KEY]["cells"].get(cell.id) != cell_digest(cell)]
    if not own:
        return set()
    return (names_used(own) & names_set(cells_before)) - names_set(merged.cells)


def update_notice(
    work: Sequence[Work], moved: Mapping[str, Sequence[Work]], lost: set[str], backup: str | None
) -> str:
    """`work` is what the chapter holds now, and `moved` what went to each other chapter."""
    if not work and not moved:
        return ""
    lines = ["**This chapter has been updated to the course's new edition.**"]
    counted = _counted(work)
    if counted:
        lines.append(f"Your work is in it. {counted}")
    for name, pieces in moved.items():
        lines.append(f"Work of yours has moved to [{name}]({name}). {_counted(pieces)}")
    if lost:
        names = ", ".join(f"`{name}`" for name in sorted(lost))
        lines.append(
            f"**Your own code uses {names}, which this chapter no longer defines.** "
            "Change that code, or copy what it needs from your old file in `backups/`."
        )
    if backup:
        lines.append(f"The file as you left it is [{backup}]({backup}).")
    return "> " + " ".join([*lines, "Choose *Run → Run All Cells* to go on. You may delete this note."])


def damage_notice(backup: str) -> str:
    return (
        "> **Your file of this chapter could not be read, so this is a new copy.** "
        f"The damaged file is kept, unchanged, as `{backup}`. To look for your answers in it, right-click it in "
        "the file list, and choose *Open With → Editor*. You may delete this note."
    )


def _counted(work: Sequence[Work]) -> str:
    edited = [piece.edited for piece in work if piece.edited is not None]
    answers = len([cell for cell in edited if checked_names(cell.source)])
    other_edits = len(edited) - answers
    added = len([cell for piece in work for cell in piece.added if not cell.get("id", "").startswith(LABEL)])
    counts = []
    if answers:
        counts.append(f"Answers: {answers}.")
    if other_edits:
        counts.append(f"Edited cells: {other_edits}.")
    if added:
        counts.append(f"Added cells: {added}.")
    return " ".join(counts)
