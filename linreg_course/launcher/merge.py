"""Carry a learner's work from their chapters into the new edition. Nothing here touches a file."""

import copy
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile

from nbformat import from_dict
from nbformat.v4 import new_markdown_cell, new_raw_cell

from linreg_course.checker.verdicts import KEY, checked_names

from .course import LANGUAGE_KEY, Cell, Notebook, cell_digest, digest, stamp_of
from .names import SETS_A_CHOICE, names_set

# The ids of cells that an update adds start with LABEL.
LABEL, NOTICE, HEADING, OWN = "update", "update-notice", "update-no-place", "own"
NEW_STARTER = "**This exercise has changed.** Your answer is above, and the cell as it now starts is next."
BOTH_CHANGED = "**Your version of the cell above is next.** The new edition changed that cell too."
NOT_RUN = (
    " Yours is now plain text, so that it cannot stop the chapter. To run it, choose *Code* in the toolbar."
)
OWN_CHOICE = (
    "**Your version of the cell above is next.** The new edition changed that cell too. "
    "Yours runs after it, so your choices are the ones that count."
)
NO_PLACE = (
    "## Your work on parts that are gone\n\nThe chapter no longer has the cells that these belonged with."
)
LANGUAGE_LINE = re.compile(r"(?m)^import linreg_course\.languages\.\w+\n")
SLIDE_SETTINGS = {"slideshow", "@deathbeds/jupyterlab-fonts"}  # from release 0.1.0


@dataclass
class Work:
    """What a learner did at one of the course's cells."""

    place: str | None  # that cell's id; None is the top of the chapter
    # Its digest when it was handed out: in English, so that a change of language is no change.
    original: str = ""
    edited: Cell = None
    added: list[Cell] = field(default_factory=list)  # their own cells, below it

    @property
    def cells(self) -> list[Cell]:
        return list(self.added) if self.edited is None else [self.edited, *self.added]


def exercise_in(cell: Cell) -> str | None:
    names = checked_names(cell.source)
    return names[-1] if names and "exercise" in cell.metadata.get("tags", ()) else None


def find_work(name: str, notebook: Notebook, course: Mapping[str, Notebook]) -> list[Work]:
    """The cells that differ from the ones handed out, each with its place in today's course."""
    cells_today = [cell for chapter in course.values() for cell in chapter.cells]
    today = {cell.id: cell_digest(cell) for cell in cells_today}
    exercises = {exercise_in(cell): cell.id for cell in cells_today if exercise_in(cell)}
    stamp = stamp_of(name, notebook, course[name])
    handed_out, english = stamp["cells"], stamp.get("english", {})
    unclaimed = course[name].metadata[KEY]["cells"] | handed_out
    present = {cell.get("id") for cell in notebook.cells}

    work = [Work(None)]
    for cell in notebook.cells:
        place, mine, exercise = cell.get("id"), cell_digest(cell), exercises.get(exercise_in(cell) or "")
        # A cell that was retyped, merged or saved by another editor has lost its id. Its check or its text tells.
        lost = [id_ for id_ in handed_out if id_ in unclaimed and id_ not in present]
        answered = [exercises[name] for name in checked_names(cell.source) if exercises.get(name) in lost]
        if answered and place not in exercises.values():
            place = answered[-1]
        elif place not in unclaimed:
            place = next((id_ for id_ in lost if handed_out[id_] == mine), None)
        original = unclaimed.pop(place, None)
        if place in (None, NOTICE):
            if mine != original:
                work[-1].added.append(cell)
        else:
            place = place if place in today else exercise or place
            edited = None if mine in (original, today.get(place)) else cell
            work.append(Work(place, english.get(place, original), edited))

    deleted = handed_out.keys() & unclaimed.keys()
    kept = {piece.place for piece in work}
    placed = []
    for piece in work:
        gap = _deleted_below(piece.place, course[name], deleted, kept)
        replaced = [cell.id for cell in gap if _replaces_a_name(piece.added, [cell])]
        if replaced:
            # The deleted cell is about to return, and must not run after the one that replaced it.
            placed += [Work(piece.place, piece.original, piece.edited), Work(replaced[-1], added=piece.added)]
        else:
            placed.append(piece)
    return [piece for piece in placed if piece.cells]


def _deleted_below(
    place: str | None, chapter: Notebook, deleted: set[str], kept: set[str | None]
) -> list[Cell]:
    """The code cells that the learner deleted, between this place and the next one that they kept."""
    ids = [None, *(cell.id for cell in chapter.cells)]
    if place not in ids:
        return []
    below = [cell for cell in chapter.cells[ids.index(place) :] if cell.cell_type == "code"]
    return [cell for cell in takewhile(lambda cell: cell.id not in kept, below) if cell.id in deleted]


