"""The methods whose pick does not follow from the file alone."""

from collections.abc import Iterator
from typing import ClassVar

from .method import Case, Method


class _Undecided(Method):
    reason: ClassVar[str]

    def explain_miss(self, case: Case) -> Iterator[str]:
        yield self.reason

    @property
    def undecided_headline(self) -> str:
        return "the file alone does not decide"


class FreeSize(_Undecided):
    priority, folder, may_answer = 5, "freesize", False
    reason = "A FreeSize file has no table. Its solutions run when asked for by index, or as a last resort."


class Learned(_Undecided):
    reason = "A trained model ranks the solutions, and gemmscope does not run it."
