"""The diamond lab's numbers, solved again by scikit-learn."""

import numpy as np

from lassobook.verify import Published, sklearn_gram_path

from .model import LAMBDA, problem
from common.checks import check_pair


def check(published: Published, b1: float, b2: float, r: float) -> None:
    from sklearn.linear_model import ridge_regression

    gram, xty = problem(b1, b2, r)
    check_pair(published, gram, xty, LAMBDA)
    path = sklearn_gram_path(gram, xty)
    published.expect("lambda_max", path.knots[0])
    X = np.linalg.cholesky(gram).T  # Two rows with XᵀX = Σ, so scikit-learn's alpha is λ.
    for lam in published.points(10):
        coef = ridge_regression(X, X @ [b1, b2], alpha=lam)
        published.expect("ridge.estimate", coef, at=lam)
        published.expect("ridge_first", coef[0], at=lam)
        published.expect("ridge_second", coef[1], at=lam)
        published.expect("ridge_size", np.hypot(*coef), at=lam)
        published.expect("ridge_contour", np.hypot(*X @ (coef - [b1, b2])), at=lam)
        lasso = path.coef(lam)
        published.expect("lasso_size", abs(lasso).sum(), at=lam)
        published.expect("lasso_contour", np.hypot(*X @ (lasso - [b1, b2])), at=lam)