def merge(new: Notebook, old: Notebook | None, work: Iterable[Work]) -> Notebook:
    """The new edition with the work in it. Work whose place it lacks goes at the end."""
    at: dict[str | None, list[Work]] = defaultdict(list)
    for piece in copy.deepcopy(list(work)):
        at[piece.place].append(piece)
    merged, before = copy.deepcopy(new), {cell.get("id"): cell for cell in old.cells} if old else {}
    taken, english = {NOTICE, *merged.metadata[KEY]["cells"]}, merged.metadata[KEY].get("english", {})

    def own(cells: Iterable[Cell]) -> list[Cell]:
        return [_with_free_id(cell, taken) for cell in cells]

    cells = own(cell for piece in at.pop(None, []) for cell in piece.added)
    lesson_edited = _replaces_a_name(cells, new.cells)
    for cell in merged.cells:
        if lesson_edited and cell.cell_type == "code":
            _keep_own_outputs(cell, before.get(cell.id))
        pieces = at.pop(cell.id, [])
        edits, starter = [piece for piece in pieces if piece.edited is not None], []
        both_changed = edits and edits[0].original != english.get(cell.id, cell_digest(cell))
        if edits and (exercise_in(cell) or not both_changed):
            starter = _labelled(NEW_STARTER, new_raw_cell(cell.source, id=LABEL)) if both_changed else []
            lesson_edited |= cell.cell_type == "code" and not checked_names(cell.source)
            cell = _in_place_of(cell, edits.pop(0).edited)
        below = starter + [aside for piece in edits for aside in _set_aside(piece.edited, cell)]
        below += [added for piece in pieces for added in piece.added]
        lesson_edited = lesson_edited or _replaces_a_name(below, new.cells)
        cells += [cell, *own(below)]

    unplaced = [cell for pieces in at.values() for piece in pieces for cell in piece.cells]
    if unplaced:
        if not any(cell.get("id") == HEADING for cell in cells + unplaced):
            unplaced.insert(0, new_markdown_cell(NO_PLACE, id=HEADING))
        cells += own(unplaced)
    merged.cells = cells
    if old:
        their_own = old.metadata.keys() - {KEY, LANGUAGE_KEY, *SLIDE_SETTINGS}
        merged.metadata |= {key: old.metadata[key] for key in their_own}
    return merged


def put_notice(notebook: Notebook, notice: str) -> None:
    cell = new_markdown_cell(notice, id=NOTICE)
    notebook.cells.insert(0, cell)
    notebook.metadata[KEY]["cells"][NOTICE] = cell_digest(cell)


def _replaces_a_name(own: list[Cell], lessons: list[Cell]) -> bool:
    return bool(own) and not names_set(own).isdisjoint(names_set(lessons))


def _keep_own_outputs(cell: Cell, theirs: Cell) -> None:
    """Below an edited lesson, such as the choice of a file, the course's stored outputs may be untrue."""
    same = theirs is not None and cell_digest(theirs) == cell_digest(cell)
    cell.outputs = theirs.get("outputs", []) if same else []
    cell.execution_count = theirs.get("execution_count") if same else None


def _in_place_of(cell: Cell, edited: Cell) -> Cell:
    metadata = {key: value for key, value in edited.metadata.items() if key not in SLIDE_SETTINGS}
    source = edited.source
    if LANGUAGE_LINE.findall(source) != LANGUAGE_LINE.findall(cell.source):
        source = "".join(LANGUAGE_LINE.findall(cell.source)) + LANGUAGE_LINE.sub("", source)
    return from_dict(edited | {"id": cell.id, "source": source, "metadata": metadata | cell.metadata})


def _set_aside(edited: Cell, lesson: Cell) -> list[Cell]:
    """Their old code would run after the new, and could replace a function that later cells need."""
    if edited.cell_type != "code":
        return _labelled(BOTH_CHANGED, edited)
    if SETS_A_CHOICE.search(lesson.source):
        return _labelled(OWN_CHOICE, edited)
    return _labelled(BOTH_CHANGED + NOT_RUN, new_raw_cell(edited.source, id=OWN))


def _labelled(label: str, cell: Cell) -> list[Cell]:
    return [new_markdown_cell(label, id=LABEL), cell]


def _with_free_id(cell: Cell, taken: set[str]) -> Cell:
    """A new id is not random, so that an update gives the same file however often it was interrupted."""
    cell.setdefault("id", OWN)
    while cell.id in taken:
        cell.id = f"{cell.id[:6]}-{digest(f'{cell.id}{cell_digest(cell)}'.encode())[:8]}"
    taken.add(cell.id)
    return cell
