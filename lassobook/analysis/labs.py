"""The labs of a study. Each is an ordinary `Lab`, which `dataclasses.replace` can change."""

from functools import partial

from lassobook.lab import Choice, Cursor, Events, Export, Lab, Readout, Say

from . import checks
from .halves import Halves
from .lists import METHODS, RULES, ever_listed, lists_of, lists_state
from .path_charts import Frame, entries_chart, errors_chart, paths_chart, steadiness_chart
from .paths import NAMED, inputs, paths_state
from .printing import significant
from .row_charts import coefficients_chart, intervals_chart, lists_chart
from .split import intervals_state, split_of
from .study import Study


def paths_lab(study: Study) -> Lab:
    fit, p = study.fit, len(study.names)
    frame = Frame(study.cursor, study.named(fit.order[:NAMED]), study.y.std())
    per_unit = significant(abs(fit.path.coefs / study.scales).max())
    return Lab(
        title="The paths, and the choice of a penalty",
        compute=partial(paths_state, study),
        cursor=study.cursor,
        charts=[
            paths_chart(frame, "drawn", noise=False),
            errors_chart(frame),
            coefficients_chart(p, frame.spread, per_unit),
        ],
        events=Events("variables.selected"),
        sentence=[Say(f"At {_lambda(study.cursor)} the Lasso keeps {{selected}} of {p:,}.")],
        readouts=[
            *_penalties(study.cursor),
            Readout("selected", "Selected", note=f"of {p:,}"),
            Readout(
                "intercept",
                "Intercept",
                significant(abs(study.y).max()),
                note="in the table's units",
            ),
        ],
        export=Export(partial(inputs, study), ["X", "y", "folds"], private=True),
        reference=partial(checks.check_paths, study),
    )


def halves_lab(halves: Halves, rows: str = "rows", variable: str = "variable") -> Lab:
    """`rows` and `variable` are what the study calls them, such as "patients" and "measurement"."""
    names = [halves.study.names[j] for j in halves.leading]
    frame = Frame(halves.cursor, names, halves.study.y.std())
    keeps = (
        f"On {{rows:,d}} {rows}, at {_lambda(halves.cursor)}, the Lasso keeps "
        f"{{real_kept:{variable}|{variable}s}}"
    )
    return Lab(
        title="Other rows, and planted noise",
        compute=halves.state,
        cursor=halves.cursor,
        controls=[
            Choice(
                "half",
                "Half (0: all)",
                range(halves.count + 1),
                hint=f"A random half of the {rows}",
            ),
            Choice("noise", "Added noise", halves.noise, hint="Columns of random numbers"),
        ],
        charts=[
            paths_chart(frame, "variables", noise=True),
            steadiness_chart(frame, halves.count),
            entries_chart(frame),
        ],
        events=Events("variables.selected"),
        sentence=[
            Say(f"{keeps} of the {halves.real:,}.", {"noise": 0}),
            Say(f"{keeps} and {{noise_kept:noise column|noise columns}}."),
        ],
        readouts=[
            *_penalties(halves.cursor),
            Readout("rows", rows.capitalize(), ",d"),
            Readout("real_kept", f"{variable.capitalize()}s", note=f"kept, of {halves.real:,}"),
            Readout("noise_kept", "Noise columns", note="kept, of {noise}"),
        ],
        reference=partial(checks.check_halves, halves),
    )


def lists_lab(study: Study) -> Lab:
    hint = r"How the three Lassos choose $\lambda$"
    return Lab(
        title="The lists, side by side",
        compute=partial(lists_state, study),
        controls=[Choice("rule", "Penalty", list(RULES), hint=hint)],
        charts=[lists_chart(len(ever_listed(study)), list(lists_of(study).masks()))],
        readouts=[Readout(method, method.title(), missing="not used") for method in METHODS],
        reference=partial(checks.check_lists, study),
    )


def intervals_lab(study: Study) -> Lab:
    tests = split_of(study).tests
    ends = abs(tests.estimate) + 3 * tests.se
    per_unit = significant((ends / study.scales[tests.variables]).max(initial=0))
    return Lab(
        title="Tested on rows that had no say",
        compute=partial(intervals_state, study),
        charts=[intervals_chart(len(tests.variables), study.y.std(), per_unit)],
        readouts=[
            Readout("tested", "Tested"),
            Readout("clear", "Clear of zero", note="by the thin lines"),
        ],
        reference=partial(checks.check_intervals, study),
    )


def _lambda(cursor: Cursor) -> str:
    return rf"$\lambda$ = {{lambda:{significant(cursor.points[-1])}}}"


def _penalties(cursor: Cursor) -> list[Readout]:
    digits = significant(cursor.points[-1])
    return [
        Readout("lambda", r"Your $\lambda$", digits, note="log: {log_lambda:.2f}"),
        Readout("lambda_min", r"$\lambda_{\mathrm{min}}$", digits, note="{remark}", go=True),
        Readout("lambda_1se", r"$\lambda_{\mathrm{1se}}$", digits, note="within 1 se", go=True),
    ]
