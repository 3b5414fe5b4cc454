# Times glmnet on the problems that benchmarks/solver.py writes.
# Usage: Rscript glmnet.R FOLDER cv|loop|weighted|relaxed|adaptive
# Status 3 means that glmnet is not installed.
if (!requireNamespace("glmnet", quietly = TRUE)) quit(status = 3)
arguments <- commandArgs(trailingOnly = TRUE)
lambdas <- scan(file.path(arguments[1], "lambdas.txt"), quiet = TRUE)

fit_path <- function(X, y, ...) glmnet::glmnet(X, y, lambda = lambdas, standardize = FALSE, ...)

with_cv_glmnet <- function(X, y, folds, ...) {
  glmnet::cv.glmnet(X, y, lambda = lambdas, foldid = folds + 1, standardize = FALSE, ...)$glmnet.fit
}

# The six fits alone: a lower bound for any cross-validation built on glmnet.
with_a_loop <- function(X, y, folds) {
  for (fold in unique(folds)) fit_path(X[folds != fold, ], y[folds != fold])
  fit_path(X, y)
}

# Each fold makes its own weights, which cv.glmnet cannot do. Scaling a column divides its penalty.
adaptive <- function(X, y, folds) {
  for (fold in c(unique(folds), -1)) {
    kept <- folds != fold
    scales <- abs(.lm.fit(cbind(1, X[kept, ]), y[kept])$coefficients[-1])
    scaled <- X * rep(scales, each = nrow(X))
    fit <- fit_path(scaled[kept, ], y[kept])
    if (!all(kept)) colMeans((y[!kept] - predict(fit, scaled[!kept, ]))^2)
  }
  fit$beta <- fit$beta * scales
  fit
}

solve <- switch(arguments[2],
  cv = with_cv_glmnet,
  loop = with_a_loop,
  weighted = function(X, ...) {
    with_cv_glmnet(X, ..., penalty.factor = seq(0.5, 1.5, length.out = ncol(X)))
  },
  relaxed = function(...) with_cv_glmnet(..., relax = TRUE, gamma = 0),
  adaptive = adaptive
)
warm <- FALSE
for (file in Sys.glob(file.path(arguments[1], "*.problem"))) {
  table <- unname(as.matrix(read.table(file)))
  folds <- table[, 1]
  y <- table[, 2]
  X <- table[, -(1:2)]
  if (!warm) replicate(3, solve(X, y, folds))
  warm <- TRUE
  # R's clock ticks in milliseconds, so time a few runs together.
  used <- system.time(for (run in 1:3) fit <- solve(X, y, folds), gcFirst = FALSE)
  cat((used[["user.self"]] + used[["sys.self"]]) / 3, file = paste0(file, ".seconds"))
  coefs <- t(as.matrix(coef(fit, s = lambdas, gamma = 0)))[, -1]
  write.table(coefs, paste0(file, ".coefs"), row.names = FALSE, col.names = FALSE)
}
