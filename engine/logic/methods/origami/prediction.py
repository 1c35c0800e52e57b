"""The Prediction method, which has no table: it takes the first usable solution in Origami's order."""

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from ....domain.devices import MODEL_NUMBERS
from ....domain.release import GENERATION_NAMES, is_rocm_7
from ....domain.shape import Sizes
from ....plumbing.errors import InputError
from ....plumbing.progress import checkpoint
from ....plumbing.words import counted, listed
from ..method import Case, Contents, Method, Setting
from .constants import ARCHITECTURES
from .inputs import OperandBits, RankedSolutions
from .model import Model
from .words import Reasons

_PAIRS_AT_ONCE = 1 << 16
"""Of solutions and shapes. More would fall out of the processor's cache."""


class Prediction(Method):
    decides, needs_device, priority, folder, generation = True, True, 3, "origami", "7.2"
    size_limit = "Origami's integers overflow at 2⁶³ multiplications or 2³¹ tiles"

    def __init__(self, contents: Contents) -> None:
        super().__init__(contents)
        self._models: dict[object, Model] = {}

    @cached_property
    def entry_solutions(self) -> np.ndarray:  # pyright: ignore[reportIncompatibleMethodOverride]
        return np.arange(len(self.solutions))

    @cached_property
    def _candidates(self) -> RankedSolutions:
        return RankedSolutions.of(self.solutions)

    def _operands(self, generation: str) -> OperandBits:
        return OperandBits.of(self.header, generation, is_compiled="GlobalIndex" in self.solutions.names)

    def obstacle(self, setting: Setting) -> str:
        device, release = setting.device, GENERATION_NAMES[setting.generation]
        if not is_rocm_7(setting.generation):
            return f"{release} has no Prediction tables; choose the generation 7.2 or 2026"
        architecture = device.architecture if device else self.header.architecture
        if not (chip := ARCHITECTURES.get(architecture)) or not (chip.has_mall or setting.generation == "2026"):
            return f"the Origami model of {release} does not know {architecture}"
        if not device:
            return "Origami needs a device's clocks and caches, and the device table has no GPU that this table serves"
        if missing := [words for field, words in MODEL_NUMBERS.items() if getattr(device, field) is None]:
            return f"Origami needs the {listed(missing)} of {device.name}, which the device table does not give"
        if min(self._operands(setting.generation)[:3]) < 1:
            return "gemmscope does not model Origami for types that are unknown or narrower than 8 bits"
        if np.isnan(np.hstack(self._candidates[:3])).any(axis=1).all():
            return "no solution gives the macro tile and DepthU that Origami ranks by"
        return ""

    def _model(self, setting: Setting) -> Model:
        device, generation = setting.device, setting.generation
        assert device
        key = generation, device.architecture, device.compute_units, *(getattr(device, each) for each in MODEL_NUMBERS)
        if key not in self._models:
            self._models[key] = Model(self._candidates, self._operands(generation), device, generation)
        return self._models[key]

    def is_beyond(self, sizes: Sizes, setting: Setting) -> np.ndarray:
        return self._model(setting).is_beyond(sizes)

    def pick(self, sizes: Sizes, setting: Setting) -> np.ndarray:
        model, verdicts = self._model(setting), setting.conditions.verdicts(sizes)
        shapes = model.hint_classes(sizes).argsort(kind="stable")
        picks, step = np.empty_like(shapes), max(1, _PAIRS_AT_ONCE // len(model.positions))
        # Once glibc has freed a block this large, it stops returning each chunk's memory, which doubled the time.
        np.empty(32 * _PAIRS_AT_ONCE)
        for start in range(0, len(shapes), step):
            checkpoint()
            part = shapes[start : start + step]
            picks[part] = model.first(model.latencies(sizes.take(part)), partial(verdicts.usable, part))
        return np.where(model.is_beyond(sizes), -1, picks)

    def latencies(self, sizes: Sizes, setting: Setting) -> list[tuple[int, float]]:
        """For one shape, upstream's list of solutions and their cycles, before any predicate is tested."""
        if obstacle := self.obstacle(setting):
            raise InputError(obstacle)
        if (model := self._model(setting)).is_beyond(sizes)[0]:
            raise InputError(f"{sizes.shape(0)} is too large: {self.size_limit}")
        places = model.order(cycles := model.latencies(sizes))
        return list(zip(model.stand_ins[places].tolist(), cycles[model.kind_of[places], 0].tolist(), strict=True))

    def rank(self, sizes: Sizes, setting: Setting) -> Iterator[int]:
        if not self.is_beyond(sizes, setting)[0]:
            is_usable = setting.conditions.hold(sizes, self.entry_solutions)
            yield from dict.fromkeys(each for each, _ in self.latencies(sizes, setting) if is_usable[each])

    def entry_name(self, entry: int, case: Case) -> str:
        order = [solution for solution, _ in self.latencies(case.sizes, case.setting)]
        return f"place {order.index(entry) + 1} of the ranking"

    def explain(self, case: Case) -> Iterator[str]:
        model, device = self._model(case.setting), case.setting.device
        assumed = ", which is assumed since no device was chosen" if case.setting.is_device_assumed else ""
        yield (
            f"Origami ranks {counted(len(model.positions), 'solution')} by their modelled latency on "
            f"{device and device.name}{assumed}."
        )
        if tileless := len(self.solutions) - len(model.positions):
            yield f"It cannot rank {counted(tileless, 'solution')} with no macro tile or DepthU."
        reasons = Reasons(model, case)
        yield from reasons.gated()
        yield from reasons.winner() if case.entry >= 0 else self.explain_miss(case)

    def explain_miss(self, case: Case) -> Iterator[str]:
        if self.is_beyond(case.sizes, case.setting)[0]:
            yield f"The shape is too large: {self.size_limit}."
        elif self.latencies(case.sizes, case.setting):
            yield "No solution in Origami's ranking passes its predicates."
        else:
            yield "Origami rules out every solution."

    def why_behind(self, entry: int, case: Case) -> str:
        return Reasons(self._model(case.setting), case).behind(entry)
