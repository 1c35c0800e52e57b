"""The editor of sparse encodings: the text, and three pictures that light up together."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QGridLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QSplitter,
    QWidget,
)
from typing_extensions import override

from ...engine import InputError
from ...engine.domain.document import Document
from ...engine.domain.timing import Task
from ...engine.sparse.document import MlirFile
from ...engine.sparse.encoding import Encoding
from ...engine.sparse.mlir import edits
from ...engine.sparse.mlir.scanner import EncodingError
from ...engine.sparse.patterns import MOST_EXAMPLE_CELLS, PATTERNS, example_shape, pattern
from ...engine.sparse.presets import presets
from ...engine.sparse.studies.products import product_task
from ...engine.sparse.studies.spy import Scene, scene_of
from ..common.document_view import DocumentView, ViewOptions
from ..common.folding_pages import FoldingPages
from ..common.parts import STRETCH, Page, button, column, label, row
from ..common.source_view import SourceView
from ..state.services import TYPING, Services
from .editor import AttributeEditor
from .level_form import LevelForm
from .level_map import LevelMapPicture
from .panels import EncodingList, RankingPanel, account
from .spy_plot import SpyPlot
from .storage_picture import StoragePicture

_MOST_LIT = 1000
_LOAD, _AUTOMATIC = "From a file…", "An example that suits the encoding"
_SUM = "Sum repeated entries"


def _scene(document: MlirFile, site: int) -> Scene:
    return scene_of(document.study(site))


class SparseView(DocumentView[MlirFile]):
    panel_titles = ("Encodings", "How it is stored", "Levels")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.site = 0
        self.scene: Scene | None = None
        self.encoding: Encoding | None = None
        self.editor, self.error = AttributeEditor(), label(tone="error", wrap=True)
        self.error.setMargin(4)
        self.level_map, self.spy, self.storage = LevelMapPicture(), SpyPlot(self.jobs), StoragePicture()
        self.ranking, self.source = RankingPanel(services), SourceView(self.jobs)
        self.preset_menu, self.data_menu = QMenu("&Preset", self), QMenu("&Data", self)
        for text in (_LOAD, _AUTOMATIC, *PATTERNS):
            self.data_menu.addAction(text)
        self.data_menu.addSeparator()
        self.data_menu.addAction(_SUM)
        self.by_order = QCheckBox("Colour by storage order")
        self.slices: list[QSpinBox] = []
        self._slice_row = row()
        self.panels = self.outline, self.explanation, self.form = EncodingList(), Page("How it is stored"), LevelForm()
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        menus = [QPushButton(menu.title().replace("&", "")) for menu in (self.preset_menu, self.data_menu)]
        menus[0].setMenu(self.preset_menu)
        menus[1].setMenu(self.data_menu)
        fit = button("Fit", self.spy.fit, "Fit the tensor to the view")
        bar = row(*menus, STRETCH, self._slice_row, self.by_order, fit, margin=4)
        side_by_side = QSplitter()
        side_by_side.addWidget(self.level_map)
        side_by_side.addWidget(self.spy)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setWidget(self.storage)
        pages = {"Storage": scroller, "Formats by size": self.ranking, "Source": self.source}
        self._pictures = FoldingPages("Map and tensor", side_by_side, pages, 46, lines=24)
        self.pages = self._pictures.tabs
        self._veil = QFrame()
        self._veil.setObjectName("veil")
        self._veil.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        layers = QGridLayout()
        for layer in (self._pictures, self._veil):
            layers.addWidget(layer, 0, 0)
        self._veil.hide()
        layout = column(self.editor, self.error, bar, layers)
        layout.setStretch(3, 1)
        self.setLayout(layout)

    def _connect(self) -> None:
        self.editor.typed.connect(self._typed)
        self.level_map.level_moved.connect(self._reorder)
        self.form.changed.connect(self._use_encoding)
        self.ranking.encoding_chosen.connect(self._use_ranked)
        self.preset_menu.triggered.connect(self._use_preset)
        self.data_menu.triggered.connect(self._choose_data)
        self.by_order.toggled.connect(self._show_slice)
        self.spy.slot_pointed.connect(self._light_slot)
        self.spy.cell_clicked.connect(self._toggle)
        self.storage.node_pointed.connect(self._light)
        self.outline.site_chosen.connect(self.show_site)
        moves = [("Move level &up", "Alt+Up", self._move_up), ("Move level do&wn", "Alt+Down", self._move_down)]
        self.commands += [self.preset_menu.menuAction(), self.data_menu.menuAction()]
        self.add_commands(None, moves)

    @override
    def show_document(self, document: MlirFile, saved: MlirFile | None) -> None:
        old: MlirFile | None = getattr(self, "document", None)
        self.document = document
        # An undo shows the encoding that it changed.
        changed = []
        if old and old.base is document.base:
            changed = [
                site for site in {*old.edits, *document.edits} if old.edits.get(site) != document.edits.get(site)
            ]
        self.show_site(changed[0] if len(changed) == 1 else self.site)

    def show_site(self, site: int) -> None:
        document, jobs = self.document, self.jobs
        shown = self.site
        self.site = site = site if site < len(document.sites) else 0
        self.encoding, error = None, None
        try:
            self.encoding = document.reading(site).encoding if document.sites else None
        except EncodingError as found:
            error = found
        self.editor.setEnabled(bool(document.sites))
        self.editor.setPlaceholderText("" if document.sites else "This file has no sparse encodings.")
        self.editor.show_text(document.text_of(site) if document.sites else "", error)
        self.error.setText(error.message if error else "")
        self.error.setVisible(error is not None)
        self.form.show_encoding(self.encoding)
        self.preset_menu.clear()
        for name in presets((self.encoding and self.encoding.rank) or 2):
            self.preset_menu.addAction(name)
        if self.encoding:
            jobs.submit(self, "Storing the tensor", partial(_scene, document, site), self._show_scene)
        else:
            jobs.cancel(self, "Storing the tensor")
            if site != shown or not self.scene or not error:
                self._show_scene(None)
        # While the text is broken the last good pictures stay, dimmed and out of reach.
        self._veil.setVisible(not self.encoding and self.scene is not None)
        for widget in (self.level_map, self.spy, self.ranking):
            widget.setEnabled(self.encoding is not None)
        jobs.submit(self, "Listing encodings", document.summary, self._show_summary)

    def _show_summary(self, summary: dict[str, Any]) -> None:
        self.outline.show_summary(summary, self.site)
        self.source.text.show_lines(self.document.lines)
        if summary["encodings"] and not self.source.isVisible():
            first = summary["encodings"][self.site]["line"] - 1
            self.source.text.mark(first, first + self.document.text_of(self.site).count("\n") + 1)

    def _show_scene(self, scene: Scene | None) -> None:
        self.scene = scene
        shape = scene.study.tensor.shape if scene and scene.study.tensor is not None else ()
        self.level_map.show_encoding(scene and scene.study.encoding, shape)
        self.storage.show_scene(scene, "The pictures return when the text is mended." if self.document.sites else "")
        self.explanation.show_html(account(scene) if scene else "")
        self.ranking.show_scene(scene)
        if scene:
            self._offer_slices(shape[:-2], scene.study.encoding)
        self.spy.show_scene(scene)
        self._show_slice()

    def _offer_slices(self, sizes: tuple[int, ...], encoding: Encoding) -> None:
        while len(self.slices) > len(sizes):
            self.slices.pop().deleteLater()
        while len(self.slices) < len(sizes):
            self.slices.append(box := QSpinBox())
            box.setAccessibleName("Slice")
            box.valueChanged.connect(self._show_slice)
            self._slice_row.addWidget(box)
        for number, (box, size) in enumerate(zip(self.slices, sizes, strict=True)):
            with QSignalBlocker(box):
                box.setMaximum(min(size, 2**31) - 1)
                box.setPrefix(f"{encoding.names()[0][number] if number < encoding.rank else number}=")

    def _show_slice(self) -> None:
        self.storage.by_order = self.by_order.isChecked()
        self.storage.update()
        self.spy.set_slice(tuple(box.value() for box in self.slices), by_order=self.by_order.isChecked())

    def _light_slot(self, slot: int | None) -> None:
        self._light(None if slot is None or not self.scene else (len(self.scene.study.encoding.levels) - 1, slot, None))

    def _light(self, pointed: tuple[int, int, Any] | None) -> None:
        if not self.scene or not (storage := self.scene.storage):
            return
        level, node, keep = pointed or (0, 0, None)
        spans = storage.spans(level, node) if pointed else []
        slots = spans[-1] if pointed else range(0)
        cells = storage.cells(np.array(slots[:: 1 + len(slots) // _MOST_LIT], np.intp))
        if len(slots) == 1:  # Follow a single entry into its slice.
            for box, coordinate in zip(self.slices, cells[:, 0].tolist(), strict=False):
                box.setValue(min(coordinate, box.maximum()))
        path = [
            int(nodes.coordinates_of(np.array(span.start)))
            for nodes, span in zip(storage.levels[: level + 1], spans, strict=False)
        ]
        self.level_map.light(cells[:, 0].tolist() if len(slots) == 1 else (), path)
        self.storage.light(spans, keep=keep)
        self.spy.light(cells)

    def _attempt(self, name: str, edit: Callable[[], MlirFile]) -> None:
        if not self.attempt(lambda: self.commit(edit(), name)):
            self.form.show_encoding(self.encoding)

    def _typed(self, text: str) -> None:
        self._attempt(TYPING, partial(self.document.with_text, self.site, text))

    def _use_encoding(self, encoding: Encoding, name: str) -> None:
        self._attempt(name, partial(self.document.with_encoding, self.site, encoding))

    def _use_ranked(self, best: Encoding, name: str) -> None:
        if self.encoding and self.encoding.rank == best.rank:
            widths = {"position_width": best.position_width, "coordinate_width": best.coordinate_width}
            self._use_encoding(replace(edits.with_preset(self.encoding, best), **widths), name)
        else:
            self._attempt(name, partial(self.document.with_text, self.site, best.text()))

    def _use_preset(self, action: QAction) -> None:
        name = action.text()
        if self.encoding:
            self._attempt(f"Use {name}", partial(self.document.with_preset, self.site, name))
        elif self.document.sites:
            self._attempt(f"Use {name}", partial(self.document.with_text, self.site, presets(2)[name].text()))
        elif self.document.sites:
            self._attempt(
                f"Use {action.text()}", partial(self.document.with_text, self.site, presets(2)[action.text()].text())
            )

    def _reorder(self, source: int, target: int) -> None:
        if self.encoding and max(source, target) < len(self.encoding.levels):
            self._use_encoding(edits.reordered(self.encoding, source, target), "Move level")

    def _move_up(self) -> None:
        self.level_map.move_selected(self.level_map.selected - 1)

    def _move_down(self) -> None:
        self.level_map.move_selected(self.level_map.selected + 1)

    def _choose_data(self, action: QAction) -> None:
        if action.text() == _LOAD:
            self.data_requested.emit()
        elif action.text() == _SUM:
            self._attempt(_SUM, self.document.with_duplicates_summed)
        elif self.encoding and (shape := example_shape(self.encoding)):
            tensor = None if action.text() == _AUTOMATIC else pattern(action.text(), shape)
            self._attempt("Change data", partial(self.document.with_tensor, tensor))

    def _toggle(self, cell: tuple[int, ...]) -> None:
        tensor = self.encoding and self.document.tensor_for(self.encoding)
        if tensor is not None and len(cell) == len(tensor.shape) and math.prod(tensor.shape) <= MOST_EXAMPLE_CELLS:
            self._attempt("Toggle cell", partial(self.document.with_tensor, tensor.toggled(cell)))

    def use_data(self, data: Document) -> None:
        self._attempt("Load data", partial(self.document.with_data, data))

    def show_line(self, line: int) -> None:
        if (site := self.document.site_on(line)) is not None:
            self.show_site(site)
        self.pages.setCurrentWidget(self.source)
        self.source.text.mark(line - 1, line)

    @override
    def pictures(self) -> dict[str, QWidget]:
        whole: dict[str, QWidget] = {} if self._pictures.is_folded else {"layout": self._pictures}
        return whole | {"map": self.level_map, "tensor": self.spy, "storage": self.storage} if self.scene else {}

    def subject(self) -> object:
        return self.encoding and self.scene and self.scene.study

    def benchmarks(self) -> list[Task]:
        if self.scene is None or self.encoding is None:
            raise InputError("there is no matrix to benchmark; mend the encoding, or load data for it")
        return [product_task(self.scene.study, self.context.shape.n)]

    def set_options(self, options: ViewOptions) -> None:
        self.document, site = self.document.chosen(
            options.encoding, options.data, sum_duplicates=options.sum_duplicates
        )
        self.document.study(site)  # Raises if the encoding is broken.
        self.by_order.setChecked(options.by_order)
        self.show_site(site)
