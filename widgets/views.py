"""Which view shows which kind of document."""

from .blas.view import RulesView
from .common.document_view import DocumentView
from .diff.view import DiffView
from .library.view import LibraryView
from .logic.view import LogicView
from .mlgo.view import HeuristicView
from .sparse.view import SparseView
from .target.view import TargetView
from .workload.view import WorkloadView

VIEWS: dict[str, type[DocumentView]] = {
    "logic": LogicView,
    "mlgo": HeuristicView,
    "sparse": SparseView,
    "library": LibraryView,
    "workload": WorkloadView,
    "target": TargetView,
    "diff": DiffView,
    "blas": RulesView,
}
