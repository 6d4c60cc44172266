"""Each sentence under a picture, against a calculation that shares no code with it."""

import itertools
import re
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from scene_cases import HOUSES, X2, Z2, positions, right_step, x, y, y2
from scipy.special import expit
from sklearn.linear_model import LinearRegression, LogisticRegression, QuantileRegressor, Ridge
from sklearn.metrics import confusion_matrix, log_loss

from linreg_course import scenes
from linreg_course.chapters.ch01_model_and_data.explorers import least_absolute_line
from linreg_course.chapters.ch09_judging_a_fit.explorers import shapes_in
from linreg_helpers import datasets

every_data_set = pytest.mark.parametrize(("x", "y"), HOUSES.values(), ids=HOUSES)


def words(scene, **values):
    reading = scene.frame(values).reading
    return f"{reading.numbers} | {reading.sentence}"


def figures(text):
    return [float(found.replace(",", "")) for found in re.findall(r"-?\d[\d,]*(?:\.\d+)?(?:e[-+]\d+)?", text)]


def about(value, scale=0):
    return pytest.approx(value, rel=0.051, abs=1e-6 * scale)


def loop(x, y, rate, steps, start=(0, 0), step=right_step):
    history = [start]
    with np.errstate(all="ignore"):
        for _ in range(steps):
            history.append(step(x, y, *history[-1], rate))
    return np.array(history, dtype=float)


def mse(x, y, theta):
    return np.mean((theta[0] * x + theta[1] - y) ** 2)


@every_data_set
def test_the_lowest_mae_line(x, y):
    z = (x - x.mean()) / x.std()
    theirs = QuantileRegressor(alpha=0).fit(z[:, None], y / y.std()).predict(z[:, None]) * y.std()
    w, b = least_absolute_line(x, y)
    assert np.abs(w * x + b - y).mean() == pytest.approx(np.abs(theirs - y).mean(), abs=1e-6 * y.std())


@every_data_set
def test_fit_by_hand(x, y):
    scene = scenes.fit_by_hand(x, y)
    w, b = (
        slider.nearest(value)
        for slider, value in zip(scene.controls.values(), np.polyfit(x, y, 1), strict=True)
    )
    assert "Excellent" not in words(scene)
    for shift, verdict in [(y.std(), "too high"), (-y.std(), "too low")]:
        text = words(scene, w=w, b=b + shift)
        assert text.endswith(f"the line is {verdict}.")
        assert figures(text)[-1] == about(np.abs(w * x + b + shift - y).mean())
    tilt = y.std() / x.std()
    assert "too low for small houses, and too high for large" in words(
        scene, w=w + tilt, b=b - tilt * x.mean()
    )
    slope = scene.controls["w"].nearest(least_absolute_line(x, y)[0])
    assert "Excellent" in words(scene, w=slope, b=scene.controls["b"].nearest(np.median(y - slope * x)))


@every_data_set
def test_squares(x, y):
    scene, best = scenes.squares(x, y), np.polyfit(x, y, 1)
    assert "At the bottom" in words(scene, w=best[0], b=best[1])
    across = np.linalg.eigh([[np.mean(x * x), x.mean()], [x.mean(), 1]])[1][:, 1]
    for w in positions(scene.controls["w"]):
        for b in positions(scene.controls["b"]):
            text, here = words(scene, w=w, b=b), np.array([w, b])
            assert figures(text)[0] == about(mse(x, y, here), y.var())
            floor = mse(x, y, here - across * (across @ (here - best)))
            if "bottom" not in text:
                assert ("valley floor" in text) == (floor > 0.9 * mse(x, y, here))
            if "valley floor" in text and np.all(np.abs(here - best) > 1e-9):
                assert ("raise w" in text, "raise b" in text) == tuple(best > here)


@pytest.mark.parametrize(
    ("rate", "steps", "verdict"),
    [
        (0.01, 0, "At the start"),
        (0.0005, 100, "Too slow"),
        (0.01, 2, "About right: it is dropping"),
        (0.01, 100, "About right: it is down the wall, and now crawling"),
        (0.01, 2000, "Arrived"),
        (0.055, 20, "Zig-zag"),
        (0.07, 20, "Diverging: 0.07 is above this data's limit of 0.0581"),
    ],
)
def test_the_kinds_of_run(rate, steps, verdict):
    w, b = loop(x, y, rate, steps)[-1]
    text = words(scenes.descent(x, y), learning_rate=rate, steps=steps)
    assert f"| {verdict}" in text and f"w = {w:,.4f}, b = {b:,.4f}" in text


