"""Made-up data, where we know the truth that a fit is trying to find."""

import numpy as np

from linreg_helpers.inputs import Array, as_count, as_setting, seeded

TRUE_W, TRUE_B = 2.5, 5.0
WAVE_NOISE = 0.3


def toy_houses(n: int = 50, noise: float = 3.0, seed: int = 42) -> tuple[Array, Array]:
    """Evenly spaced areas x from 0 to 10, and prices y = 2.5x + 5 + noise."""
    x = np.linspace(0, 10, as_count(n, "n", 2, 10**7))
    return x, TRUE_W * x + TRUE_B + as_setting(noise, "noise", zero_allowed=True) * seeded(seed).randn(n)


def two_scales() -> tuple[Array, Array]:
    """500 rows of two features with spreads 10 and 0.5, and y = 3·x₁ − 2·x₂ + 5 + noise of spread 0.2."""
    random = seeded(42)
    X = random.randn(500, 2) * [10, 0.5]
    return X, X @ [3, -2] + 5 + 0.2 * random.randn(500)


def true_wave(x: Array) -> Array:
    """The curve behind `noisy_wave`."""
    return np.sin(np.pi * x)


def noisy_wave(n: int, seed: int) -> tuple[Array, Array]:
    """Random x between −1 and 1, and y = sin(πx) + noise of spread 0.3."""
    random = seeded(seed)
    x = np.sort(random.uniform(-1, 1, as_count(n, "n", 1, 10**7)))
    return x, true_wave(x) + WAVE_NOISE * random.randn(n)
