"""A file's solutions, stored as codes into their distinct `key: value` entries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, Self

import numpy as np

from ...plumbing.errors import InputError
from ...plumbing.progress import checkpoint
from ...plumbing.words import shortened
from .spelt import Spelt, shown, spelt, typed

LARGEST_VALUE = 2**64
"""No parameter is wider than this, and products of larger numbers would overflow."""
_MISSING = -1
_MAX_CELLS_PER_ENTRY = 20


@dataclass(frozen=True, slots=True)
class Entries:
    """Solution i has the entries `codes[bounds[i]:bounds[i + 1]]`, in the order of the file."""

    keys: list[str]
    values: list[Spelt]
    codes: np.ndarray
    bounds: np.ndarray
    lines: np.ndarray

    @classmethod
    def of(cls, solutions: list[Spelt], lines: list[int]) -> Self:
        code_of: dict[tuple[str, type, str], int] = {}
        keys, values, codes, bounds = [], [], [], [0]
        for solution, line in zip(solutions, lines, strict=True):
            checkpoint()
            if not isinstance(solution, dict):
                raise InputError(f"a solution must be a mapping, not {shortened(shown(solution))}", line=line)
            for key, value in solution.items():
                spelling = value if isinstance(value, str) else _spelling(value)
                codes.append(code_of.setdefault((key, type(value), spelling), len(keys)))
                if len(code_of) > len(keys):
                    keys.append(key)
                    values.append(value)
            bounds.append(len(codes))
        return cls(keys, values, np.array(codes, np.int32), np.array(bounds), np.array(lines, np.int32))

    @classmethod
    def of_columns(cls, columns: dict[str, list[Any]], count: int) -> Self:
        """Make entries from each parameter's value for every solution. None is absent, and a list must be a tuple."""
        keys, values, codes = [], [], np.empty((count, len(columns)), np.int32)
        for place, (name, column) in enumerate(columns.items()):
            distinct = [value for value in dict.fromkeys(column) if value is not None]
            code_of = {None: _MISSING} | {value: code for code, value in enumerate(distinct, len(keys))}
            codes[:, place] = list(map(code_of.__getitem__, column))
            keys += [name] * len(distinct)
            values += map(spelt, distinct)
        bounds = np.cumsum([0, *(codes != _MISSING).sum(axis=1)])
        return cls(keys, values, codes[codes != _MISSING], bounds, np.zeros(count, np.int32))

    @classmethod
    def joined(cls, parts: Sequence["Entries"]) -> Self:
        first_codes = np.cumsum([0, *(len(part.keys) for part in parts)])
        return cls(
            [key for part in parts for key in part.keys],
            [value for part in parts for value in part.values],
            np.concatenate([part.codes + first for part, first in zip(parts, first_codes, strict=False)]),
            np.cumsum(np.concatenate([[0], *(np.diff(part.bounds) for part in parts)])),
            np.concatenate([part.lines for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, position: int) -> dict[str, Spelt]:
        codes = self.codes[self.bounds[position] : self.bounds[position + 1]].tolist()
        return {self.keys[code]: self.values[code] for code in codes}


def _spelling(value: Spelt) -> str:
    if isinstance(value, str):
        return f"{type(value).__name__}{value!r}"
    if isinstance(value, dict):
        return f"{{{_spelling(list(value.items()))}}}"
    return f"[{','.join(map(_spelling, value))}]"


class Solutions:
    """Solutions as the build sees them: a solution's own value, else DefaultSolution's."""

    def __init__(self, entries: Entries, defaults: dict[str, Spelt]) -> None:
        self.entries = entries
        self.lines = entries.lines
        self.defaults = defaults
        self._values = [*entries.values, *defaults.values(), None]  # The last is what _MISSING indexes.
        self._row_of = {name: row for row, name in enumerate(dict.fromkeys([*entries.keys, *defaults]))}
        if len(self._row_of) * len(self) > 10**7 + _MAX_CELLS_PER_ENTRY * len(entries.codes):
            raise InputError(
                f"{len(self):,} solutions use {len(self._row_of):,} different parameter names; the limit is "
                f"{_MAX_CELLS_PER_ENTRY} times as many names as the average solution has",
                line=int(self.lines[0]),
            )
        self._codes = np.full((len(self._row_of), len(self)), _MISSING, np.int32)
        for code, name in enumerate(defaults, len(entries.values)):
            self._codes[self._row_of[name]] = code
        row_of_code = np.array([self._row_of[key] for key in entries.keys], np.int32)
        owners = np.repeat(np.arange(len(self), dtype=np.int32), np.diff(entries.bounds))
        self._codes[row_of_code[entries.codes], owners] = entries.codes
        self._columns: dict[str, tuple[list[Spelt], np.ndarray]] = {}

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def names(self) -> list[str]:
        """Every parameter that any solution has."""
        return list(self._row_of)

    @property
    def varying_names(self) -> list[str]:
        """Those that are not spelt alike in every solution."""
        return list(compress(self._row_of, (self._codes != self._codes[:, :1]).any(axis=1)))

    def with_defaults(self) -> Entries:
        """The entries that the solutions would have if the file had no DefaultSolution."""
        codes, keys = self._codes.T, [*self.entries.keys, *self.defaults]
        bounds = np.cumsum([0, *(codes != _MISSING).sum(axis=1)])
        return Entries(keys, self._values[:-1], codes[codes != _MISSING], bounds, self.lines)

    def numbered(self, names: Sequence[str], number: Callable[[Spelt], int]) -> np.ndarray:
        """Names × solutions: `number` of each value, which is asked once for each, and −1 where there is none."""
        known = np.array([name in self._row_of for name in names], bool)
        codes = np.full((len(names), len(self)), _MISSING, np.int32)
        codes[known] = self._codes[[self._row_of[name] for name in compress(names, known)]]
        numbers = np.full(len(self._values), -1, np.int32)
        used = np.flatnonzero(np.bincount(codes.ravel() + 1, minlength=1)[1:])
        numbers[used] = [number(self._values[code]) for code in used.tolist()]
        return numbers[codes]

    def as_spelt(self, position: int) -> dict[str, Spelt]:
        own = self.entries[position]
        return own | {name: value for name, value in self.defaults.items() if name not in own}

    def parameters(self, position: int) -> dict[str, Any]:
        return typed(self.as_spelt(position))

    def column(self, name: str) -> tuple[list[Spelt], np.ndarray]:
        """A parameter's distinct values, None where it is absent, and each solution's index into them."""
        if name not in self._row_of:
            return [None], np.zeros(len(self), np.intp)
        if name not in self._columns:
            codes = self._codes[self._row_of[name]]
            distinct = sorted(set(codes.tolist()))
            self._columns[name] = [self._values[code] for code in distinct], np.searchsorted(distinct, codes)
        return self._columns[name]

    def numbers(self, name: str, default: float = np.nan, part: Callable[[Any], Any] | None = None) -> np.ndarray:
        """A parameter, or a part of it, for every solution. `default` stands for whatever is not a number."""

        def number(value: Spelt) -> float:
            try:
                found = None if value is None else typed(value)
                found = part(found) if part else found
                return float(found) if isinstance(found, int | float) and abs(found) <= LARGEST_VALUE else default
            except (TypeError, LookupError, OverflowError):
                return default

        if name not in self._row_of:
            return np.full(len(self), number(None), float)
        values, index = self.column(name)
        return np.array([number(value) for value in values], float)[index]
