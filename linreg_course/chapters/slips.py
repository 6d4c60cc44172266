"""Sentences for slips that recur across chapters."""

SUMMED = "The result is n times too large. The formula takes a mean: look for a sum that is not divided by n."
SUMMED_GRADIENT = (
    "Your gradient is n times too large. The formula takes a mean: look for a sum that is not divided by n."
)
DOUBLED = (
    "Your gradient is twice too large. That is the gradient of the MSE; "
    "the cost is J = MSE / 2, and its ½ cancels the 2."
)
HALVED = "Your gradient is half the right size. The ½ in J has already cancelled the 2 from the square."
DIVIDED_TWICE = "The result is n times too small. Is it divided by n twice? `mean` already divides once."
FLIPPED = "The sign is flipped. The residual is prediction minus label, `e = y_pred - y`."
UPHILL = (
    "You are walking uphill. Subtract the gradient, and check that the residual is prediction minus label: "
    "either sign alone turns descent round."
)
NO_BIAS = "Your predictions leave out the bias: add `b`."
BIAS_IN_BRACKETS = "Check the brackets: you computed `w * (x + b)`, but only x is multiplied by w."
BROADCAST = (
    "Your result pairs every sample with every other. That happens when a column of shape (n, 1) meets a flat "
    "array, or with one loop inside another."
)
ONE_AFTER_THE_OTHER = (
    "You moved one parameter and then used its new value for the other's gradient. "
    "Compute both gradients from the old w and b first, and only then update."
)
SAMPLE_SPREAD = (
    "Your result is that of dividing by n − 1, as pandas' `.std()` and `ddof=1` do. "
    "This course divides by n, as `np.mean` and `np.std` do."
)
