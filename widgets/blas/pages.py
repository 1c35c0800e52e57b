"""What the rule view says in words and tables."""

from collections.abc import Sequence
from html import escape

from ...engine import InputError, Shape
from ...engine.blas.readable import role, statements, titled_rules
from ...engine.blas.report import Failure, Report
from ...engine.blas.routine import Routine, rule_kind
from ...engine.blas.training import Training, kept_arrays
from ...engine.columns import Column
from ...engine.words import byte_size, listed

_STORAGE = {"in_place": "Not cached", "cached": "Cached", "col_major": "Column-major", "row_major": "Row-major"}


def failures_of(report: Report | None, routine: Routine, title: str = "") -> list[Failure]:
    return [
        each
        for each in (report.failures if report else ())
        if each.routine == routine.name and title in ("", each.mode, f"{each.mode} {each.argument}")
    ]


def verdict(report: Report | None, routine: Routine, title: str = "") -> str:
    """Of one rule, or with no title of them all."""
    if not report:
        return ""
    own = {
        outcome.partition(":")[0]
        for (name, mode, argument), outcome in report.outcomes.items()
        if name == routine.name and title in ("", mode, f"{mode} {argument}")
    }
    order = ("wrong", "wrong in row-major", "not verified", "ok", "refused")
    return next((outcome for outcome in order if outcome in own), "not verified")


def rule_html(routine: Routine, title: str, report: Report | None) -> str:
    parts = [f"<h3>{escape(routine.name)}: {escape(title)}</h3>"]
    parts += [
        f'<p style="margin-left: {6 * (len(line) - len(line.lstrip()))}px"><code>{escape(line)}</code></p>'
        for line in statements(titled_rules(routine)[title])
    ]
    for failure in (failures := failures_of(report, routine, title)):
        parts += [
            f'<h4 class="error">{_STORAGE[failure.storage]}: wrong for {escape(failure.argument)}</h4>',
            f"<p>{escape(failure.reason[:1].upper() + failure.reason[1:])}.</p>",
            f'<p class="muted">The smallest failing call is {escape(failure.call)}.</p>',
        ]
    if report and not failures:
        outcomes = dict.fromkeys(
            f"{argument}: {outcome}"
            for (name, mode, argument), outcome in report.outcomes.items()
            if name == routine.name and title in (mode, f"{mode} {argument}")
        )
        parts.append(f"<h4>Against finite differences</h4><p>{escape('; '.join(outcomes) or 'not verified')}</p>")
    return "".join(parts)


def use_columns(routine: Routine) -> list[Column]:
    """Arguments down, rules across."""
    records = [
        [
            name,
            role(routine, name),
            *("● old" if name in rule.inputs else "●" * (name in rule.uses) for rule in routine.rules),
        ]
        for name in routine.types
    ]
    titles = [f"d{rule.argument}" + " (refused)" * (rule_kind(rule.dag) == "refused") for rule in routine.rules]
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
        return [f'<p class="muted">None: {escape(error.message)}.</p>']
    return [f"<p><b>d{escape(each.argument)}</b> {each.shape} {escape(each.transposes)}</p>" for each in gemms]
