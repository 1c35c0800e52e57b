"""One rule, for the tree canvas."""

from collections.abc import Sequence

from ...engine.blas.readable import expression
from ...engine.blas.tablegen.records import SHADOWS, Dag, Operand
from ..tree.drawing import NodeLook

_CALL_COLOUR = 0


def _is_simple(operand: Operand) -> bool:
    return not isinstance(operand.value, Dag) or operand.value.operator.name in SHADOWS


class RuleSource:
    """Runs of plain operands share a node, or a call of gemm would be fourteen nodes high."""

    edge_names: Sequence[str] = ()

    def __init__(self, dag: Dag) -> None:
        self.nodes: list[list[Operand]] = [[Operand(dag, None, dag.place)]]
        self._parents, self._children = [0], [[]]
        for at, (first, *_) in enumerate(self.nodes):  # It grows as it is walked.
            for operand in () if _is_simple(first) else first.value.operands:
                last = self.nodes[self._children[at][-1]] if self._children[at] else []
                if last and len(last) < 5 and _is_simple(last[0]) and _is_simple(operand):
                    last.append(operand)
                else:
                    self._children[at].append(len(self.nodes))
                    self.nodes.append([operand])
                    self._parents.append(at)
                    self._children.append([])

    def __contains__(self, node: int) -> bool:
        return 0 <= node < len(self.nodes)

    def children(self, node: int) -> Sequence[int]:
        return self._children[node]

    def path_to(self, node: int) -> list[int]:
        return [*self.path_to(self._parents[node]), node] if node else [0]

    def look(self, node: int) -> NodeLook:
        operands = self.nodes[node]
        if _is_simple(operands[0]):
            return NodeLook(", ".join(map(expression, operands)))
        operator = operands[0].value.operator
        if "BlasCall" in operator.classes:
            return NodeLook(operator.fields["s"], "call", _CALL_COLOUR)
        return NodeLook(operator.name, str(operator).removeprefix(operator.name)[1:-1].replace('"', ""))
