"""One call of a routine on random data, at which its rules are compared with central differences."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..routine import Routine
from ..tablegen.records import Dag
from .calls import MAX_LENGTH, array_view, kernel_arguments
from .evaluator import Evaluator, Frame
from .memory import ROW_MAJOR, Buffer, Pointer, RuleError, Value, described
from .reference import SOLVERS, Reference

STEP, TOLERANCE = 1e-5, 1e-6
_COPIED_AFTER_THE_CALL = ("potrf", "trtrs")
_RULES_RUN_BACKWARDS = ("trtrs",)
_DOMINANT_DIAGONAL = 6.0


class _Interpreter(Evaluator):
    """Uninitialised memory holds NaN, since reading it is harmless unless it reaches a result."""

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.unset_read: RuleError | None = None
        self.stray_write: RuleError | None = None

    def perform(self, dag: Dag, reference: Reference, named: dict[str, Any]) -> float | None:
        signature = reference.signature
        arguments = kernel_arguments(signature, named)
        clears = any(value == 1 for value in dag.operator.fields.values())
        result = reference.kernel(*arguments.values(), **{"clears": clears} if signature.name == "MemcpyMatAdd" else {})
        for name in signature.extents:
            buffer = named[name].buffer
            self._note_unset(dag, buffer, arguments[name])
            if buffer.role == "read-only" and name in signature.mutable and arguments[name].size:
                self.stray_write = RuleError(f"{signature.name} overwrites {buffer.name}", dag.place)
        return result

    def allocate(self, name: str, size: int, *, zeroed: bool) -> Pointer:
        if not 0 <= size <= MAX_LENGTH:
            raise RuleError(f"the temporary {name} would have {size:,} elements, out of all proportion to the call")
        return Pointer(Buffer(f"the temporary {name}", np.full(size, 0.0 if zeroed else np.nan), "temporary"))

    def load(self, dag: Dag, pointer: Pointer) -> float:
        self._note_unset(dag, pointer.buffer, view := pointer.view((1,), (1,)))
        return float(view[0])

    def _note_unset(self, dag: Dag, buffer: Buffer, view: np.ndarray) -> None:
        if buffer.role == "temporary" and np.isnan(view).any():
            self.unset_read = RuleError(f"it reads an uninitialised part of {buffer.name}", dag.place)

    def number(self, dag: Dag) -> float:
        """Return the one number that the rule must yield, or 0 if nothing ran."""
        values = self.evaluate(dag) or [0.0]
        if len(values) != 1 or not isinstance(values[0], float):
            raise RuleError(f"the rule must yield one real number, not {', '.join(map(described, values))}", dag.place)
        return values[0]


class Trial:
    """`settings` has the layout, flags, lengths and strides, by the names of the reference."""

    def __init__(self, routine: Routine, reference: Reference, settings: Mapping[str, Any]) -> None:
        self.routine, self._reference = routine, reference
        signature = reference.signature
        self._standard = dict(zip(routine.types, signature.types, strict=True))
        self._settings = {name: settings[each] for name, each in self._standard.items() if each in settings}
        random = np.random.default_rng(0)

        def drawn(size: int) -> np.ndarray:
            # Away from 0 and 1, where a missing factor would not show.
            return random.uniform(0.3, 0.9, size) * np.where(random.random(size) < 0.5, -1, 1)

        sizes = {name: _buffer_size(signature, self._standard[name], settings) for name in routine.active}
        self._before = {name: drawn(size) for name, size in sizes.items()}
        self._seeds = {name: drawn(size) for name, size in sizes.items()}
        self._returned_seed = drawn(1 if routine.has_active_return else 0)
        self._work = {name: data.copy() for name, data in self._before.items()}
        named = dict(settings) | {self._standard[name]: value for name, value in self._values(self._work).items()}
        self._arguments = kernel_arguments(signature, named)
        if routine.name in SOLVERS:
            np.fill_diagonal(array_view(signature, "A", named), _DOMINANT_DIAGONAL + drawn(len(self._arguments["A"])))
            self._before = {name: data.copy() for name, data in self._work.items()}
        self._jacobians: dict[str, np.ndarray] = {}

    def __str__(self) -> str:
        shown = (f"{name}={value}" for name, value in self._settings.items() if self.routine.types[name] != "info")
        return f"{self.routine.name}({', '.join(shown)})"

    def check_reverse(self, tested: Sequence[str], *, cached: bool) -> None:
        """Raise `RuleError` unless the tested adjoints are right, with the written arrays also active."""
        routine, active = self.routine, {*tested, *self.routine.mutable}
        rules = [rule for rule in routine.rules if rule.argument in active]
        shadows = {name: self._seeds[name].copy() for name in active}
        frame = Frame(
            routine,
            self._primal(self._after),
            self._values(shadows, "the shadow of "),
            {name: self._copy(name) for name, always in routine.kept(active).items() if always or cached},
            float(self._returned_seed[0]) if routine.has_active_return else None,
        )
        runs = {rule.argument: (_Interpreter(frame), rule.dag) for rule in rules}
        for name, (run, dag) in reversed(runs.items()) if routine.name in _RULES_RUN_BACKWARDS else runs.items():
            if not dag.shadows <= active:
                continue
            if routine.types[name] == "fp":
                shadows[name] += run.number(dag)
            else:
                run.evaluate(dag)
        weights = self._outputs(self._seeds, self._returned_seed)
        for name in tested:
            wanted = weights @ self._jacobian(name) + (0 if name in routine.mutable else self._seeds[name])
            label = f"the adjoint of {name}" if routine.types[name] == "fp" else f"element {{}} of the shadow of {name}"
            _compare(label, shadows[name], wanted, *runs[name])

    def check_forward(self, tested: Sequence[str]) -> None:
        routine, dag = self.routine, self.routine.forward
        active = [name for name in routine.active if name in tested or name in routine.mutable]
        shadows = {name: self._seeds[name].copy() for name in active}
        runs_after = "Seq" in dag.operator.classes and not dag.operator.fields["start"]
        primal = self._primal(self._after if runs_after else self._before)
        inputs = set(active) - set(routine.mutable)
        run = _Interpreter(Frame(routine, primal, self._values(shadows, "the shadow of ", inputs), is_forward=True))
        results = {f"element {{}} of the shadow of {name}": shadows[name] for name in routine.mutable}
        if routine.has_active_return:
            results["the tangent of the result"] = np.array([run.number(dag)])
        else:
            run.evaluate(dag)
        wanted = np.sum([self._jacobian(name) @ self._seeds[name] for name in active], axis=0)
        for label, found in results.items():
            _compare(label, found, wanted[: found.size], run, dag)
            wanted = wanted[found.size :]

    def _values(
        self, data: Mapping[str, np.ndarray], prefix: str = "", fixed: Collection[str] = ()
    ) -> dict[str, Value]:
        return {
            name: float(each[0])
            if self.routine.types[name] == "fp"
            else Pointer(Buffer(prefix + name, each, "read-only" if name in fixed else "writable"))
            for name, each in data.items()
        }

    def _primal(self, data: Mapping[str, np.ndarray]) -> dict[str, Value]:
        return self._settings | self._values({name: each.copy() for name, each in data.items()}, fixed=data)

    def _copy(self, name: str) -> Pointer:
        """Copy the array as Enzyme does: by its declared extents, and by columns whatever the layout."""
        routine = self.routine
        data = (self._after if routine.name in _COPIED_AFTER_THE_CALL else self._before)[name]
        stride = routine.stride_of(name)
        step = self._settings[stride] if stride else 1
        steps = (1, step) if routine.types[name] == "mldData" else (step, 0)
        try:
            view = Pointer(Buffer(name, data)).view(routine.matrix_shape(name, self._settings), steps)
        except RuleError as error:
            raise RuleError(f"while {name} is cached by columns, {error}") from None
        return Pointer(Buffer(f"the cached copy of {name}", view.flatten("F")))

    def _outputs(self, data: Mapping[str, np.ndarray], returned: Any) -> np.ndarray:
        return np.concatenate([*(data[name] for name in self.routine.mutable), returned])

    def _run(self, name: str, index: int, change: float) -> np.ndarray:
        """Change one input number, and return the written buffers and the result."""
        for each in (name, *self.routine.mutable):
            self._work[each][:] = self._before[each]
        self._work[name][index] += change
        scalar = {self._standard[name]: self._work[name][0]} if self.routine.types[name] == "fp" else {}
        result = self._reference.kernel(*(self._arguments | scalar).values())
        outputs = self._outputs(self._work, [] if result is None else [result])
        if name not in self.routine.mutable:
            self._work[name][index] = self._before[name][index]
        return outputs

    @cached_property
    def _after(self) -> dict[str, np.ndarray]:
        self._run(self.routine.active[0], 0, 0.0)
        return {name: data.copy() for name, data in self._work.items()}

    def _jacobian(self, name: str) -> np.ndarray:
        if name not in self._jacobians:
            indexes = range(self._before[name].size)
            columns = [self._run(name, index, STEP) - self._run(name, index, -STEP) for index in indexes]
            self._jacobians[name] = np.array(columns).T / (2 * STEP)
        return self._jacobians[name]


def _buffer_size(signature: Routine, name: str, settings: Mapping[str, Any]) -> int:
    if signature.types[name] == "fp":
        return 1
    (rows, columns), stride = signature.matrix_shape(name, settings), signature.stride_of(name)
    step = settings[stride] if stride else 1
    if signature.types[name] == "mldData":
        return step * (rows if settings["layout"] == ROW_MAJOR else columns)
    return (rows - 1) * step + 1


def _compare(label: str, found: np.ndarray, wanted: np.ndarray, run: _Interpreter, dag: Dag) -> None:
    """`label` has braces where an element's index goes."""
    agrees = np.abs(found - wanted) <= TOLERANCE * (1 + np.abs(wanted))
    if run.stray_write:
        raise run.stray_write
    if not agrees.all():
        index = int(agrees.argmin())
        if run.unset_read and np.isnan(found[index]):
            raise run.unset_read
        numbers = f"{found[index]:.7g}, and finite differences give {wanted[index]:.7g}"
        raise RuleError(f"{label.format(index)} is {numbers}", dag.place)
