"""The editor of a heuristic file: the tree above its shape map, linked both ways."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget
from typing_extensions import override

from ...engine import InputError, Shape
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
from ..common.document_view import ViewOptions
from ..common.folding_pages import FoldingPages
from ..common.parts import ElidedLabel, button, column, holding, row, ticked
from ..common.source_view import SourceView
from ..shape_map.selector_view import SelectorView
from ..state.services import Services
from ..tree.drawing import Footnote
from .boundary_map import BoundaryMap
from .canvas import HeuristicCanvas, HeuristicSource
from .commands import TreeCommands
from .details import NodeDetails
from .outline import HeuristicOutline

_FRAMED_WHOLE = 25


def _traffic(results: Results | None, selector: TreeSelector) -> dict[int, Traffic]:
    try:
        return traffic(Times.of(results), selector) if results else {}
    except InputError:  # The results are of kernels that no tree chooses.
        return {}


class HeuristicView(SelectorView[HeuristicFile, TreeSelector]):
    panel_titles = ("Trees", "Why this kernel", "Node details")

    def __init__(self, services: Services) -> None:
        super().__init__(services, boundaries := BoundaryMap())
        self.boundaries = boundaries
        self.tree: Tree | None = None
        self._saved: HeuristicFile | None = None
        self._preview: Tree | None = None
        self._follows_shape = self._needs_framing = True
        self._needs_scrolling = False
        self.canvas = HeuristicCanvas()
        self.tree_commands = TreeCommands(self, self.canvas)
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
        self.mark_changes = ticked("Mark changes", "Hatch the shapes whose leaf differs from the saved file's")
        self.map.controls.addWidget(self.mark_changes)
        self.source = SourceView(self.jobs)
        pages = {"Shape map": self.map, "Source": self.source}
        drawing = holding(column(bar, self.canvas, self.traffic_caption))
        self.setLayout(column(folding := FoldingPages("Tree", drawing, pages, 52)))
        self.pages = folding.tabs
        self.outline, self.details = HeuristicOutline(), NodeDetails()
        self.panels = self.outline, self.explanation, self.details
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
        self.boundaries.shape_picked.connect(self.follow_shape)
        self.pages.currentChanged.connect(self._update_source)
        self.outline.trees.tree_chosen.connect(self.show_tree)
        self.outline.palette_list.payload_activated.connect(self.tree_commands.place)
        self.explanation.kernel_clicked.connect(self.canvas.select)
        self.context.results_changed.connect(self._weigh)

    @override
    def show_document(self, document: HeuristicFile, saved: HeuristicFile | None) -> None:
        old = {tree.id: tree for tree in self.document.trees} if self.selector else {}
        self.document, self._saved = document, saved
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
        self.outline.trees.show_trees(self.document, tree)
        self.outline.palette_list.show_for(tree)
        if is_new:
            self._follows_shape = self._needs_framing = True
        self._status.show_text(f"{tree.key}, {counted(len(tree.nodes), 'node')}" if tree else "")
        self.map.setEnabled(tree is not None)
        if tree and self.selector is None:
            self.context.suggest_shape(self.document.selector(tree).typical_shape())
        self._refresh()
        self._show_selection()

    def show_line(self, line: int) -> None:
        self.jobs.submit(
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
        self.jobs.cancel(self, "Writing the source")
        self._show_source((self.document, line))

    @override
    def pictures(self) -> dict[str, QWidget]:
        pictures: dict[str, QWidget] = {"tree": self.canvas, "map": self.map.figure} if self.tree else {}
        return pictures | ({"layout": self.details.drawing} if self.details.drawing.fields else {})

    def subject(self) -> object:
        return self.selector

    def set_options(self, options: ViewOptions) -> None:
        query = options.query
        if query.ip or query.data_type or query.kind:
            self.show_tree(self.document.tree(query.ip, query.data_type, query.kind).id)
        self.constant_rhs.setChecked(not query.variable_rhs)
        if options.is_unfolded:
            self.canvas.unfold_all()

    @override
    def choices(self) -> list[Choice]:
        if not self.tree or not self.selector:
            raise InputError("the file has no tree")
        shape, at = self.context.shape, self.canvas.selected
        at = self.tree.path_of(shape)[-1] if at is None or self._follows_shape else at
        return self.runnable(partial(self.selector.choice, shape=shape), self._leaves_under(at))

    @override
    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._weigh()

    def _weigh(self) -> None:
        if self.selector and self.isVisible() and (self.context.results or self.canvas.footnotes):
            work = partial(_traffic, self.context.results, self.selector)
            self.jobs.submit(self, "Weighing the tree", work, self._show_traffic)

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
            self.use_selector(None)
            self.explanation.show_html("")
            return
        document = self.document.with_trees(tree) if self._preview else self.document
        selector = document.selector(tree, constant_rhs=self.constant_rhs.isChecked())
        before = self._saved.find(tree.key) if self._saved and self.mark_changes.isChecked() else None
        baseline = self._saved.selector(before) if self._saved and before and before is not tree else None
        self.use_selector(selector, selector.colourings(), baseline)
        self._weigh()

    @override
    def follow_shape(self) -> None:
        self._follows_shape = self._needs_scrolling = True
        self._answer = None  # A click on the current shape selects its leaf again.
        super().follow_shape()

    @override
    @staticmethod
    def trace(selector: TreeSelector, shape: Shape) -> dict[int, str]:
        return compared(selector.tree, shape)

    @override
    def show_answer(self, explanation: Explanation, values: dict[int, str], /) -> None:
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
        self.details.show_node(self.tree, self.canvas.selected)
        self._update_source()

    def _update_source(self) -> None:
        if self.pages.currentWidget() is self.source:
            work = partial(_with_line, self.document, self.tree, self.canvas.selected)
            self.jobs.submit(self, "Writing the source", work, self._show_source)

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
            self.jobs.submit(self, "Searching", work, self._found)

    def _found(self, node: int | None) -> None:
        if self.tree and node in self.tree.nodes:
            self.canvas.scale = max(self.canvas.scale, 0.75)
            self.canvas.select(node)
        else:
            self.messages.tell(f"No node matches {self.search.text()}.")

    def _preview_condition(self, branch: int, condition: Condition) -> None:
        if self.tree:
            self._preview = with_condition(self.tree, branch, condition)
            self.canvas.show_tree(HeuristicSource(self._preview), is_new=False)
            self.messages.tell(f"Node {branch}: {condition}. Esc cancels.")
            self._refresh()

    def _end_preview(self, keep: bool) -> None:
        moved, self._preview = self._preview, None
        self.messages.tell("")
        if keep and moved:
            self.commit(self.document.with_trees(moved), "Move threshold")
        if self.tree:
            self.show_tree(self.tree.id)


def _with_line(document: HeuristicFile, tree: Tree | None, node: int | None) -> tuple[HeuristicFile, int | None]:
    return document, (len(document.lines) and tree and document.line_of(tree.id, node)) or None