@every_data_set
def test_descent_from_any_start(x, y):
    scene, best, random = scenes.descent(x, y), np.polyfit(x, y, 1), np.random.RandomState(0)
    valley = scene.panels[2]
    for rate in positions(scene.controls["learning_rate"]):
        start = random.uniform(*valley.x.limits), random.uniform(*valley.y.limits)
        path = loop(x, y, rate, 2000, start)
        distance = np.hypot(*(path - best).T)
        for steps in (3, 50, 2000):
            text = words(scene, learning_rate=rate, steps=steps, start=start)
            assert ("Diverging" in text) == (not distance[-1] < distance[0] * (1 + 1e-9))
            if "Diverging" in text:
                continue
            assert figures(text)[1:3] == about(path[steps], np.abs(start).max())
            assert ("Arrived" in text or "Nearly" in text) == (distance[steps] <= 0.01 * distance[0])
            if (promised := int(figures(text)[-1])) <= 2000:
                assert distance[promised] <= 0.01 * distance[0]
            if "Zig-zag" in text:
                assert (path[1] - path[0]) @ (path[2] - path[1]) < 0


@every_data_set
def test_update_order(x, y):
    def w_first(x, y, w, b, rate):
        w = right_step(x, y, w, b, rate)[0]
        return w, right_step(x, y, w, b, rate)[1]

    scene = scenes.update_order(x, y)
    for rate in scene.controls["learning_rate"].choices:
        text = words(scene, learning_rate=rate, steps=5)
        runs = loop(x, y, rate, 4000), loop(x, y, rate, 4000, step=w_first)
        expected = [value for run in runs for value in (run[5, 1], mse(x, y, run[5]))]
        assert figures(text)[:4] == about(expected, y.var())
        with np.errstate(all="ignore"):
            diverged = [
                not mse(x, y, run[-1]) < 1.001 * mse(x, y, run[2000]) + 1e-20 * y.var() for run in runs
            ]
        assert diverged == ["diverge" in text, "both diverge" in text]


def test_w_first_converges_where_descent_explodes():
    scene = scenes.update_order(x, y)
    assert "w first: b = 0.1161" in words(scene, learning_rate=0.01, steps=1)
    assert "diverges while w-first converges" in words(scene, learning_rate=0.06, steps=200)


@pytest.mark.parametrize("seed", range(10))
def test_the_two_sums(seed):
    x, y = np.random.RandomState(seed).randint(-9, 9, (2, 5))
    dx, dy = ([Fraction(int(v)) - Fraction(int(values.sum()), 5) for v in values] for values in (x, y))
    top, bottom = np.dot(dx, dy), np.dot(dx, dx)
    text = words(scenes.normal_equation(x, y))
    assert figures(text)[:4] == about([float(top), float(bottom), *np.polyfit(x, y, 1)], 1)
    assert figures(text)[4] - figures(text)[5] == pytest.approx(top, abs=0.011)
    assert ("rises" in text, "falls" in text) == (top > 0, top < 0)


def test_the_truth_is_claimed_only_for_toy_houses():
    assert all("truth" in words(scenes.closing_in(*datasets.toy_houses(n, seed=n))) for n in range(3, 60))
    assert "truth" not in words(scenes.closing_in(x, 10 * y))
    w, b = loop(x, y, 0.01, 500)[-1]
    assert figures(words(scenes.closing_in(x, y)))[1:] == about([w, b, np.hypot(w - 2.326, b - 5.1933), 0.26])


@every_data_set
def test_feature_scale(x, y):
    scene = scenes.feature_scale(x, y)
    for divisor in scene.controls["divisor"].choices:
        for centred in (False, True):
            z, text = (x - centred * x.mean()) / divisor, words(scene, divisor=divisor, centred=centred)
            flat, steep = np.linalg.eigvalsh([[np.mean(z * z), z.mean()], [z.mean(), 1]])
            assert figures(text)[0] == about(steep / flat)
            assert ("round bowl" in text) == (steep < 1.01 * flat)
            assert ("is slanted" in text) == (abs(z.mean()) > 1e-9)


def last_epoch(Z, y, size, decay):
    """J above its lowest, at each step of the last epoch, from a loop of its own."""
    X, theta, random = np.column_stack([Z, np.ones(len(y))]), np.zeros(3), np.random.RandomState(0)
    lowest = np.linalg.lstsq(X, y)[1][0]
    for epoch in range(6):
        order, left = random.permutation(len(y)), []
        for rows in np.split(order, range(size, len(y), size)):
            theta = theta - 0.1 / (1 + decay * epoch) * X[rows].T @ (X[rows] @ theta - y[rows]) / len(rows)
            left.append((np.sum((X @ theta - y) ** 2) - lowest) / (2 * len(y)))
    return np.array(left)


