"""Tables held as columns, so that a million rows sort and filter without a Python loop."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from operator import eq, ge, gt, le, lt, ne
from typing import Any, Self

import numpy as np

from .errors import InputError
from .words import aligned

_OPERATORS = {"<=": le, ">=": ge, "!=": ne, "==": eq, "<": lt, ">": gt, "=": eq}
_DIGITS = re.compile(r"\d+")
_TERM = re.compile(rf"(\w+)\s*({'|'.join(_OPERATORS)})\s*(\[[^\]]*\]|[^\s,]*)|([^\s,]+)")


def _number(text: str) -> float:
    try:
        return float({"true": 1, "false": 0}.get(text.lower(), text))
    except ValueError:
        return np.nan


def _squeezed(text: str) -> str:
    return "".join(text.split()).casefold()


def natural_order(text: str) -> tuple[float, str]:
    """Numbers sort by value, before text, in which [2, 16] comes before [10, 4]."""
    number = _number(text)
    return np.inf if np.isnan(number) else number, _DIGITS.sub(lambda run: run[0].rjust(12), text[:48])


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    values: np.ndarray
    """These are numbers, or indices into `labels`, which are in ascending order."""
    labels: Sequence[str] | None = None
    meaning: str = ""
    is_share: bool = False
    decimals: int | None = None
    """It is shown with this many, and exported in full."""
    has_bars: bool = False

    @classmethod
    def of_labels(cls, name: str, labels: Sequence[str], index: np.ndarray, meaning: str = "") -> Self:
        distinct = sorted(set(labels), key=lambda label: (natural_order(label), label))
        rank_of = {label: rank for rank, label in enumerate(distinct)}
        return cls(name, np.array([rank_of[label] for label in labels], np.int32)[index], distinct, meaning)

    @classmethod
    def of_texts(cls, name: str, texts: Sequence[str], meaning: str = "") -> Self:
        return cls.of_labels(name, texts, np.arange(len(texts)), meaning)

    @classmethod
    def of_records(cls, names: Sequence[str], records: Sequence[Sequence[str]]) -> list[Self]:
        """These columns keep the records' order, so they cannot be sorted."""
        rows = np.arange(len(records))
        return [cls(name, rows, [record[place] for record in records]) for place, name in enumerate(names)]

    def text(self, row: int) -> str:
        value = self.values[row]
        if self.labels is not None:
            return self.labels[int(value)]
        if np.isnan(value):
            return ""
        if self.is_share:
            return f"{value:.1%}" if 0 < value < 0.095 else f"{value:.0%}"
        return f"{value:.15g}" if self.decimals is None else f"{value:.{self.decimals}f}"

    def varies(self, rows: np.ndarray | slice = slice(None)) -> bool:
        values = np.nan_to_num(self.values[rows], nan=-np.inf)
        return bool((values != values[:1]).any())

    def compare(self, symbol: str, wanted: str) -> np.ndarray:
        test = _OPERATORS[symbol]
        number = _number(wanted.removesuffix("%")) / (100 if wanted.endswith("%") else 1)
        if not np.isnan(number):
            if self.labels is None:
                return test(self.values, number)
            return test(np.array([_number(label) for label in self.labels]), number)[self.values]
        if self.labels is None or test not in (eq, ne):
            raise InputError(f"{self.name}{symbol} needs a number, not {wanted!r}")
        return np.array([test(_squeezed(label), _squeezed(wanted)) for label in self.labels], bool)[self.values]

    def mentions(self, word: str) -> np.ndarray:
        if self.labels is None:
            return self.values == _number(word)
        return np.array([word.casefold() in label.casefold() for label in self.labels], bool)[self.values]


@dataclass(frozen=True, slots=True)
class Columns:
    columns: Sequence[Column]
    varying: frozenset[str]
    unshown: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """Further fields of the records, with a value for each row."""

    @classmethod
    def of(cls, columns: Sequence[Column], unshown: Mapping[str, Sequence[Any]] | None = None) -> Self:
        return cls(columns, frozenset(column.name for column in columns if column.varies()), unshown or {})

    def __len__(self) -> int:
        return len(self.columns[0].values)

    def records(self, rows: Iterable[int]) -> list[dict[str, Any]]:

        def cell(column: Column, row: int) -> Any:
            if column.labels is not None:
                return column.text(row)
            return None if np.isnan(value := float(column.values[row])) else int(value) if value.is_integer() else value

        return [
            {each.name.lower().replace(" ", "_"): cell(each, row) for each in self.columns}
            | {key: values[row] for key, values in self.unshown.items()}
            for row in rows
        ]

    def flat_records(self, rows: Iterable[int]) -> list[dict[str, Any]]:
        """For CSV, in which a list is one cell."""
        return [
            {key: "; ".join(value) if isinstance(value, list) else value for key, value in record.items()}
            for record in self.records(rows)
        ]

    def text(self, rows: Iterable[int]) -> str:
        cells = [[each.name for each in self.columns], *([each.text(row) for each in self.columns] for row in rows)]
        return "\n".join(aligned(cells))

    def __getitem__(self, name: str) -> Column:
        for column in self.columns:
            if name.casefold() in (column.name.casefold(), column.name.casefold().replace(" ", "_")):
                return column
        close = get_close_matches(name, [column.name for column in self.columns], 1)
        raise InputError(f"no column is named {name}" + (f"; did you mean {close[0]}?" if close else ""))

    def arrange(self, query: str = "", sort_by: str | None = None, *, descending: bool = False) -> np.ndarray:
        """Give the rows that meet every term of a query such as `MacroTile0>=128 DepthU=64`, in order.

        A bare word matches any row that has it in some cell.
        """
        keep = np.ones(len(self), bool)
        for name, symbol, wanted, word in _TERM.findall(query):
            if word:
                keep &= np.logical_or.reduce([column.mentions(word) for column in self.columns])
            elif wanted:
                keep &= self[name].compare(symbol, wanted)
        rows = np.flatnonzero(keep)
        if sort_by is None:
            return rows
        values = self[sort_by].values[rows]
        return rows[np.argsort(-values if descending else values, kind="stable")]
