"""Shows why the current shape gets its kernel."""

from html import escape

from PySide6.QtCore import QUrl, Signal

from ...engine.domain.selector import Explanation, Gauge, Statement, Verdict
from ...engine.plumbing.words import capitalised
from .parts import Page, paragraph

_MOST_STATEMENTS = 60


class ExplanationPanel(Page):
    kernel_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__("Why this kernel")
        self.anchorClicked.connect(self._follow)

    def show_explanation(self, explanation: Explanation) -> None:
        headline = escape(capitalised(explanation.headline))
        if explanation.kernel is not None:
            headline = f'<a href="kernel:{explanation.kernel}">{headline}</a>'
        parts = [f'<p class="muted">{explanation.shape}</p><h3>{headline}</h3>']
        parts += _verdict(explanation.verdict) if explanation.verdict else []
        for place, (title, statements) in enumerate(explanation.sections.items()):
            parts += [
                f"<h4>{escape(title)}</h4>" if place or explanation.verdict else "",
                *map(_statement, statements[:_MOST_STATEMENTS]),
            ]
            if (hidden := len(statements) - _MOST_STATEMENTS) > 0:
                parts.append(f'<p class="muted">and {hidden:,} more</p>')
            if place == 0:
                parts += map(gauge_html, explanation.gauges)
        self.show_html("".join(parts))

    def _follow(self, url: QUrl) -> None:
        self.kernel_clicked.emit(int(url.path()))


def _verdict(verdict: Verdict) -> list[str]:
    lead = [f"<p><b>{escape(verdict.lead)}</b></p>"] if verdict.lead else []
    return [*lead, *map(_statement, verdict.statements), paragraph(verdict.trust, "muted")]


def _statement(statement: Statement) -> str:
    if statement.kernel is None:
        return f"<p>{escape(statement.text)}</p>"
    name, comma, rest = statement.text.partition(",")
    return f'<p><a href="kernel:{statement.kernel}">{escape(name)}</a>{comma}{escape(rest)}</p>'


def gauge_html(gauge: Gauge) -> str:
    percent = round(100 * gauge.fraction)
    cells = "".join(
        f'<td class="{kind}" width="{width}%">&nbsp;</td>'
        for kind, width in (("bar", percent), ("track", 100 - percent))
        if width
    )
    return (
        f"<h4>{escape(gauge.title)} {percent}%</h4>"
        f'<table width="100%" cellspacing="0" cellpadding="0"><tr>{cells}</tr></table>'
    ) + (paragraph(gauge.text, "muted") if gauge.text else "")
