"""Describes the kernel that ran for one row of a workload's table."""

from html import escape

from ...engine.estimates.model import PART_NAMES
from ...engine.plumbing.words import counted, duration, shortened
from ...engine.workload.coverage import Coverage
from ...engine.workload.ran import RanKernel
from ..common.explanation_panel import gauge_html
from ..common.parts import paragraph
from ..logic.details import Description

_MOST_NAMES = 6
_NOT_NAMED = "The source does not name the kernel. Open a library to see which one it picks."
_VERDICTS = {1: "That is the kernel that ran.", 0: "Another kernel ran: that means another build, or an override."}


def _names(names: tuple[str, ...]) -> str:
    texts = [paragraph(shortened(name, 800), "muted") for name in names[:_MOST_NAMES]]
    return f"<h4>{'Names' if len(names) > 1 else 'Name'}</h4>{''.join(texts)}" if names else ""


def _finding(coverage: Coverage, row: int) -> list[str]:
    reason, next_step = coverage.findings[row]
    parts = [f"<h3>{escape(reason)}</h3>", paragraph(f"{next_step}.")] if reason else []
    estimates = coverage.estimates
    if group := estimates.group_of[row]:
        text = f"Estimated at {duration(estimates.seconds[row])} a call (median error {group.errors.median:.0%})"
        if coverage.is_measured[row]:
            text += f", and measured at {duration(coverage.seconds[row])}"
        shares = zip(PART_NAMES, estimates.parts[:, row], strict=True)
        split = ", ".join(f"{name} {share:.0%}" for name, share in shares if share >= 0.005)
        parts.append(paragraph(f"{text}. The estimate's parts: {split}."))
    return parts


def describe_row(coverage: Coverage, row: int) -> Description:
    entries = coverage.workload.entries
    if row >= len(entries):
        kernel = coverage.workload.reading.shapeless[row - len(entries)]
        ran = RanKernel.named(kernel.name)
        facts = [f"{counted(kernel.calls, 'call')} took {duration(kernel.total_seconds)}.", *ran.facts()]
        head = paragraph(f"No shape: {kernel.reason}", "muted") + f"<h3>{escape(ran.label)}</h3>"
        return Description(head + "".join(map(paragraph, facts)) + _names((kernel.name,)), ran.tiling())
    entry, ran, pick = entries[row], coverage.ran[row], coverage.assessment.kernels[row]
    parts = [paragraph(f"{entry.shape} {coverage.type_names[row]} {entry.layer}", "muted")]
    parts += _finding(coverage, row)
    if ran:
        parts += [f"<h4>Ran {escape(ran.label)}</h4>", *map(gauge_html, ran.gauges(entry.shape, coverage.ran_on[row]))]
        parts += map(paragraph, ran.facts())
    elif not coverage.selector:
        parts.append(paragraph(_NOT_NAMED))
    if coverage.selector:
        verdict = _VERDICTS.get(coverage.agreement[row], "")
        parts += ["<h4>The pick</h4>", *(paragraph(text) for text in (pick, verdict) if text)]
        parts.append(paragraph(coverage.assessment.sources[row], "muted"))
    return Description("".join(parts) + _names(entry.kernel_names), ran.tiling() if ran else None)
