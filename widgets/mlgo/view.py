"""The editor of a heuristic file: the tree above its shape map, linked both ways."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget
from typing_extensions import override

from ...engine import InputError, Shape
from ...engine.domain.document import Document
from ...engine.domain.selector import Choice, Explanation
from ...engine.mlgo.conditions import Condition
from ...engine.mlgo.document import HeuristicFile
from ...engine.mlgo.edits import with_condition
from ...engine.mlgo.search import find_node
from ...engine.mlgo.selector import TreeSelector, compared
from ...engine.mlgo.tree import Tree
from ...engine.plumbing.words import counted
from ...engine.sweep.fitting import Times, Traffic, traffic
from ...engine.sweep.results import Results
from ..common.context import Context
from ..common.document_view import DocumentView
from ..common.explanation_panel import ExplanationPanel
from ..common.folding_pages import FoldingPages
from ..common.parts import ElidedLabel, button, column, holding, row, ticked
from ..common.source_view import SourceView
from ..shape_map.panel import MapPanel
from ..tree.canvas import TreePicture
from ..tree.drawing import Footnote
from .boundary_map import BoundaryMap
from .canvas import HeuristicCanvas, HeuristicSource
from .commands import TreeCommands
from .details import NodeDetails
from .outline import HeuristicOutline

_FRAMED_WHOLE = 25


def _answer(selector: TreeSelector, shape: Shape) -> tuple[dict[int, str], Explanation]:
    return compared(selector.tree, shape), selector.explain(shape)


def _traffic(results: Results | None, selector: TreeSelector) -> dict[int, Traffic]:
    try:
        return traffic(Times.of(results), selector) if results else {}
    except InputError:  # The results are of kernels that no tree chooses.
        return {}


class HeuristicView(DocumentView):
    document: HeuristicFile
    has_kernels = can_benchmark = True
    panel_titles = ("Trees", "Why this kernel", "Node details")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.tree: Tree | None = None
        self._saved: HeuristicFile | None = None
        self._selector: TreeSelector | None = None
        self._preview: Tree | None = None
        self._follows_shape = self._needs_framing = True
        self._needs_scrolling = False
        self.canvas = HeuristicCanvas()
        self.tree_commands = TreeCommands(self)
        self.search = QLineEdit(placeholderText="Find a test, a leaf or #node", clearButtonEnabled=True)
        self.search.setAccessibleName("Find in tree")
        self._status = ElidedLabel()
        self.constant_rhs = ticked("Constant RHS", "Weights are. For floats, ACL runs the native kernel otherwise")
        bar = row(
            self.search, self._status, self.constant_rhs, button("Fit", self._fit, "Fit the tree to the view"), margin=4
        )
        bar.setStretch(0, 1)
        bar.setStretch(1, 1)
        self.traffic_caption = ElidedLabel()
        self.traffic_caption.setContentsMargins(4, 2, 4, 2)
        self.traffic_caption.hide()
        self.boundaries = BoundaryMap()
        self.map = MapPanel(context, self.boundaries)
        self.mark_changes = ticked("Mark changes", "Hatch the shapes whose leaf differs from the saved file's")
        self.map.controls.addWidget(self.mark_changes)
        self.source = SourceView(context.jobs)
        pages = {"Shape map": self.map, "Source": self.source}
        drawing = holding(column(bar, self.canvas, self.traffic_caption))
        self.setLayout(column(folding := FoldingPages("Tree", drawing, pages, 52)))
        self.pages = folding.tabs
        self.outline = self._outline = HeuristicOutline()
        self.explanation = self._explanation = ExplanationPanel()
        self.details = self._details = NodeDetails()
        self._connect()

    def _connect(self) -> None:
        self.canvas.node_selected.connect(self._node_chosen)
        self.canvas.node_activated.connect(self._edit_node)
        self.canvas.dropped.connect(self.tree_commands.drop)
        self.search.returnPressed.connect(self._search)
        self.constant_rhs.toggled.connect(self._refresh)
        self.mark_changes.toggled.connect(self._refresh)
        self.boundaries.boundary_moved.connect(self._preview_condition)
        self.boundaries.boundary_released.connect(self._end_preview)
        self.boundaries.shape_picked.connect(self._shape_changed)
        self.pages.currentChanged.connect(self._update_source)
        self._outline.trees.tree_chosen.connect(self.show_tree)
        self._outline.payload_palette.payload_activated.connect(self.tree_commands.place)
        self._explanation.kernel_clicked.connect(self.canvas.select)
        self.context.shape_changed.connect(self._shape_changed)
        self.context.results_changed.connect(self._weigh)

    @override
    def show_document(self, document: Document, saved: Document | None) -> None:
        assert isinstance(document, HeuristicFile)
        old = {tree.id: tree for tree in self.document.trees} if self._selector else {}
        self.document, self._saved = document, saved if isinstance(saved, HeuristicFile) else None
        # An edit or an undo shows the tree that it changed.
        changed = [tree.id for tree in document.trees if old and tree is not old.get(tree.id)]
        current = self.tree.id if self.tree else -1
        self.show_tree(changed[0] if changed and current not in changed else current)

    def show_tree(self, number: int) -> None:
        trees = self.document.trees
        usual = next((tree for tree in trees if len(tree.nodes) > 1), trees[-1] if trees else None)
        tree = next((tree for tree in trees if tree.id == number), usual)
        is_new = not (tree and self.tree and (tree.id, tree.key) == (self.tree.id, self.tree.key))
        self.tree, self._preview = tree, None
        self.canvas.show_heuristic(self.document, tree, is_new=is_new)
        self.boundaries.show_tree(tree if self.document.is_sound else None)
        self._outline.trees.show_trees(self.document, tree)
        self._outline.payload_palette.show_for(tree)
        if is_new:
            self._follows_shape = self._needs_framing = True
        self._status.show_text(f"{tree.key}, {counted(len(tree.nodes), 'node')}" if tree else "")
        self.map.setEnabled(tree is not None)
        if tree and self._selector is None:
            self.context.suggest_shape(self.document.selector(tree).typical_shape())
        self._refresh()
        self._show_selection()

    def commit(self, document: HeuristicFile, name: str) -> None:
        if document is not self.document:
            self.edited.emit(document, name)

    @override
    def show_line(self, line: int) -> None:
        self.context.jobs.submit(
            self, "Finding the line", partial(self.document.node_on, line), partial(self._show_place, line)
        )

    def _show_place(self, line: int, place: tuple[int, int | None] | None) -> None:
        if place:
            self.show_tree(place[0])
            if self.tree and place[1] in self.tree.nodes:
                self._needs_framing = False
                self.canvas.select(place[1])
        if not place or place[1] is None or not self.document.is_sound:
            self.pages.setCurrentWidget(self.source)
        self.context.jobs.cancel(self, "Writing the source")
        self._show_source((self.document, line))

    @override
    def pictures(self) -> dict[str, QWidget]:
        pictures: dict[str, QWidget] = {"tree": self.canvas, "map": self.map.figure} if self.tree else {}
        return pictures | ({"layout": self._details.drawing} if self._details.drawing.fields else {})

    @override
    def for_export(self, picture: QWidget) -> QWidget:
        return TreePicture(self.canvas) if picture is self.canvas else picture

    @override
    def subject(self) -> object:
        return self._selector

    @override
    def selector(self) -> TreeSelector | None:
        return self._selector

    @override
    def server(self) -> TreeSelector | None:
        return self._selector

    @override
    def commands(self) -> list[QAction]:
        return self.tree_commands.actions

    @override
    def set_options(self, options: Mapping[str, Any]) -> None:
        if any(key := [options[name] for name in ("ip", "data_type", "kind")]):
            self.show_tree(self.document.tree(*key).id)
        self.constant_rhs.setChecked(not options["variable_rhs"])
        if options["view"] in (None, "tree"):
            self.canvas.unfold_all()
        self.map.set_options(options)

    @override
    def choices(self) -> list[Choice]:
        if not self.tree or not self._selector:
            raise InputError("the file has no tree")
        shape, at = self.context.shape, self.canvas.selected
        at = self.tree.path_of(shape)[-1] if at is None or self._follows_shape else at
        return self.runnable(partial(self._selector.choice, shape=shape), self._leaves_under(at))

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._ask()
        self._weigh()

    def _weigh(self) -> None:
        if self._selector and self.isVisible() and (self.context.results or self.canvas.footnotes):
            work = partial(_traffic, self.context.results, self._selector)
            self.context.jobs.submit(self, "Weighing the tree", work, self._show_traffic)

    def _show_traffic(self, found: dict[int, Traffic]) -> None:
        root = found.get(0)
        self.traffic_caption.show_text(root.caption if root else "")
        self.traffic_caption.setVisible(root is not None)
        total = root.lost if root and root.lost else 1
        self.canvas.show_footnotes({at: Footnote(str(each), each.lost / total) for at, each in found.items()})

    def _leaves_under(self, at: int | None) -> list[int]:
        tree = self.tree
        return [leaf for leaf, _ in tree.walk(at) if tree.value(leaf)] if tree and at is not None else []

    def _refresh(self) -> None:
        if (tree := self._preview or self.tree) is None:
            self._selector = None
            self._explanation.show_html("")
            return
        document = self.document.with_trees(tree) if self._preview else self.document
        self._selector = selector = document.selector(tree, constant_rhs=self.constant_rhs.isChecked())
        before = self._saved.find(tree.key) if self._saved and self.mark_changes.isChecked() else None
        baseline = self._saved.selector(before) if self._saved and before and before is not tree else None
        self._ask()
        self._weigh()
        self.server_changed.emit()
        self.map.show_selector(selector, selector.colourings(), baseline)

    def _shape_changed(self) -> None:
        self._follows_shape = self._needs_scrolling = True
        self._ask()

    def _ask(self) -> None:
        if self._selector and self.isVisible():
            self.context.jobs.submit(
                self, "Selecting", partial(_answer, self._selector, self.context.shape), self._show_answer
            )

    def _show_answer(self, answer: tuple[dict[int, str], Explanation]) -> None:
        values, explanation = answer
        if not self.tree or not values.keys() <= self.tree.nodes.keys():
            return
        self._explanation.show_explanation(explanation)
        self.canvas.path = {at: value and f"is {value}" for at, value in values.items()}
        if self._follows_shape and self.canvas.targets is None:
            self.canvas.selected = leaf = list(values)[-1]
            if self._needs_scrolling or self._needs_framing:  # An edit leaves the canvas where it is.
                self._needs_scrolling = False
                self.canvas.reveal(leaf)
            if self._needs_framing:
                self._needs_framing = False
                self.canvas.fit(values if len(self.canvas.shown) > _FRAMED_WHOLE else (), least_scale=0.55)
                self.canvas.reveal(leaf)
            self._show_selection()
        self.canvas.update()

    def _node_chosen(self) -> None:
        self._follows_shape = False
        self._show_selection()

    def _show_selection(self) -> None:
        self.boundaries.light(self._leaves_under(self.canvas.selected), dim_others=not self._follows_shape)
        self._details.show_node(self.tree, self.canvas.selected)
        self._update_source()

    def _update_source(self) -> None:
        if self.pages.currentWidget() is self.source:
            work = partial(_with_line, self.document, self.tree, self.canvas.selected)
            self.context.jobs.submit(self, "Writing the source", work, self._show_source)

    def _show_source(self, found: tuple[HeuristicFile, int | None]) -> None:
        document, line = found
        self.source.text.show_lines(document.lines)
        if line:
            self.source.text.mark(line - 1, line)

    def _edit_node(self) -> None:
        self.attempt(self.tree_commands.edit)

    def _fit(self) -> None:
        self.canvas.fit()

    def _search(self) -> None:
        if self.tree and self.search.text().strip():
            work = partial(find_node, self.tree, self.search.text(), self.canvas.selected)
            self.context.jobs.submit(self, "Searching", work, self._found)

    def _found(self, node: int | None) -> None:
        if self.tree and node in self.tree.nodes:
            self.canvas.scale = max(self.canvas.scale, 0.75)
            self.canvas.select(node)
        else:
            self.context.tell(f"No node matches {self.search.text()}.")

    def _preview_condition(self, branch: int, condition: Condition) -> None:
        if self.tree:
            self._preview = with_condition(self.tree, branch, condition)
            self.canvas.show_tree(HeuristicSource(self._preview), is_new=False)
            self.context.tell(f"Node {branch}: {condition}. Esc cancels.")
            self._refresh()

    def _end_preview(self, keep: bool) -> None:
        moved, self._preview = self._preview, None
        self.context.tell("")
        if keep and moved:
            self.commit(self.document.with_trees(moved), "Move threshold")
        if self.tree:
            self.show_tree(self.tree.id)


def _with_line(document: HeuristicFile, tree: Tree | None, node: int | None) -> tuple[HeuristicFile, int | None]:
    return document, (len(document.lines) and tree and document.line_of(tree.id, node)) or None
