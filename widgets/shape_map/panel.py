"""The shape map of any selector, with its controls. It asks the engine again whenever the view changes."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QCursor, QShowEvent
from PySide6.QtWidgets import QComboBox, QToolTip, QWidget
from typing_extensions import override

from ...engine import InputError
from ...engine.domain.selector import BY_KERNEL, Selector
from ...engine.domain.shape import AXIS_LABELS, Shape, Sizes
from ...engine.domain.shape_map import Plane, ShapeMap, compute_map, home_range
from ...engine.workload.document import Workload
from ..common.parts import (
    STRETCH,
    button,
    column,
    combo,
    holding,
    label,
    pick_item,
    refill,
    row,
    settling_timer,
    tooltip,
)
from ..state.services import Services
from .canvas import MapCanvas
from .legend import MapLegend

_AXES = list(AXIS_LABELS)
_MOST_MARKS = 500


class MapPanel(QWidget):
    def __init__(self, services: Services, canvas: MapCanvas | None = None) -> None:
        super().__init__()
        self._context, self._jobs, self._messages = services.context, services.jobs, services.messages
        self.selector: Selector | None = None
        self._baseline: Selector | None = None
        self._asked: tuple[object, ...] = ()
        self.canvas = canvas or MapCanvas()
        self._legend = MapLegend()
        self.figure = holding(column(self.canvas, self._legend))
        self.figure.setAccessibleName("Shape map")
        self.x_axis = combo("Size along the bottom", AXIS_LABELS.values(), self._axes_changed)
        self.y_axis = combo("Size up the side", AXIS_LABELS.values(), self._axes_changed)
        self.colouring = combo("Colour by", [BY_KERNEL], self._refresh)
        self.colouring.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.colouring.setMinimumContentsLength(9)
        self.colouring.view().setTextElideMode(Qt.TextElideMode.ElideNone)
        self.colouring.view().setMinimumWidth(240)
        self._axes = (0, 1)
        with QSignalBlocker(self.y_axis):
            self.y_axis.setCurrentIndex(1)
        self.controls = row(
            self.x_axis, label("×", "muted"), self.y_axis, label(" Colour", "muted"), self.colouring,
            button("Fit", self.fit, "Fit the map to the view"), STRETCH, margin=4,
        )  # fmt: skip
        self.setLayout(column(self.controls, self.figure))
        self._settling = settling_timer(self, self._refresh)
        self.canvas.view_changed.connect(self._view_changed)
        self.canvas.shape_picked.connect(self._context.set_shape)
        self.canvas.shape_hovered.connect(self._hovered)
        self._context.shape_changed.connect(self._shape_changed)
        self._context.workload_changed.connect(self._mark_workload)

    def show_selector(self, selector: Selector, colourings: Iterable[str], baseline: Selector | None = None) -> None:
        """Shapes to which `baseline` gives another kernel are hatched."""
        is_first = self.selector is None
        self.selector, self._baseline = selector, baseline
        refill(self.colouring, colourings)
        if is_first:
            self.fit()
        self._shape_changed()
        self._mark_workload()

    def _mark_workload(self) -> None:
        if self.selector and (workload := self._context.workload):
            self._jobs.submit(self, "Marking the workload", partial(_marks, workload, self.selector), self._show_marks)

    def show_changed_sizes(self, sizes: Sizes) -> None:
        """A change to one exact size has no area that could be hatched."""
        self.canvas.changed_sizes, self._legend.has_changed_sizes = sizes, bool(len(sizes.m))

    def _show_marks(self, marks: Sizes) -> None:
        is_first, self.canvas.marks = not self._legend.has_marks, marks
        self._legend.has_marks = bool(len(marks.m))
        if is_first and self._legend.has_marks:
            self.fit()
        self.canvas.viewport().update()
        self._legend.update()

    def set_view(self, axes: tuple[str | None, str | None], colouring: str | None) -> None:
        x, y = axes
        if x and x == y:
            raise InputError("the map's two axes must differ")
        for box, text in ((self.x_axis, x), (self.y_axis, y), (self.colouring, colouring)):
            pick_item(box, text)

    def fit(self) -> None:
        if self.selector:
            marks = Sizes(*np.hstack([self.canvas.marks, self.canvas.changed_sizes]))
            x, y = (home_range(self.selector, _AXES[axis], self._context.shape, marks) for axis in self._axes)
            self.canvas.box.setRange(xRange=x, yRange=y, padding=0)

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._shape_changed()

    def _axes_changed(self) -> None:
        x, y = self.x_axis.currentIndex(), self.y_axis.currentIndex()
        if x == y:  # Choosing the other axis's size swaps the two.
            x, y = self._axes[::-1]
            for box, index in ((self.x_axis, x), (self.y_axis, y)):
                with QSignalBlocker(box):
                    box.setCurrentIndex(index)
        self._axes = x, y
        self.fit()
        self._refresh()

    def _shape_changed(self) -> None:
        if self.selector:
            self.canvas.show_shape(self._context.shape, [_AXES[axis] for axis in self._axes])
        self._refresh()

    def _view_changed(self) -> None:
        self._settling.start()

    def _refresh(self) -> None:
        if not self.selector or not self.canvas.isVisible():
            return
        x, y = self.canvas.axes(*(_AXES[axis] for axis in self._axes))
        plane = Plane(x, y, self._context.shape, self.colouring.currentText())
        if (asked := (self.selector, self._baseline, x, y, plane.fixed, plane.colouring)) != self._asked:
            self._asked = asked
            work = partial(compute_map, self.selector, plane, self._baseline)
            self._jobs.submit(self, "Drawing the map", work, self._show_map, self._failed)

    def _show_map(self, shape_map: ShapeMap) -> None:
        self.canvas.show_map(shape_map)
        self._legend.show_map(shape_map)

    def _failed(self, error: Exception) -> None:
        self._asked = ()
        self._messages.complain(error)

    def _hovered(self, shape: Shape | None) -> None:
        if shape is None or self.selector is None:
            self._jobs.cancel(self, "Naming the kernel")
            QToolTip.hideText()
        else:
            self._jobs.submit(self, "Naming the kernel", partial(_name, self.selector, shape), self._show_tip)

    def _show_tip(self, text: str) -> None:
        QToolTip.showText(QCursor.pos(), tooltip(text), self.canvas)


def _marks(workload: Workload, selector: Selector) -> Sizes:
    calls = workload.shapes_for(selector.operation)
    return Sizes.stack(sorted(calls, key=calls.__getitem__, reverse=True)[:_MOST_MARKS])


def _name(selector: Selector, shape: Shape) -> str:
    kernel = int(selector.kernels_for(Sizes.of(shape))[0])
    return f"{shape}\n{selector.no_kernel if kernel < 0 else selector.label(kernel)}"
