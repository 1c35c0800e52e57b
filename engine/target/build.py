"""Asks a child process to compile a kernel for a target, since LLVM ends the process over some of them."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from ..domain.gemm import Operation, Schedule
from ..domain.recipes import Recipe, as_run
from ..domain.selector import Choice
from ..domain.shape import Shape
from ..plumbing.child import ChildError, in_child, waited
from ..plumbing.errors import InputError
from ..plumbing.progress import checkpoint
from .listing import Listing
from .names import require_function_name
from .target import Target

_T = TypeVar("_T")
_TIME_LIMIT = 60


@dataclass(frozen=True, slots=True)
class Kernel:
    """A kernel has no sizes yet. The default's scratch memory suits a microcontroller."""

    label: str = "the default schedule"
    operation: Operation = field(default_factory=Operation)
    recipe: Recipe = field(default=Schedule(32, 32, 64, 32, 32))

    @classmethod
    def of(cls, choice: Choice) -> Self:
        return cls(f"{choice.label} of {choice.document.name}", choice.operation, choice.recipe())


@dataclass(frozen=True, slots=True)
class Build:
    target: Target
    shape: Shape
    kernel: Kernel = field(default_factory=Kernel)
    name: str = ""

    @property
    def symbol(self) -> str:
        if self.name:
            require_function_name(self.name)
        return self.name or f"gemm_{self.shape}"

    def compiling(self) -> Generator[Listing | None, None, None]:
        return _asking(_compile, self, self.target)

    def compiled(self) -> Listing:
        return _answer(self.compiling())


def objections(target: Target) -> list[str]:
    try:
        return _answer(_asking(_examine, target, target))
    except InputError as error:
        return [error.message]


def _answer(steps: Generator[_T | None, None, None]) -> _T:
    with closing(steps):
        return next(waited(checkpoint() or step for step in steps))


def _asking(work: Callable[[Any], Iterator[_T]], subject: object, target: Target) -> Generator[_T | None, None, None]:
    try:
        yield from in_child(work, subject, time_limit=_TIME_LIMIT)
    except ChildError as error:
        raise InputError(f"LLVM could not compile for {target.name}: {error}") from None


def _compile(build: Build) -> Iterator[Listing]:
    from .compiler import compile_kernel

    kernel, shape = build.kernel, build.shape
    gemm, recipe = kernel.operation.gemm(shape), as_run(kernel.recipe, shape)
    yield compile_kernel(build.target, gemm, recipe, build.symbol, kernel.label)


def _examine(target: Target) -> Iterator[list[str]]:
    from .probe import examine

    yield examine(target, "f32")[1]
