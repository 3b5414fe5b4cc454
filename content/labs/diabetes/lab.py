"""The Lasso on real data, where only the added noise is known to be useless."""

from dataclasses import replace

from lassobook.analysis import halves_lab
from lassobook.lab import Scenario

from .model import REAL, halves

lab = replace(
    halves_lab(halves, rows="patients", variable="measurement"),
    title="Real patients, unknown truth",
    scenarios=[
        Scenario(
            "The whole study",
            {"log_lambda": "lambda_min"},
            "Cross-validation keeps {real_kept} measurements. Nobody can mark this answer.",
            lambda now: now["half"] == 0 and now["real_kept"] > REAL / 2,
        ),
        Scenario(
            "One steps out",
            {"log_lambda": -2.5},
            "Every measurement has entered by now, yet one of them is out again.",
            lambda now: now["real_kept"] == REAL - 1,
        ),
        Scenario(
            "Half the patients",
            {"half": 1, "log_lambda": "lambda_min"},
            "Only {rows} of the patients. Step through the halves and watch the list change.",
            lambda now: now["rows"] == 221,
        ),
        Scenario(
            "Planted noise",
            {"noise": 40, "log_lambda": "lambda_min"},
            "Cross-validation keeps {noise_kept} columns that came from a random number generator.",
            lambda now: now["noise_kept"] > 1,
        ),
    ],
)
