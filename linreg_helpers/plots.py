"""The course's still figures. Each returns a picture that shows itself in a notebook."""

from linreg_course.chapters.ch01_model_and_data.figures import (
    houses,
    learning_loop,
    memoriser,
    residual_gaps,
    slope_and_intercept,
)
from linreg_course.chapters.ch02_cost_surface.figures import cost_landscape, cost_slices, loss_shapes
from linreg_course.chapters.ch03_gradient_descent.figures import four_rates, parameter_history, slopes
from linreg_course.chapters.ch04_normal_equation.figures import correlations, toward_the_mean
from linreg_course.chapters.ch05_pipeline.figures import ames_line, training_report
from linreg_course.chapters.ch06_many_features.figures import (
    bedrooms,
    broadcasting,
    row_times_vector,
    two_slopes,
)
from linreg_course.chapters.ch07_scaling_and_step_size.figures import eigen_directions, step_factors
from linreg_course.chapters.ch08_regularization.figures import (
    error_by_degree,
    learning_curves,
    polynomial_fits,
    shrinkage,
    validation_curves,
    weight_paths,
)
from linreg_course.chapters.ch09_judging_a_fit.figures import (
    anscombe,
    car_curves,
    mystery_residuals,
    penguins,
    residuals,
    resistant_line,
)
from linreg_course.chapters.ch10_honest_splits.figures import co2_splits, folds
from linreg_course.chapters.ch11_pytorch.figures import loss_curves, network
from linreg_course.chapters.ch12_your_own_data.figures import (
    overview,
    residuals_by_feature,
    residuals_by_prediction,
)
from linreg_course.chapters.ch12_your_own_data.sealed import Sealed
from linreg_course.chapters.ch15_inside_the_solver.figures import (
    lasso_paths,
    many_weights,
    noise_bells,
    projection,
    shadow,
    stretches,
)
from linreg_course.chapters.ch16_cause_and_effect.figures import causes, estimates
from linreg_course.chapters.primer_numpy.figures import (
    boxes,
    means_by_axis,
    middle_and_spread,
    pick_from,
    subtracting,
)
from linreg_course.drawing.still.charts import curves, histograms

__all__ = [
    "Sealed",  # not words
    "ames_line",
    "anscombe",
    "bedrooms",
    "boxes",
    "broadcasting",
    "car_curves",
    "causes",
    "co2_splits",
    "correlations",
    "cost_landscape",
    "cost_slices",
    "curves",
    "eigen_directions",
    "error_by_degree",
    "estimates",
    "folds",
    "four_rates",
    "histograms",
    "houses",
    "lasso_paths",
    "learning_curves",
    "learning_loop",
    "loss_curves",
    "loss_shapes",
    "many_weights",
    "means_by_axis",
    "memoriser",
    "middle_and_spread",
    "mystery_residuals",
    "network",
    "noise_bells",
    "overview",
    "parameter_history",
    "penguins",
    "pick_from",
    "polynomial_fits",
    "projection",
    "residual_gaps",
    "residuals",
    "residuals_by_feature",
    "residuals_by_prediction",
    "resistant_line",
    "row_times_vector",
    "shadow",
    "shrinkage",
    "slope_and_intercept",
    "slopes",
    "step_factors",
    "stretches",
    "subtracting",
    "toward_the_mean",
    "training_report",
    "two_slopes",
    "validation_curves",
    "weight_paths",
]
