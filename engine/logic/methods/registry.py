"""Every selection method, by the library type that a logic file names."""

from .decision_tree import DecisionTree
from .euclidean import Euclidean
from .exact import Equality, Range
from .grid import GridBased
from .method import Method
from .origami.prediction import Prediction
from .undecided import FreeSize, Learned

METHODS: dict[str, type[Method]] = {
    "Equality": Equality,
    "Range": Range,
    "GridBased": GridBased,
    "Euclidean": Euclidean,
    "DecisionTree": DecisionTree,
    "FreeSize": FreeSize,
    "Prediction": Prediction,
    "MLPClassification": Learned,
    "EmbeddingSimilarity": Learned,
}


def method_named(library_type: str) -> type[Method]:
    return METHODS.get(library_type, Method)
