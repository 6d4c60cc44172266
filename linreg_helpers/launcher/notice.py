"""The note at the top of an updated chapter."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ..exercises.verdicts import checked_names
from .merge import LABEL, Work


def update_notice(work: Sequence[Work], moved: Mapping[str, Sequence[Work]], backup: str | None) -> str:
    """`work` is what the chapter holds now, and `moved` what went to each other chapter."""
    if not work and not moved:
        return ""
    lines = ["**This chapter has been updated to the course's new edition.**"]
    if counted := _counted(work):
        lines.append(f"Your work is in it: {counted}.")
    lines += [f"Now in [{name}]({name}): {_counted(pieces)}." for name, pieces in moved.items()]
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
    kinds = Counter("answer" if checked_names(cell.source) else "edited cell" for cell in edited)
    kinds["added cell"] = sum(
        not cell.get("id", "").startswith(LABEL) for piece in work for cell in piece.added
    )
    return ", ".join(f"{count} {kind}{'s' * (count > 1)}" for kind, count in sorted(kinds.items()) if count)
