"""The learner's own function, driving a picture."""

import sys

import numpy as np
import pytest
from scene_cases import on_stage, right_step, settings, x, y

from linreg_course import scenes
from linreg_course.checker import trial
from linreg_helpers.exercises import check


def uphill(x, y, w, b, learning_rate):
    return right_step(x, y, w, b, -learning_rate)


def summed(x, y, w, b, learning_rate):
    return right_step(x, y, w, b, learning_rate * len(x))


def forgets_b(x, y, w, b, learning_rate):
    return right_step(x, y, w, b, learning_rate)[0], b


def spoils_its_data(x, y, w, b, learning_rate):
    result = right_step(x, y, w, b, learning_rate)
    y -= 1
    print("noise")
    return np.array(result)


def endless(x, y, w, b, learning_rate):
    while True:
        try:
            print(w)
        except Exception:
            w += 1


def fails_later(x, y, w, b, learning_rate):
    return right_step(x, y, w, b, learning_rate) if w < 2 else 1 / 0


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    monkeypatch.setattr(trial, "MOST_SECONDS", 0.05)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (right_step, "lies exactly on the correct one"),
        (spoils_its_data, "lies exactly on the correct one"),
        (uphill, "At step 1, your step function walks uphill"),
        (summed, "correct direction, but 50 times as far"),
        (forgets_b, "yours goes to w = 1.0429, b = 0.0000, but should go to w = 1.0429, b = 0.1682"),
        (lambda x, y, w, b, rate: (w, b), "does not move at all"),
        (lambda x, y, w, b, rate: ..., "not written yet"),
        (lambda x, y, w, b, rate: None, "must return two single numbers"),
        (lambda x, y, w, b, rate: (w - x, b), "must return two single numbers"),
        (lambda x, y, w, b, rate: (np.nan, b), "must return two single numbers"),
        (lambda x, y, w, b, rate: (10**400, b), "must return two single numbers"),
        (lambda x, y, w, b, rate: (1e300, b), "At step 1"),
        (lambda x, y, w, b: (w, b), "stopped with TypeError"),
        (lambda x, y, w, b, rate: sys.exit(), "stopped with SystemExit"),
        (fails_later, "ZeroDivisionError"),
        (endless, "did not finish"),
        ((1.0, 2.0), "its name, with no brackets"),
    ],
)
def test_any_function_gets_a_picture_and_a_sentence(step, words, capsys):
    prices = y.copy()
    stage = on_stage(scene := scenes.your_step(x, prices, step))
    assert words in stage.frame.reading.sentence
    for values in settings(scene):
        stage.change(scene.start | values)
        assert "could not be drawn" not in stage.frame.reading.numbers and "nan" not in str(
            stage.view()["marks"]
        )
    assert np.array_equal(prices, y) and capsys.readouterr().out == ""


def test_a_wrong_sign_climbs_out_of_the_valley_in_view():
    scene = scenes.your_step(x, y, uphill)
    (right, mine, _), (_, path, *_) = scene.frame({}).marks
    assert np.all(np.diff(right.y) < 0) and np.all(np.diff(mine.y) > 0)
    assert np.all(scene.panels[1].x.share(path.x[:4]) > 0) and np.all(np.diff(path.x) < 0)


def test_the_check_above_the_picture_stops_an_endless_function_too():
    tracer = sys.gettrace()
    feedback = repr(check("step", endless))
    assert "did not finish" in feedback and "Your function printed" in feedback
    assert sys.gettrace() is tracer


def test_a_correct_step_is_not_praised_for_diverging():
    scene = scenes.your_step(x, y, right_step)
    assert "diverges" in scene.frame({"learning_rate": 0.08}).reading.sentence
