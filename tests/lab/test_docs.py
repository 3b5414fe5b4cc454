import re
from pathlib import Path
from textwrap import indent

import numpy as np
import pytest
from sklearn.linear_model import ElasticNet, Ridge

from tests.labs import model_of

GUIDE = Path(__file__).parents[2] / "docs" / "writing-a-lab.md"


def test_the_examples_in_the_guide_make_a_book_with_right_numbers(build_site):
    lab, path, facts = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)
    net = lab.replace("coef=Track.sampled(coefs, decimals=2)", "coef=coef")
    net = net.replace("    return State(", indent(path, "    ") + "    return State(")
    net = net.replace("norm(coefs, axis=1)", "norm(coefs[:, ::-1], axis=0)")
    page = "# Ridge\n\nIt costs \\val{twins.cost}.\n\n::: lab ridge\n:::\n"
    labs = {"labs/ridge.py": lab, "labs/net.py": net}
    site = build_site(labs | {"facts.py": facts, "pages/index.md": page})

    rng = np.random.default_rng(1)
    X = rng.standard_normal((60, 3))
    y = X @ [2, -1, 0] + rng.standard_normal(60)
    fit = Ridge(alpha=60, fit_intercept=False).fit(X, y)
    html = (site / "index.html").read_text()
    length = re.search(r'data-readout="length" data-value="([^"]+)"', html)[1]
    assert float(length) == pytest.approx(np.linalg.norm(fit.coef_), abs=5e-4)
    assert "It costs 0.02." in html
    assert len(curves_of(site, "ridge")) > 30

    rows = curves_of(site, "net")
    assert len(rows) > 30
    for row in rows[::10]:
        fit = ElasticNet(np.exp(row["log_lambda"]), fit_intercept=False).fit(X, y)
        assert row["coef"] == pytest.approx(fit.coef_["abc".index(row["name"])], abs=5e-3)


def curves_of(site, lab):
    return model_of(site, lab)["charts"][0]["spec"]["datasets"]["curves:variables.coef"]
