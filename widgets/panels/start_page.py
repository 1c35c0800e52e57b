"""What the window shows while nothing is open."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QScrollArea, QWidget

from ...engine.library.installs import Install
from ...engine.plumbing.words import listed, shortened
from ...resources import SAMPLE_DESCRIPTIONS, SAMPLES
from ..common.parts import STRETCH, button, column, holding, label, menu_text, row, tooltip

_MOST_RECENT = 4


class StartPage(QWidget):
    open_requested = Signal()
    folder_requested = Signal()
    demo_requested = Signal()
    path_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._recent_heading = label("Recent files", "heading")
        self._recent = [self._card() for _ in range(_MOST_RECENT)]
        self.installs: list[QPushButton] = []
        self._install_grid = _grid([])
        self._installed = holding(
            column(label("Installed on this machine", "heading"), self._install_grid, label(), spacing=8)
        )
        self._installed.hide()
        self.samples = [self._card() for _ in SAMPLE_DESCRIPTIONS]
        for card, (name, description) in zip(self.samples, SAMPLE_DESCRIPTIONS.items(), strict=True):
            card.setText(description)
            card.setProperty("path", str(SAMPLES / name))
        self.demo = button(
            "Demo: why is this model slow?\nIts worst GEMMs, a re-tune, and the gain", self.demo_requested.emit
        )
        self.demo.setObjectName("card")
        self._folder = button("Open a folder…", self.folder_requested.emit)
        content = column(
            label("gemmscope", "title"),
            label("See which GEMM kernel a shape gets, and why.", "muted"),
            row(
                button("Open a file…", self.open_requested.emit),
                self._folder,
                label("or drop a profile, log, model, library or logic file here", "muted"),
                STRETCH,
            ),
            label(),
            self._installed,
            label("Samples (synthetic: nothing in them was measured on a GPU)", "heading"),
            _grid([self.demo, *self.samples]),
            label(),
            self._recent_heading,
            _grid(self._recent),
            spacing=8,
        )
        centre = holding(content)
        centre.setFixedWidth(780)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(holding(column(STRETCH, row(STRETCH, centre, STRETCH), STRETCH)))
        self.setLayout(column(scroller))

    def show_installs(self, installs: Sequence[Install]) -> None:
        before: QWidget = self._folder
        for install in installs:
            card = self._card()
            _describe(card, f"{install.name}: {listed(install.libraries)}", install.path, install.path)
            self._install_grid.addWidget(card, *divmod(len(self.installs), 2))
            self.installs.append(card)
            self.setTabOrder(before, before := card)
        self._installed.setVisible(bool(self.installs))

    def show_recent(self, paths: Sequence[Path]) -> None:
        self._recent_heading.setVisible(bool(paths))
        for place, card in enumerate(self._recent):
            card.setVisible(place < len(paths))
            if place < len(paths):
                _describe(card, paths[place].name, paths[place].parent, paths[place])

    def _card(self) -> QPushButton:
        card = button("", self._choose)
        card.setObjectName("card")
        return card

    def _choose(self) -> None:
        self.path_chosen.emit(Path(self.sender().property("path")))


def _describe(card: QPushButton, title: str, folder: Path, path: Path) -> None:
    card.setText(menu_text(f"{shortened(title, 50)}\n{shortened(str(folder), 50)}"))
    card.setToolTip(tooltip(str(path)))
    card.setProperty("path", str(path))


def _grid(cards: Sequence[QPushButton]) -> QGridLayout:
    grid = QGridLayout()
    for place, card in enumerate(cards):
        grid.addWidget(card, *divmod(place, 2))
    for side in range(2):
        grid.setColumnStretch(side, 1)
    return grid