@pytest.mark.parametrize(("rows", "scale"), [(slice(400), 1), (slice(100, 250), 1000)])
def test_batches(rows, scale):
    Z, y = Z2[rows], scale * y2[rows]
    scene = scenes.batches(Z, y)
    assert scene.controls["batch_size"].choices[0] == 1
    for size in scene.controls["batch_size"].choices:
        fixed = last_epoch(Z, y, size, 0)
        if "jitters" in words(scene, batch_size=size):
            assert np.any(np.diff(fixed) > 0)
        for decay in (0.25, 5):
            text, left = words(scene, batch_size=size, decay=decay), last_epoch(Z, y, size, decay)
            assert figures(text)[:2] == about([len(left), left.mean()])
            gain = fixed.mean() / left.mean()
            assert ("helps" in text, "hurts" in text) == (gain > 1.2, gain < 1 / 1.2)
            if "times" in text:
                assert figures(text)[2] == about(max(gain, 1 / gain))


def test_batches_on_raw_features_says_that_it_diverges():
    scene = scenes.batches(X2, y2)
    limit = 2 / np.linalg.eigvalsh(np.c_[X2, np.ones(500)].T @ np.c_[X2, np.ones(500)] / 500)[-1]
    for size in scene.controls["batch_size"].choices:
        assert f"Diverging: the rate 0.1 is above this data's limit of {limit:.3g}" in words(
            scene, batch_size=size
        )
    assert "The shrinking rate saves it" in words(scene, batch_size=500, decay=5)
    assert np.all(np.diff([*last_epoch(X2, y2, 500, 5), np.mean(y2**2) / 2]) > 0)


@pytest.mark.parametrize("scale", [1, 100])
@pytest.mark.parametrize("seed", range(12))
def test_degree_and_penalty_against_the_true_wave(seed, scale):
    (x, y), (x_valid, y_valid) = datasets.noisy_wave(15, seed), datasets.noisy_wave(200, 100)
    scene = scenes.degree_and_penalty(x, scale * y, (x_valid, scale * y_valid))
    assert all("Underfitting" in words(scene, degree=1, penalty=penalty) for penalty in (0, 0.1))
    for degree, penalty in [(2, 0), (3, 0), (5, 1e-4), (8, 1e-6), (12, 0.003), (12, 0.1), (12, 10)]:
        powers, new = (v[:, None] ** np.arange(1, degree + 1) for v in (x, x_valid))
        Z, Z_new = ((P - powers.mean(axis=0)) / powers.std(axis=0) for P in (powers, new))
        wave = np.sin(np.pi * x_valid)
        guess = Ridge(15 * penalty, solver="svd").fit(Z, y).predict(Z_new)
        without_noise = Ridge(200 * penalty, solver="svd").fit(Z_new, wave).predict(Z_new)
        error, bias = np.mean((guess - wave) ** 2), np.mean((without_noise - wave) ** 2)

        text = words(scene, degree=degree, penalty=penalty)
        assert figures(text)[1] == about(scale**2 * np.mean((guess - y_valid) ** 2))
        assert figures(text)[2] == pytest.approx(scale**2 * np.mean((y_valid - wave) ** 2), rel=0.15)
        assert error < 0.13 if "good balance" in text else error > 0.07
        assert bias > 0.03 if "Underfitting" in text else bias < 0.1


@pytest.mark.parametrize(
    ("fault", "name"),
    [("none", ""), ("up", "An arch"), ("down", "A U"), ("fan", "A funnel"), ("stray", "A lone point")],
)
def test_residual_shapes_are_found_on_most_seeds_and_at_any_scale(fault, name):
    x, right = np.linspace(0, 10, 60), 0
    for seed in range(100):
        noise = np.random.RandomState(seed).randn(60)
        y = (
            2.5 * x
            + {
                "none": noise,
                "up": noise + 0.1 * (x - 5) ** 2,
                "down": noise - 0.1 * (x - 5) ** 2,
                "fan": noise * (0.3 + 0.3 * x),
                "stray": noise + 8 * (np.arange(60) == 10 + seed % 40),
            }[fault]
        )
        y_pred = np.polyval(np.polyfit(x, y, 1), x)
        seen = shapes_in(y_pred, y_pred - y)
        assert seen == shapes_in(1e6 * y_pred, 1e6 * (y_pred - y))
        right += any(sign.startswith(name) for sign in seen) if name else not seen
    assert right >= (90 if name else 80)


