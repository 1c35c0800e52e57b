"""The selected node: a leaf's fields and layout, or a branch's test."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea

from ...engine.domain.acl_configs import MEANINGS, named, short
from ...engine.mlgo.checks import leaf_finding
from ...engine.mlgo.regions import region_of
from ...engine.mlgo.tree import Branch, Tree
from ...engine.plumbing.words import capitalised
from ..common import theme
from ..common.parts import STRETCH, column, holding, label
from .leaf_drawing import LeafDrawing


class NodeDetails(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.heading = label(tone="heading", wrap=True)
        self.finding = label(tone="warning", wrap=True)
        self.drawing = LeafDrawing()
        self.text = label(wrap=True)
        self.text.setTextFormat(Qt.TextFormat.RichText)
        top, bottom = column(self.heading, self.finding, margin=theme.MARGIN), column(self.text, margin=theme.MARGIN)
        content = holding(column(top, self.drawing, bottom, STRETCH))
        content.setBackgroundRole(self.palette().ColorRole.Base)
        self.setWidget(content)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_node(self, tree: Tree | None, at: int | None) -> None:
        heading, finding, fields, text = "", "", None, "Select a node. Enter edits it."
        if tree and at is not None:
            region = region_of(tree, at)
            if isinstance(node := tree.nodes[at], Branch):
                heading, finding = f"Node {at}: {node.condition}", "" if region else "No shape reaches this branch."
                text = "Enter edits the test. Drag the node onto another to swap them."
            else:
                heading, text = f"Node {at}: {short(tree.key.kind, node.value)}", ""
                finding = found[2] if node.value and (found := leaf_finding(tree, node.value, region)) else ""
                if isinstance(node.value, tuple):
                    fields = named(tree.key.kind, node.value)
                    text = "<br>".join(
                        f"<b>{name} = {number}</b>&nbsp; {escape(MEANINGS[name])}" for name, number in fields.items()
                    )
        self.heading.setText(heading)
        self.finding.setText(capitalised(finding))
        self.finding.setVisible(bool(finding))
        self.drawing.show_config(fields)
        self.text.setText(text)
