"""The heuristics table by GPU, data type and kind, and the palette of things to drag onto the tree."""

from collections import Counter

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSplitter, QTreeWidget, QTreeWidgetItem
from typing_extensions import override

from ...engine.domain.acl_configs import FAMILY_OF, KINDS, describe, presets, refusal, short
from ...engine.mlgo.conditions import FEATURES
from ...engine.mlgo.document import HeuristicFile
from ...engine.mlgo.drops import Config, NewBranch
from ...engine.mlgo.selector import colour_of
from ...engine.mlgo.tree import Leaf, Tree
from ..common import theme
from ..common.dragging import payload_of, start_drag
from ..common.parts import column, holding, label, tooltip
from .canvas import as_payload

_ID = Qt.ItemDataRole.UserRole
_MOST_CONFIGS = 24


class TreeList(QTreeWidget):
    """Holding a drag over a tree shows that tree, so that the payload can be carried into it."""

    tree_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._listed: list[object] = []
        self.items_by_id: dict[int, QTreeWidgetItem] = {}
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setAccessibleName("Trees")
        self.setAcceptDrops(True)
        self.currentItemChanged.connect(self._choose)

    def show_trees(self, document: HeuristicFile, current: Tree | None) -> None:
        with QSignalBlocker(self):
            if (listed := [(tree.id, tree.key) for tree in document.trees]) != self._listed:
                self._listed = list(listed)
                self._fill(document)
            if current:
                self.setCurrentItem(self.items_by_id[current.id])

    def _fill(self, document: HeuristicFile) -> None:
        self.clear()
        groups: dict[tuple[str, ...], QTreeWidgetItem] = {(): self.invisibleRootItem()}
        self.items_by_id = {}
        for tree in sorted(document.trees, key=lambda tree: KINDS.index(tree.key.kind)):
            for group in (tree.key[:1], tree.key[:2]):
                if group not in groups:
                    groups[group] = QTreeWidgetItem(groups[group[:-1]], [group[-1]])
                    groups[group].setFlags(Qt.ItemFlag.ItemIsEnabled)
            item = QTreeWidgetItem(groups[tree.key[:2]], [FAMILY_OF.get(tree.key.kind, tree.key.kind)])
            item.setData(0, _ID, tree.id)
            item.setToolTip(0, tooltip(str(tree.key)))
            self.items_by_id[tree.id] = item
        self.expandAll()

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item and item.data(0, _ID) is not None:
            self.tree_chosen.emit(item.data(0, _ID))

    @override
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(as_payload(payload_of(event.mimeData())) is not None)

    @override
    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if (item := self.itemAt(event.position().toPoint())) and item.data(0, _ID) is not None:
            self.setCurrentItem(item)
        event.ignore()

    @override
    def dropEvent(self, event: QDropEvent) -> None:
        event.ignore()


class Palette(QListWidget):
    payload_activated = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.payloads: list[NewBranch | Config] = []
        self.setAccessibleName("Palette")
        self.setIconSize(QSize(14, 14))
        self.setSpacing(1)
        self.setDragEnabled(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemActivated.connect(self._activate)

    def show_for(self, tree: Tree | None) -> None:
        """List the tree's own commonest leaves, some presets, and a branch for each feature."""
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self.payloads = []
        if tree is None:
            return
        _, data_type, kind = tree.key
        counts = Counter(node.value for node in tree.nodes.values() if isinstance(node, Leaf))
        own = [value for value, _ in counts.most_common(_MOST_CONFIGS) if value and not refusal(kind, data_type, value)]
        for name, feature in FEATURES.items():
            self.payloads.append(NewBranch(name))
            self.addItem(f"{feature.words} ≤ …")
        for place, value in enumerate(sorted({*own, *presets(kind, data_type)})):
            item = QListWidgetItem(short(kind, value))
            item.setData(Qt.ItemDataRole.DecorationRole, theme.category_colour(colour_of(value)))
            item.setToolTip(tooltip("\n".join(describe(kind, value)).strip()))
            at = len(self.payloads) if isinstance(value, tuple) else place
            self.payloads.insert(at, Config(kind, value))
            self.insertItem(at, item)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _activate(self, item: QListWidgetItem) -> None:
        self.payload_activated.emit(self.payloads[self.row(item)])

    @override
    def startDrag(self, supportedActions: Qt.DropAction) -> None:
        start_drag(self, self.payloads[self.currentRow()], self.currentItem().text())


class HeuristicOutline(QSplitter):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.trees = TreeList()
        self.palette_list = Palette()
        heading = label("Palette: drag onto a node", "muted")
        heading.setMargin(5)
        self.addWidget(self.trees)
        self.addWidget(holding(column(heading, self.palette_list)))
        self.setSizes([400, 600])