def test_a_visible_arch_is_called_one():
    scene = scenes.diagnostics()
    assert "No clear shape" in words(scene) and "An arch" in words(scene, curve=0.25)


@pytest.mark.parametrize("point", [(5, 25), (5, 10), (12, 3), (40, 32), (40, 47), (-2, 50)])
def test_leverage_is_how_far_the_line_follows_a_point(point):
    scene = scenes.leverage()
    others = scene.panels[0].marks[0]
    X = np.append(others.x, point[0])[:, None]
    fit, raised = (LinearRegression().fit(X, np.append(others.y, point[1] + up)) for up in (0, 1))
    without = LinearRegression().fit(X[:-1], others.y)
    gap, miss = (abs(model.predict(X)[-1] - point[1]) for model in (without, fit))
    said = figures(words(scene, point=point))
    assert said[:3] == pytest.approx(
        [(raised.predict(X) - fit.predict(X))[-1], *fit.coef_, *without.coef_], abs=0.006
    )
    assert said[-2:] == pytest.approx([gap, miss], abs=0.051)
    assert said[3] == pytest.approx(100 * (1 - miss / gap), abs=0.51)


def test_lookalikes_against_the_formula_for_a_weights_spread():
    scene = scenes.lookalikes()
    for r in scene.controls["correlation"].choices:
        text = words(scene, correlation=r)
        assert figures(text)[0] == pytest.approx(1 / np.sqrt(37 * (1 - r**2)), rel=0.3)
        assert ("sum of the two" in text) == (r > 0.8) or r in (0.7, 0.8)


def test_fresh_samples_against_the_standard_error():
    scene = scenes.fresh_samples()
    for n in scene.controls["n"].choices:
        expected = 6 / np.sqrt(n * np.linspace(0, 10, n).var())
        assert figures(words(scene, n=n, noise=6))[0] == pytest.approx(expected, rel=0.3)


def test_the_lassos_zeros_meet_the_optimality_condition():
    scene, counts = scenes.ridge_and_lasso(), set()
    for penalty in np.geomspace(0.01, 5, 30):
        *_, contour, dot = scene.frame({"penalty": penalty}).marks[1]
        counts.add(zeros := int(dot.x == 0) + int(dot.y == 0))
        assert ["Both penalties", "w₂ is exactly zero", "dropped both"][zeros] in words(
            scene, penalty=penalty
        )
        # No place of the same cost J pays a smaller penalty.
        assert np.min(np.abs(contour.x) + np.abs(contour.y)) >= abs(dot.x) + abs(dot.y) - 1e-9
    assert counts == {0, 1, 2}


def test_luck_never_reaches_fresh_rows():
    scene = scenes.noise_features()
    claimed, true = np.transpose(
        [figures(words(scene, count=c))[:2] for c in scene.controls["count"].choices]
    )
    assert np.all(np.diff(claimed) > 0) and claimed[0] < 0 < claimed[-1] and np.all(true < 0)


@every_data_set
def test_split_and_training(x, y):
    train = round(0.6 * len(x))
    w, b = np.polyfit(x[:train], y[:train], 1)
    expected = [train, len(x) - train, np.abs(w * x + b - y)[train:].mean(), len(x) - train, len(x) - train]
    assert figures(words(scenes.split(x, y), share=0.6)) == about(expected, y.std())

    scene = scenes.training(x[::2], y[::2], x[1::2], y[1::2])
    theta = loop(x[::2], y[::2], scene.start["learning_rate"], 200)[-1]
    assert figures(words(scene))[:2] == about(
        [mse(x[::2], y[::2], theta), mse(x[1::2], y[1::2], theta)], y.var()
    )


def test_the_arrow_names_exactly_the_eigenvectors():
    scene, found = scenes.arrow(), {}
    for angle in range(0, 360, 5):
        if match := re.search(r"points (\w+) .* is (\d)", scene.frame({"angle": angle}).reading.sentence):
            found[angle] = match.groups()
    assert found == {45: ("across", "3"), 135: ("along", "1"), 225: ("across", "3"), 315: ("along", "1")}


