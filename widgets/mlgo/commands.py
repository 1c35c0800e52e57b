"""Every edit of a heuristic file as a menu command with a key, so that none needs the mouse."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt

from ...engine import InputError
from ...engine.domain.acl_configs import GPUS, KINDS, TYPE_KIND
from ...engine.mlgo import edits
from ...engine.mlgo.document import HeuristicFile
from ...engine.mlgo.drops import Drop, Mode, Payload, Taken
from ...engine.mlgo.simplify import simplified
from ...engine.mlgo.tree import Branch, Key, Tree
from ...engine.plumbing.words import counted
from ..common.document_view import DocumentView
from ..common.form import Form, choice
from .canvas import HeuristicCanvas, as_payload
from .forms import condition_form, key_form, leaf_form

_T = TypeVar("_T")


class TreeCommands(QObject):
    def __init__(self, view: DocumentView[HeuristicFile], canvas: HeuristicCanvas) -> None:
        super().__init__(view)
        self._view, self._canvas = view, canvas
        view.add_commands(
            canvas,
            [("&Edit node", "Return", self.edit), ("&Split here…", "Ctrl+T", self._split)],
            [
                ("&Copy subtree", "Ctrl+C", self._copy),
                ("&Paste over", "Ctrl+V", partial(self._paste, "copy")),
                ("&Move copied here", "Ctrl+Shift+V", partial(self._paste, "move")),
                ("S&wap with copied", "Ctrl+Alt+V", partial(self._paste, "swap")),
            ],
            [
                ("&Delete subtree", "Del", self._delete),
                ("Delete branch, keep &yes", "Y", partial(self._collapse, keep_true=True)),
                ("Delete branch, keep &no", "N", partial(self._collapse, keep_true=False)),
                ("Simpl&ify tree", "Ctrl+Shift+I", self._simplify),
            ],
            [
                ("&Add tree…", "", self._add_tree),
                ("Copy &tree to…", "", self._copy_tree),
                ("Name the &GPU…", "", self._name_gpu),
                ("Rem&ove tree", "", self._remove_tree),
            ],
            [("&Fit tree to view", "F", canvas.fit), ("Unfo&ld all", "*", canvas.unfold_all)],
        )
        canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def _tree(self) -> Tree:
        self._view.document.require_sound()
        if self._canvas.heuristic is None:
            raise InputError("the file has no tree; add one with Edit ▸ Add tree")
        return self._canvas.heuristic[1]

    def _selection(self) -> tuple[Tree, int]:
        tree = self._tree()
        if self._canvas.selected is None:
            raise InputError("select a node first")
        return tree, self._canvas.selected

    def _commit(self, name: str, tree: Tree) -> None:
        self._view.commit(self._view.document.with_trees(tree), name)

    def drop(self, drop: Drop, target: int) -> None:
        self._canvas.select(target)
        self._view.attempt(lambda: self._view.commit(drop.apply(target, self._view.context.shape), drop.name(target)))

    def place(self, payload: Payload, mode: Mode = "copy") -> None:
        """Drop on the selected node."""
        self._view.attempt(
            lambda: self.drop(Drop(self._view.document, self._tree(), payload, mode), self._selection()[1])
        )

    def edit(self) -> None:
        tree, at = self._selection()
        if isinstance(node := tree.nodes[at], Branch):
            apply = self._applier("Edit condition", edits.with_condition)
            self._pop_up(condition_form(self._view, "Edit condition", node.condition, apply))
        elif node.value:
            self._pop_up(leaf_form(self._view, tree.key.kind, node.value, self._applier("Edit leaf", edits.with_value)))

    def _applier(self, name: str, edit: Callable[[Tree, int, _T], Tree]) -> Callable[[_T], None]:
        """Return what a form calls to make its edit at the node that is selected now."""
        tree, at = self._selection()
        return lambda entered: self._commit(name, edit(tree, at, entered))

    def _split(self) -> None:
        tree, at = self._selection()
        proposed = edits.dividing_condition(tree, at, "m", self._view.context.shape)
        self._pop_up(condition_form(self._view, "Split here", proposed, self._applier("Split", edits.split)))

    def _pop_up(self, form: Form) -> None:
        canvas, at = self._canvas, self._selection()[1]
        canvas.reveal(at)
        form.pop_up(canvas.mapToGlobal(canvas.transform().mapRect(canvas.box_of(at)).bottomLeft().toPoint()))

    def _copy(self) -> None:
        self._selection()
        self._view.services.clipboard.payload = self._canvas.taken()

    def _paste(self, mode: Mode) -> None:
        if (payload := as_payload(self._view.services.clipboard.payload)) is None:
            raise InputError("copy a subtree or a chosen config first")
        if mode != "copy" and not (isinstance(payload, Taken) and payload.document is self._view.document):
            raise InputError("copy the subtree in this file, with no edit in between, to move or swap it")
        self.place(payload, mode)

    def _delete(self) -> None:
        self._commit("Delete subtree", edits.without(*self._selection()))

    def _collapse(self, *, keep_true: bool) -> None:
        self._commit("Delete branch", edits.collapsed(*self._selection(), keep_true=keep_true))

    def _simplify(self) -> None:
        work, done = partial(simplified, self._tree()), partial(self._simplified, self._view.document, self._tree())
        self._view.jobs.submit(self, "Simplifying", work, done)

    def _simplified(self, document: HeuristicFile, before: Tree, after: Tree) -> None:
        if document is self._view.document:
            self._commit("Simplify", after)
            self._view.messages.tell(f"Simplify removed {counted(len(before.nodes) - len(after.nodes), 'node')}.")

    def _add_tree(self) -> None:
        key = self._canvas.heuristic[1].key if self._canvas.heuristic else Key("g77", "f32", TYPE_KIND)
        key_form(self._view, "Add tree", key, KINDS, partial(self._append, "Add tree", None)).open()

    def _copy_tree(self) -> None:
        tree = self._tree()
        key_form(self._view, "Copy tree to", tree.key, [tree.key.kind], partial(self._append, "Copy tree", tree)).open()

    def _append(self, name: str, copy_of: Tree | None, key: Key) -> None:
        self._view.commit(self._view.document.with_new_tree(key, copy_of), name)

    def _name_gpu(self) -> None:
        old = self._tree().key.ip
        Form(
            self._view, f"Name the GPU of the {old} trees", {"GPU": choice(GPUS, old)}, partial(self._rename, old)
        ).open()

    def _rename(self, old: str, new: str) -> None:
        self._view.commit(self._view.document.with_gpu_renamed(old, new), "Name the GPU")

    def _remove_tree(self) -> None:
        self._view.commit(self._view.document.without_tree(self._tree()), "Remove tree")
