"""What the rule view says in words and tables."""

from collections.abc import Sequence
from html import escape

from ...engine import InputError, Shape
from ...engine.blas.readable import role, statements, titled_rules
from ...engine.blas.report import Verification
from ...engine.blas.routine import Routine, rule_kind
from ...engine.blas.training import Training, kept_arrays
from ...engine.plumbing.columns import Column
from ...engine.plumbing.words import byte_size, capitalised, listed
from ..common.parts import paragraph

_STORAGE = {"in_place": "Not cached", "cached": "Cached", "col_major": "Column-major", "row_major": "Row-major"}


def _outcomes(report: Verification, routine: Routine, title: str) -> dict[tuple[str, str], str]:
    return {
        (mode, argument): outcome
        for (name, mode, argument), outcome in report.outcomes.items()
        if name == routine.name and title in ("", mode, f"{mode} {argument}")
    }


def verdict(report: Verification | None, routine: Routine, title: str = "") -> str:
    """Return the worst outcome of the titled rule, or of the whole routine."""
    if not report:
        return ""
    own = {outcome.partition(":")[0] for outcome in _outcomes(report, routine, title).values()}
    order = ("wrong", "wrong in row-major", "not verified", "ok", "refused")
    return next((outcome for outcome in order if outcome in own), "not verified")


def rule_html(routine: Routine, title: str, report: Verification | None) -> str:
    parts = [f"<h3>{escape(routine.name)}: {escape(title)}</h3>"]
    parts += [
        f'<p style="margin-left: {6 * (len(line) - len(line.lstrip()))}px"><code>{escape(line)}</code></p>'
        for line in statements(titled_rules(routine)[title])
    ]
    if not report:
        return "".join(parts)
    outcomes = _outcomes(report, routine, title)
    failures = [
        each for each in report.failures if each.routine == routine.name and (each.mode, each.argument) in outcomes
    ]
    for failure in failures:
        parts += [
            f'<h4 class="error">{_STORAGE[failure.storage]}: wrong for {escape(failure.argument)}</h4>',
            paragraph(f"{capitalised(failure.reason)}."),
            paragraph(f"The smallest failing call is {failure.call}.", "muted"),
        ]
    if not failures:
        said = "; ".join(f"{argument}: {outcome}" for (_, argument), outcome in outcomes.items())
        parts.append(f"<h4>Against finite differences</h4><p>{escape(said or 'not verified')}</p>")
    return "".join(parts)


def use_columns(routine: Routine) -> list[Column]:
    records = []
    for name in routine.types:
        uses = ("● old" if name in rule.inputs else "●" if name in rule.uses else "" for rule in routine.rules)
        records.append([name, role(routine, name), *uses])
    titles = [
        f"d{rule.argument}" + (" (refused)" if rule_kind(rule.dag) == "refused" else "") for rule in routine.rules
    ]
    return Column.of_records(["Argument", "Is", *titles], records)


def training_html(routine: Routine, training: Training, shape: Shape, data_type: str) -> str:
    arrays = kept_arrays(routine, shape, training.transposes, data_type)
    parts = [f"<h3>{escape(routine.name)} keeps {byte_size(sum(each.size for each in arrays))}</h3>"]
    parts.append(f'<p class="muted">At {shape}, with every argument active.</p>')
    for each in arrays:
        when = "always copied" if each.is_always_copied else "copied if later code overwrites it"
        users = escape(listed(f"d{name}" for name in each.needed_by))
        sides = "{}×{}".format(*each.sides)
        parts.append(f"<p><b>{escape(each.name)}</b> {sides}, {byte_size(each.size)}, for {users}; {when}.</p>")
    return "".join([*parts, "<h4>Backward GEMMs</h4>", *_backward(training, shape)])


def _backward(training: Training, shape: Shape) -> Sequence[str]:
    try:
        gemms = training.backward(shape)
    except InputError as error:
        return [paragraph(f"None: {error.message}.", "muted")]
    return [f"<p><b>d{escape(each.argument)}</b> {each.shape} {escape(each.transposes)}</p>" for each in gemms]
