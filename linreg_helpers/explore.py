"""The course's live figures. Each returns an explorer: a picture to grab, sliders, and a sentence on what it shows."""

from linreg_course import scenes
from linreg_course.widget.explorer import live

arrow = live(scenes.arrow)
bands = live(scenes.bands)
batches = live(scenes.batches)
bias_and_variance = live(scenes.bias_and_variance)
closing_in = live(scenes.closing_in)
confounder = live(scenes.confounder)
degree_and_penalty = live(scenes.degree_and_penalty)
descent = live(scenes.descent)
diagnostics = live(scenes.diagnostics)
feature_scale = live(scenes.feature_scale)
fit_by_hand = live(scenes.fit_by_hand)
fresh_samples = live(scenes.fresh_samples)
intervals = live(scenes.intervals)
leverage = live(scenes.leverage)
lookalikes = live(scenes.lookalikes)
noise_features = live(scenes.noise_features)
normal_equation = live(scenes.normal_equation)
outlier = live(scenes.outlier)
plane = live(scenes.plane)
ridge_and_lasso = live(scenes.ridge_and_lasso)
s_curve = live(scenes.s_curve)
split = live(scenes.split)
squares = live(scenes.squares)
threshold = live(scenes.threshold)
training = live(scenes.training)
update_order = live(scenes.update_order)
your_step = live(scenes.your_step)

__all__ = scenes.__all__
