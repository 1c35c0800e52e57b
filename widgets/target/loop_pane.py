"""One target's half of the comparison: the figures of its kernel above the inner loop."""

from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from ...engine.plumbing.lines import Lines
from ...engine.target.build import Build
from ...engine.target.listing import Listing
from ..common.parts import Page, column, paragraph
from ..common.source_view import SourceText
from ..state.jobs import Jobs

_JOB = "Compiling"


class LoopPane(QWidget):
    shown = Signal()

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.build: Build | None = None
        self.listing: Listing | None = None
        self.figures, self.loop = Page("Figures of the kernel"), SourceText()
        self.loop.setAccessibleName("Inner loop")
        halves = QSplitter(Qt.Orientation.Vertical)
        halves.addWidget(self.figures)
        halves.addWidget(self.loop)
        halves.setSizes([460, 540])
        self.setLayout(column(halves))

    def compile(self, build: Build) -> None:
        if build != self.build:
            self._show(build, '<p class="muted">Compiling…</p>')
            self._jobs.stream(self, _JOB, build.compiling, self._show_listing, self._ended)

    def refuse(self, message: str, tone: str = "error") -> None:
        self._jobs.cancel(self, _JOB)
        self._show(None, paragraph(message, tone))

    def _show(self, build: Build | None, html: str, listing: Listing | None = None) -> None:
        self.build, self.listing = build, listing
        self.figures.show_html((f"<h3>{escape(build.target.name)}</h3>" if build else "") + html)
        self.loop.show_lines(Lines(listing.aligned_loop.encode() if listing else b""))
        self.shown.emit()

    def _show_listing(self, listing: Listing) -> None:
        warnings = "".join(paragraph(warning, "warning") for warning in listing.warnings)
        rows = "".join(
            f'<tr><td class="muted"><nobr>{name}&nbsp;&nbsp;</nobr></td><td>{escape(fact)}</td></tr>'
            for name, fact in listing.facts().items()
        )
        self._show(self.build, f"{paragraph(listing.machine, 'muted')}{warnings}<table>{rows}</table>", listing)

    def _ended(self, error: Exception | None) -> None:
        if error and not self.listing:
            self.refuse(str(error))
