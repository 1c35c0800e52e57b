"""The list of a file's encodings, the account of one, and the ranking of formats."""

from collections.abc import Generator
from dataclasses import asdict
from functools import partial
from html import escape

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget
from typing_extensions import override

from ...engine.domain.selector import Gauge
from ...engine.plumbing.columns import Column
from ...engine.plumbing.words import capitalised, counted
from ...engine.sparse.data.tensor import Tensor
from ...engine.sparse.levels import FORMATS, PROPERTIES
from ...engine.sparse.presets import name_of
from ...engine.sparse.studies.ranking import Candidate, candidates, ranked
from ...engine.sparse.studies.spy import Scene
from ..common.column_table import ColumnView
from ..common.explanation_panel import gauge_html
from ..common.parts import column, label, paragraph
from ..state.services import Services


class EncodingList(QTreeWidget):
    site_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._listed: list[list[str]] = []
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setAccessibleName("Encodings")
        self.currentItemChanged.connect(self._choose)

    def show_summary(self, summary: dict, site: int) -> None:
        listed = []
        for each in summary["encodings"]:
            name, *other_names = each["aliases"] or ["inline"]
            listed.append([f"{name}  {each['format'] or ''}", f"line {each['line']}", *other_names, *each["types"][:6]])
        with QSignalBlocker(self):
            if listed != self._listed:
                self._listed = listed
                self.clear()
                for title, *facts in listed:
                    item = QTreeWidgetItem(self, [title])
                    for fact in facts:
                        QTreeWidgetItem(item, [fact]).setForeground(0, self.palette().placeholderText())
                self.expandAll()
            if current := self.topLevelItem(site):
                self.setCurrentItem(current)

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.site_chosen.emit(self.indexOfTopLevelItem(item.parent() or item))


def account(scene: Scene) -> str:
    study, encoding, size = scene.study, scene.study.encoding, scene.footprint
    parts = [f"<h3>{escape(name_of(encoding) or 'Custom format')}{f': {size.total:,} bytes' if size else ''}</h3>"]
    if (tensor := study.tensor) is not None:
        entries = counted(len(tensor), "entry", "entries")
        parts.append(paragraph(f"{tensor.name}: {tensor.shape_text}, {entries} of {study.element[0]}.", "muted"))
    notes = list(study.notes)
    if encoding.slices:
        notes.append("a slice is a view on another tensor's arrays; these are that tensor's")
    parts += [paragraph(f"⚠ {capitalised(text)}.", "warning") for text in scene.warnings]
    parts += [paragraph(f"Note: {text}.", "muted") for text in notes]
    for at, level in enumerate(encoding.levels):
        meanings = [FORMATS[level.format], *(words for name, words in PROPERTIES.items() if name in level.properties)]
        parts.append(f"<p><b>l{at} {level.type_text}.</b> {'. '.join(meanings)}.</p>")
    for name, count in asdict(size).items() if size else ():
        if count and size:
            parts.append(gauge_html(Gauge(f"{name.title()}: {count:,} bytes,", count / size.total, "")))
    return "".join(parts)


def _one_by_one(tensor: Tensor, element_bytes: int) -> Generator[Candidate | None, None, None]:
    for candidate in candidates(tensor, element_bytes):
        yield candidate
        yield None  # Lets the pictures' jobs in between.


class RankingPanel(QWidget):
    """It sorts the tensor once for each format, so it works only while it is in view."""

    encoding_chosen = Signal(object, str)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._jobs, self._messages = services.jobs, services.messages
        self._wanted: tuple[Tensor, int] | None = None
        self._started: tuple[Tensor, int] | None = None
        self.found: list[Candidate] = []
        self.view = ColumnView("Formats by size", "Storing the tensor in each format…")
        self.view.row_activated.connect(self._use)
        text = "Exact bytes for this tensor at the narrowest safe widths. Enter or a double click uses a format."
        hint = label(text, "muted", wrap=True)
        hint.setMargin(4)
        self.setLayout(column(hint, self.view))

    def show_scene(self, scene: Scene | None) -> None:
        self._wanted = (
            (scene.study.tensor, scene.study.element[1]) if scene and scene.study.tensor is not None else None
        )
        self._start()

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._start()

    def _start(self) -> None:
        if self.isVisible() and self._wanted and self._wanted != self._started:
            self._started, self.found = self._wanted, []
            self.view.clear_rows()
            self._jobs.stream(self, "Ranking formats", partial(_one_by_one, *self._wanted), self._add, self._ended)

    def _add(self, candidate: Candidate) -> None:
        self.found = ranked([*self.found, candidate])
        records = [each.record() for each in self.found]
        cells = [[f"{cell:,}" if isinstance(cell, int) else cell for cell in record.values()] for record in records]
        self.view.show_rows(Column.of_records(list(records[0]), cells))
        self.view.fit_columns()

    def _ended(self, error: Exception | None) -> None:
        if error:
            self._started = None
            self._messages.complain(error)

    def _use(self, row: int) -> None:
        self.encoding_chosen.emit(self.found[row].encoding, f"Use {self.found[row].name}")