@pytest.mark.parametrize("n", [15, 30, 100])
def test_bias_and_variance_agree_with_a_simulation_on_the_chapters_own_points(n):
    scene, random = scenes.bias_and_variance(), np.random.RandomState(0)
    x, fine = datasets.noisy_wave(n, seed=4)[0], np.linspace(-1, 1, 81)
    labels = np.sin(np.pi * x)[:, None] + 0.3 * random.randn(n, 20_000)
    new_labels = np.sin(np.pi * fine)[:, None] + 0.3 * random.randn(81, 20_000)
    totals, named_best = {}, set()
    for degree in range(1, 13):
        reading = scene.frame({"degree": degree, "n": n}).reading
        fits = np.vander(fine, degree + 1) @ np.polyfit(x, labels, degree)
        parts = {
            "bias": np.mean((fits.mean(axis=1) - np.sin(np.pi * fine)) ** 2),
            "variance": fits.var(axis=1).mean(),
            "noise": 0.09,
        }
        totals[degree] = np.mean((fits - new_labels) ** 2)
        said = [float(value) for value in re.findall(r"\d+\.\d+", reading.numbers)]
        assert said == pytest.approx([*parts.values(), totals[degree]], abs=0.002 + 0.03 * totals[degree])
        assert parts[re.search(r"largest part is the (\w+)", reading.sentence)[1]] > 0.97 * max(
            parts.values()
        )
        named_best.add(int(re.search(r"degree (\d+) has", reading.sentence)[1]))
    assert named_best == {min(totals, key=totals.get)}


def test_no_move_of_the_plane_beats_its_best_fit():
    scene = scenes.plane()

    def error(values):
        return float(scene.frame(values).reading.numbers.split()[-1])

    assert scene.frame({}).buttons == {"Best fit": scene.start}
    for name, value in scene.start.items():
        assert min(error({name: value + by}) for by in (-0.5, 0.5)) > error({})
        assert "least-squares" not in scene.frame({name: value + 0.1}).reading.sentence


@pytest.mark.parametrize(("n", "noise", "at"), [(5, 6, 0), (50, 3, 7), (800, 0.5, 16)])
def test_the_bands_are_statsmodels(n, noise, at):
    x, y = datasets.toy_houses(n, noise)
    theirs = (
        sm.OLS(y, sm.add_constant(x)).fit().get_prediction([1, at]).summary_frame().drop(columns="mean_se")
    )
    numbers = scenes.bands().frame({"n": n, "noise": noise, "at": at}).reading.numbers
    assert [float(v) for v in re.findall(r"-?\d+\.\d+", numbers)] == pytest.approx(
        list(theirs.iloc[0]), abs=0.006
    )


@pytest.mark.parametrize(("level", "n"), [(50, 800), (95, 10), (99, 20)])
def test_intervals_catch_the_truth_as_often_as_they_promise(level, n):
    scene = scenes.intervals()
    frames = [scene.frame({"confidence": level, "n": n, "seed": seed}) for seed in range(60)]
    assert np.mean([int(frame.reading.numbers.split()[0]) for frame in frames]) == pytest.approx(
        level, abs=1.5
    )


@pytest.mark.parametrize("link", [-2, -0.5, 0, 1.25])
def test_the_confounders_error_is_the_omitted_variable_formula(link):
    scene, bias = scenes.confounder(), 10 * link / (link**2 + 1)
    spreads = {}
    for controlled, randomised in itertools.product([False, True], repeat=2):
        reading = scene.frame({"link": link, "controlled": controlled, "randomised": randomised}).reading
        mean, spreads[controlled, randomised] = map(float, re.findall(r"[-+]?\d+\.\d+", reading.numbers))
        expected = 0 if controlled or randomised else bias
        assert mean == pytest.approx(2 + expected, abs=0.3)
        assert ("look worse" in reading.sentence, "look better" in reading.sentence) == (
            expected < 0,
            expected > 0,
        )
    assert spreads[True, True] < spreads[False, True] / 2


def test_the_penguins_curve_and_its_mistakes_are_scikit_learns():
    birds = datasets.penguins().query("species != 'Gentoo'")
    x, y = birds[["bill_length_mm"]].to_numpy(), birds["species"] == "Chinstrap"
    p = LogisticRegression(C=np.inf, tol=1e-10).fit(x, y).predict_proba(x)[:, 1]
    said = re.findall(r"\d+\.\d{3}", words(scenes.s_curve(), middle=47, w=0.5))
    assert said == [f"{log_loss(y, chances):.3f}" for chances in (expit(0.5 * (x - 47)), p)]
    scene = scenes.threshold()
    for threshold in np.linspace(0.02, 0.98, 49):
        (_, alarms), (misses, _) = confusion_matrix(y, p >= threshold)
        assert f"Misses: {misses}. False alarms: {alarms}." in words(scene, threshold=threshold)
