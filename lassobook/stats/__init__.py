"""Arrays in, numbers out. The Lasso's objective is (1/2n)‖y − b₀ − Xβ‖² + λ‖β‖₁."""

from .adaptive import AdaptiveLasso, adaptive_lasso
from .copies import Construction, knockoff_separation
from .crossval import CrossValidation, CVLasso, cross_validate, cv_lasso
from .debias import Debiased, debiased_lasso, nodewise_penalties
from .descent import Trace, coordinate_descent, soft_threshold
from .designs import (
    Dataset,
    ar1_covariance,
    scattered_signals,
    simulate,
    spaced_signals,
    standardise,
)
from .impostors import decoy_covariance, simulate_decoy, simulate_zhao_yu, zhao_yu_covariance
from .inference import (
    Inference,
    SplitInference,
    benjamini_hochberg,
    least_squares_inference,
    split_inference,
)
from .knockoff import KnockoffFit, Knockoffs, fixed_knockoffs, knockoffs
from .linear import LeastSquares, gram_ridge, least_squares, ridge
from .path import OptimalityError, Path, gram_path, lasso_path
from .phase import (
    PhaseSetting,
    phase_datasets,
    phase_setting,
    phase_successes,
    signs_recovered,
    simulate_phase,
)
from .recovery import Certificate, Verdict, certify, gram_certify, irrepresentable, recovery_window
from .relaxed import RelaxedLasso, RelaxedPath, relaxed_lasso, relaxed_path
from .selective import SelectiveInference, selective_inference
from .stability import (
    Stability,
    StabilityPath,
    stability_bound,
    stability_path,
    stability_picks,
    stability_selection,
)
from .tradeoff import false_share_boundary, most_found
from .truth import Selections, best_lambda, largest_miss, selections

__all__ = [
    "AdaptiveLasso",
    "CVLasso",
    "Certificate",
    "Construction",
    "CrossValidation",
    "Dataset",
    "Debiased",
    "Inference",
    "KnockoffFit",
    "Knockoffs",
    "LeastSquares",
    "OptimalityError",
    "Path",
    "PhaseSetting",
    "RelaxedLasso",
    "RelaxedPath",
    "Selections",
    "SelectiveInference",
    "SplitInference",
    "Stability",
    "StabilityPath",
    "Trace",
    "Verdict",
    "adaptive_lasso",
    "ar1_covariance",
    "benjamini_hochberg",
    "best_lambda",
    "certify",
    "coordinate_descent",
    "cross_validate",
    "cv_lasso",
    "debiased_lasso",
    "decoy_covariance",
    "false_share_boundary",
    "fixed_knockoffs",
    "gram_certify",
    "gram_path",
    "gram_ridge",
    "irrepresentable",
    "knockoff_separation",
    "knockoffs",
    "largest_miss",
    "lasso_path",
    "least_squares",
    "least_squares_inference",
    "most_found",
    "nodewise_penalties",
    "phase_datasets",
    "phase_setting",
    "phase_successes",
    "recovery_window",
    "relaxed_lasso",
    "relaxed_path",
    "ridge",
    "scattered_signals",
    "selections",
    "selective_inference",
    "signs_recovered",
    "simulate",
    "simulate_decoy",
    "simulate_phase",
    "simulate_zhao_yu",
    "soft_threshold",
    "spaced_signals",
    "split_inference",
    "stability_bound",
    "stability_path",
    "stability_picks",
    "stability_selection",
    "standardise",
    "zhao_yu_covariance",
]
