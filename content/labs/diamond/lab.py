"""The Lasso's diamond beside ridge's disc, each touching a contour of the squared error."""

from lassobook.lab import Choice, Lab, Readout, Say, Scenario

from .charts import DIAMOND, DISC, PATHS
from .check import check
from .model import B1, B2, LAMBDA, R, compute

RIDGE = r" Ridge has $\hat\beta_2$ = {ridge_second:.2f}."

lab = Lab(
    title="The diamond and the disc",
    compute=compute,
    cursor=LAMBDA,
    controls=[
        Choice("b1", r"Unpenalised $\beta_1$", [0.5, 0.75, 1, 1.25, 1.5, 1.75, 2], B1),
        Choice(
            "b2",
            r"Unpenalised $\beta_2$",
            [-0.9, -0.6, -0.3, 0, 0.3, 0.6, 0.9, 1.2, 1.5, 1.8],
            B2,
            hint="Where noise has put least squares. You can also drag the ringed point",
        ),
        Choice(
            "r",
            "Correlation $r$",
            [-0.4, -0.2, 0, 0.2, 0.4, 0.6],
            default=R,
            hint="It tilts the ellipses",
        ),
    ],
    charts=[DIAMOND, DISC, PATHS],
    sentence=[
        Say(r"The Lasso is at a corner, so $\hat\beta_2$ is exactly 0." + RIDGE, {"picks": "x1"}),
        Say("The Lasso is at the wrong corner, and drops the signal." + RIDGE, {"picks": "x2"}),
        Say("The Lasso is on an edge, so it selects both variables." + RIDGE, {"picks": "both"}),
        Say("The diamond has shrunk to a point: the Lasso selects nothing." + RIDGE),
    ],
    readouts=[
        Readout("first", r"Lasso $\hat\beta_1$", ".2f!"),
        Readout("second", r"Lasso $\hat\beta_2$", ".2f!"),
        Readout("lasso_size", r"Budget $\norm{\hat\beta}_1$", ".2f"),
        Readout("ridge_first", r"Ridge $\hat\beta_1$", ".2f"),
        Readout("ridge_second", r"Ridge $\hat\beta_2$", ".2f"),
        Readout("lambda_max", r"$\lmax$", ".2f"),
    ],
    scenarios=[
        Scenario(
            "At a corner",
            {},
            "The ellipse meets the diamond at its tip, and the disc at no special place.",
            lambda now: now["picks"] == "x1" and now["ridge_second"] > 0.1,
        ),
        Scenario(
            "On an edge",
            {"lambda": 0.4},
            "With a small penalty the Lasso only shrinks, much as ridge does.",
            lambda now: now["picks"] == "both",
        ),
        Scenario(
            "Nothing left",
            {"lambda": 2},
            r"Past $\lmax$ the Lasso is at the origin. Ridge never gets there.",
            lambda now: now["picks"] == "neither" and now["ridge_size"] > 0.1,
        ),
        Scenario(
            "The wrong corner",
            {"b2": 1.8, "lambda": 2.2},
            "Noise has made the true zero look the stronger, and there is no window.",
            lambda now: now["picks"] == "x2" and now["window_low"] is None,
        ),
    ],
    reference=check,
)
