"""A model as JSON. Everything in it is found by name, so the order of its keys does not matter."""

import json
import os
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from linreg_course.saving import save_text
from linreg_course.tables.files import read_bytes
from linreg_helpers.errors import InputError
from linreg_helpers.inputs import Array
from linreg_helpers.model import Model

from .encoder import Encoder
from .extrapolation import UsualRows
from .ranges import PredictionInterval
from .study import Study
from .table_model import TableModel
from .terms import Range, dummy_name

KIND, FORMAT = "linreg-course model", 2  # not words
State = dict[str, Any]


def save_model(saved: TableModel, path: str | os.PathLike[str]) -> str:
    encoder, usual = saved.encoder, saved.usual
    state = {
        "kind": KIND,
        "format": FORMAT,
        "source": saved.source,
        "study": encoder.study.arguments(),
        "reading": saved.reading,
        "bias": saved.model.b,
        "weights": list(zip(encoder.names, saved.model.w.tolist(), strict=True)),
        "range": asdict(saved.interval),
        "checked": saved.checked,
        "low, middle and high": encoder.ranges,  # not words
        "shares of the categories": encoder.shares,  # not words
        "references": encoder.references,
        "usual rows": {  # not words
            "ranges": usual.ranges,
            "labels": usual.labels,
            "centre": usual.centre.tolist(),
            "metric": usual.inverse_covariance.tolist(),
            "limit": usual.limit,
        },
    }
    text = json.dumps(state, indent=2, ensure_ascii=False, default=pd.Timestamp.isoformat)
    return save_text(path, ".json", text, "utf-8")


def load_model(path: str | os.PathLike[str]) -> TableModel:
    """Read what `save` wrote. The file holds only numbers and names, so loading it runs no code."""
    if isinstance(path, str | os.PathLike) and not os.path.isfile(os.path.expanduser(path)):
        raise InputError(
            f"There is no file {os.fspath(path)!r}. Give the whole name that save printed, "
            'with its folder, such as "results/my_model.json".'
        )
    content, name = read_bytes(path), Path(path).name
    try:
        state = json.loads(content)
        if state["kind"] != KIND:
            raise ValueError("another kind of file")  # not words
        if state["format"] == 1:
            state = _from_format_1(state)
        if state["format"] == FORMAT:
            model = _from_state(state)
            model.predict(model.example_rows())  # so that damage shows now
            return model
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"'{name}' is not a model that this course saved, or it has been damaged.") from None
    raise InputError(
        f"'{name}' has format {state['format']!r}, from a later release. Update the course to open it."
    )


def _from_state(state: State) -> TableModel:
    study, usual = Study(**state["study"]), state["usual rows"]  # not words
    encoder = Encoder(
        study,
        _ranges(state["low, middle and high"], study),  # not words
        {name: state["shares of the categories"][name] for name in study.categories},  # not words
        {name: state["references"][name] for name in study.categories},
    )
    centre = np.array(usual["centre"], dtype=float)
    inverse_covariance = np.array(usual["metric"], dtype=float).reshape(len(centre), len(centre))
    return TableModel(
        encoder,
        Model(_weights_by_name(state["weights"], encoder.names), state["bias"]),
        PredictionInterval(**state["range"]),
        UsualRows(
            _ranges(usual["ranges"], study),
            Range(*usual["labels"]),
            centre,
            inverse_covariance,
            usual["limit"],
        ),
        state["source"],
        state["checked"],
        dict(state["reading"]),
    )


def _ranges(stored: State, study: Study) -> dict[str, Range]:
    numbers = {name: Range(*map(float, stored[name])) for name in study.numbers}
    return numbers | {name: Range(*map(pd.Timestamp, stored[name])) for name in study.dates}


def _weights_by_name(pairs: list[tuple[str, float]], names: list[str]) -> Array:
    if len(pairs) != len(names):
        raise ValueError("another number of weights")  # not words
    weights = defaultdict(list)  # a file's own column may be called log(x), beside the logarithm of x
    for name, weight in pairs:
        weights[name].append(weight)
    return np.array([weights[name].pop(0) for name in names], dtype=float)


def _from_format_1(state: State) -> State:
    """It has one set of ranges, shows each reference only in the weights' names, and read 5% in text as 5."""
    ranges, names = state["low, middle and high"], {name for name, _ in state["weights"]}  # not words
    references = {}
    for name, values in state["shares of the categories"].items():  # not words
        for reference in values:
            if all(dummy_name(name, value, reference) in names for value in values if value != reference):
                references[name] = reference
    labels = ranges[state["study"]["target"]]
    return state | {
        "format": 2,
        "study": state["study"] | {"penalty": state["penalty"]},
        "reading": {"missing": state["missing"], "percent_as_fraction": False},
        "references": references,
        "usual rows": state["usual rows"] | {"ranges": ranges, "labels": labels},  # not words
    }
