"""Origami's reasons in words. Its cycles rank well but tell the time badly, so they are given only as ratios."""

from collections.abc import Iterator

import numpy as np

from ....plumbing.words import counted
from ..method import Case
from .model import BAND, BARRED, Gates, Model

_GATE_WORDS = dict(
    zip(
        Gates._fields,
        (
            "the input tiles do not fit in LDS",
            "a small batched GEMM must fit in one tile",
            "a kernel without matrix instructions does not suit this GEMM",
            "the cache hints (NonTemporalA and NonTemporalB) do not suit this shape",
        ),
        strict=True,
    )
)


class Reasons:
    """One shape's ranking."""

    def __init__(self, model: Model, case: Case) -> None:
        self._model, self._case = model, case
        self._cycles = model.latencies(case.sizes)[:, 0]
        gates = np.hstack(model.gates(case.sizes))
        self._gate_of = np.where(gates.any(axis=1), gates.argmax(axis=1), -1)

    def _kind(self, solution: int) -> int:
        return int(self._model.kind_of[self._model.positions.searchsorted(solution)])

    def _gate(self, kind: int) -> str:
        return _GATE_WORDS[Gates._fields[self._gate_of[kind]]]

    def gated(self) -> Iterator[str]:
        gate_of = self._gate_of[self._model.kind_of]
        for gate, words in enumerate(_GATE_WORDS.values()):
            if count := int((gate_of == gate).sum()):
                yield f"It rules out {counted(count, 'solution')} because {words}."

    def winner(self) -> Iterator[str]:
        model, kind, device = self._model, self._kind(self._case.entry), self._case.setting.device
        if self._cycles[kind] == BARRED:
            yield f"The pick is itself ruled out, because {self._gate(kind)}, but nothing better is usable."
            return
        excess = self._cycles[kind] / self._cycles.min() - 1
        if not excess:
            yield "The pick has the lowest latency."
        elif excess < BAND:
            yield f"The pick is {excess:.2%} above the lowest latency. Within {BAND:.0%}, the larger tile goes first."
        else:
            yield f"The pick is {excess:.1%} above the lowest latency, and nothing before it is usable."
        costs = model.tiles.costs(self._case.sizes)
        own = {name: float(values[model.tile_of[kind], 0]) for name, values in costs._asdict().items()}
        bounds = {"compute": float(model.compute[kind, 0]), "L2": own["l2"]}
        bounds |= {"the last-level cache": own["mall"], "memory": own["memory"]}
        first, second, *_ = sorted(bounds, key=lambda name: -bounds[name])
        yield f"Its K loop is bound by {first}; {second} needs {bounds[second] / bounds[first]:.0%} as long."
        split = f"K split {own['split']:.0f} ways" if own["split"] > 1 else "K not split"
        yield (
            f"The model assumes {counted(int(own['rounds']), 'round')} on {own['busy']:.0f} of "
            f"{device and device.compute_units} CUs, with {split}; the grid at launch may differ. "
            f"Whole tiles make {own['padding']:.2f}× the work."
        )

    def behind(self, solution: int) -> str:
        kind, winner = self._kind(solution), self._kind(self._case.entry)
        if self._cycles[kind] == BARRED:
            return f"It is ruled out because {self._gate(kind)}."
        excess = self._cycles[kind] / self._cycles[winner] - 1
        if not excess:
            is_same_tile = self._model.tile_of[kind] == self._model.tile_of[winner]
            return f"Its latency equals the pick's, which {'is listed first' if is_same_tile else 'wins the tie'}."
        if excess > 0:
            return f"Its latency is {excess:.{1 if excess >= BAND else 2}%} above the pick's."
        return (
            f"Its latency is {-excess:.2%} below the pick's, but within {BAND:.0%} of the best the tile with more "
            "arithmetic for each element goes first."
        )
