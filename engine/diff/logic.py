"""Compares two logic files. Solutions are matched by their parameters, whatever their names and places."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from math import isfinite
from typing import Any

import numpy as np

from ..domain.devices import Device
from ..domain.gemm_type import GemmType
from ..domain.shape import MAX_SIZE, Shape, Sizes
from ..library.document import Library
from ..library.shadows import shadow_notes
from ..logic.document import LogicFile
from ..logic.methods.decision_tree import DecisionTree
from ..logic.parts.equivalence import all_names, classes, hashable, pairing_names
from ..logic.parts.sorted_rows import key_ranks, run_starts
from ..logic.parts.spelt import Spelt, shown, typed
from ..logic.selector import LogicSelector
from ..plumbing.progress import checkpoint
from ..plumbing.words import counted, listed, shortened, some_of
from ..workload.document import Workload
from .changes import Change, FileDiff, affected_rows
from .forests import changed_regions

_MOST_PARAMETERS = 6
_MOST_RESCORED = 5
_LARGEST_KEY = np.nextafter(2.0**63, 0)
"""The largest float that converts to int64."""


def compared_selectors(
    before: LogicFile,
    after: LogicFile,
    generation: str | None = None,
    device: Device | str | None = None,
    gemm_type: GemmType | None = None,
    *,
    paired: bool = False,
) -> tuple[LogicSelector, LogicSelector]:
    """With `paired`, solutions that a comparison pairs count as one kernel. Otherwise every parameter counts."""
    pair = before.selector(generation, device, gemm_type), after.selector(generation, device, gemm_type)
    files = before.solutions, after.solutions
    firsts = [each.as_spelt(0) if len(each) else {} for each in files]
    varying = {name for each in files for name in each.varying_names}
    # Most parameters are the same throughout both files, and tell no solutions apart.
    names = pairing_names(*files) if paired else all_names(*files)
    names = [name for name in names if name in varying or firsts[0].get(name) != firsts[1].get(name)]
    pair[0].identities, pair[1].identities = classes(files, names)
    return pair


def _winners(document: LogicFile, ranks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each size's rank, and the place in the sorted table of the row that wins it."""
    order = ranks.argsort(kind="stable")
    starts = run_starts(ranks[order])
    places = order[document.method.winners(starts[:-1], starts[1:])]
    return ranks[places], places


def _rows(document: LogicFile, places: np.ndarray) -> Iterator[tuple[tuple[int, ...], int, float | None]]:
    """The key, the solution and any finite score at each place."""
    keys = document.table.keys[:, places].clip(-_LARGEST_KEY, _LARGEST_KEY).astype(np.int64)
    solutions, scores = document.table.solutions[places].tolist(), document.table.scores[places].tolist()
    for key, solution, score in zip(keys.T, solutions, scores, strict=True):
        checkpoint()
        yield tuple(key.tolist()), solution, score if isfinite(score) else None


def _on_size(kind: str, key: tuple[int, ...], was: str, now: str, **details: Any) -> Change:
    is_shape = len(key) == 4 and min(key) >= 1 and max(key) <= MAX_SIZE
    shape = Shape(key[0], key[1], key[3], key[2]) if is_shape else None
    return Change(kind, str(shape or list(key)), was, now, shape=shape, **details)


def _parameters(names: list[str], texts: list[str], found: np.ndarray) -> dict[str, dict[str, str]]:
    """Each column of `found` numbers a name, its old value and its new one."""
    return {names[name]: {"before": texts[old], "after": texts[new]} for name, old, new in found.T.tolist()}


class _Pair:
    def __init__(self, before: LogicFile, after: LogicFile) -> None:
        self.files = before, after
        solutions = before.solutions, after.solutions
        self.names, self.pairing = all_names(*solutions), pairing_names(*solutions)
        self.classes = [np.append(own, -1) for own in classes(solutions, self.pairing)]
        self.labels = [
            cache(lambda solution, file=file: file.label(solution) if solution < len(file.solutions) else "no solution")
            for file in self.files
        ]
        # Names × solutions for each file: numbers for the values with their types, and for the values alone.
        self._texts: list[str] = []
        number_of, typed_number_of, untyped = {}, {}, []

        def number(value: Spelt) -> int:
            found = typed_number_of.setdefault(repr(_sorted(plain := typed(value))), len(typed_number_of))
            if found == len(self._texts):
                self._texts.append(shown(value))
                untyped.append(number_of.setdefault(hashable(plain), len(number_of)))
            return found

        self.typed_values = [file.solutions.numbered(self.names, number) for file in self.files]
        self.values = [np.array([*untyped, -1], np.int32)[own] for own in self.typed_values]
        self._texts.append("absent")  # What -1 indexes.
        self.differences = cache(self._differences)

    def _differences(self, old: int, new: int) -> dict[str, Any]:
        """A change's note and parameters, where one solution takes the place of another."""
        if -1 in (self.classes[0][old], self.classes[1][new]):
            return {}
        places = np.flatnonzero(self.values[0][:, old] != self.values[1][:, new])
        found = np.array([places, self.typed_values[0][places, old], self.typed_values[1][places, new]], np.int32)
        # A parameter that one side lacks is most often only newer than that solution, and so comes last.
        found = found[:, np.argsort(found.min(axis=0) < 0, kind="stable")]
        parts = [
            f"{name} {shortened(sides['before'], 30)} → {shortened(sides['after'], 30)}"
            for name, sides in _parameters(self.names, self._texts, found[:, :_MOST_PARAMETERS]).items()
        ]
        if rest := len(places) - len(parts):
            parts.append(counted(rest, "more parameter"))
        return {"note": ", ".join(parts), "parameters": partial(_parameters, self.names, self._texts, found)}

    def header(self) -> Iterator[Change]:
        old, new = (file.header.summary() | {"IsAPU": file.header.is_apu} for file in self.files)
        for name in ("architecture", "cu_count", "IsAPU", "library_type", "on_request", "dialect"):
            if old[name] != new[name]:
                yield Change("header changed", name.replace("_", " "), str(old[name]), str(new[name]))
        old, new = (file.problem_values() for file in self.files)
        for name in old | new:
            was, now = (typed(side.get(name, "null")) for side in (old, new))
            if name in old and name in new and repr(was) != repr(now):
                yield Change(
                    "type changed" if was == now else "header changed",
                    f"ProblemType {name}",
                    shown(old[name]),
                    shown(new[name]),
                )
        if (kinds := [file.header.problem_type.kind for file in self.files])[0] != kinds[1]:
            yield Change("header changed", "problem", str(kinds[0]), str(kinds[1]))

    @cached_property
    def matches(self) -> list[tuple[int, int]]:
        old = {each: place for place, each in reversed(list(enumerate(self.classes[0][:-1].tolist())))}
        new = {each: place for place, each in reversed(list(enumerate(self.classes[1][:-1].tolist())))}
        return sorted((old[each], new[each]) for each in old.keys() & new.keys())

    def retyped(self) -> Iterator[Change]:
        old, new = np.array(self.matches, np.intp).reshape(-1, 2).T
        differs = self.typed_values[0][:, old] != self.typed_values[1][:, new]
        differs &= self.values[0][:, old] == self.values[1][:, new]
        for at in np.flatnonzero(differs.any(axis=1)).tolist():
            those = differs[at]
            sides = self.typed_values[0][at, old[those]].tolist(), self.typed_values[1][at, new[those]].tolist()
            for numbers, count in Counter(zip(*sides, strict=True)).items():
                was, now = (shortened(self._texts[each], 30) for each in numbers)
                yield Change("type changed", self.names[at], was, now, f"in {counted(count, 'solution')}")

    def one_sided(self) -> tuple[list[Change], int]:
        """A change for each parameter that only one side of a pair has, and how many pairs differ so."""
        old, new = np.array(self.matches, np.intp).reshape(-1, 2).T
        differs, changes = self.values[0][:, old] != self.values[1][:, new], []
        for at in np.flatnonzero(differs.any(axis=1)).tolist():
            those = differs[at]
            sides = self.typed_values[0][at, old[those]], self.typed_values[1][at, new[those]]
            was, now = (some_of([shortened(self._texts[each], 30) for each in np.unique(side)]) for side in sides)
            kind = "parameter added" if sides[0][0] < 0 else "parameter removed"
            changes.append(Change(kind, self.names[at], was, now, f"in {counted(int(those.sum()), 'solution')}"))
        return changes, int(differs.any(axis=0).sum())

    def sizes(self) -> tuple[list[Change], dict[int, int], list[str]]:
        """The changes, the old solution from which each new one first takes a size, and a remark on new scores."""
        (before, after), (old_label, new_label) = self.files, self.labels
        if len(before.table.keys) == len(after.table.keys):
            ranks = key_ranks(before.table.keys, after.table.keys)
        else:  # A range is never the same as a size.
            ranks = [2 * key_ranks(file.table.keys, file.table.keys)[0] + at for at, file in enumerate(self.files)]
        (old_ranks, old), (new_ranks, new) = map(_winners, self.files, ranks)
        stays, was_there = np.isin(old_ranks, new_ranks), np.isin(new_ranks, old_ranks)
        removed = [
            _on_size("size removed", key, old_label(was), "", scores=(score, None))
            for key, was, score in _rows(before, old[~stays])
        ]
        added = [
            _on_size("size added", key, "", new_label(now), scores=(None, score))
            for key, now, score in _rows(after, new[~was_there])
        ]
        old, new = old[stays], new[was_there]
        differs = self.classes[0][before.table.solutions[old]] != self.classes[1][after.table.solutions[new]]
        reassigned, replaced = [], {}
        for (_, was, old_score), (key, now, new_score) in zip(
            _rows(before, old[differs]), _rows(after, new[differs]), strict=True
        ):
            replaced.setdefault(now, was)
            details = self.differences(was, now) | {"scores": (old_score, new_score)}
            reassigned.append(_on_size("size reassigned", key, old_label(was), new_label(now), **details))
        scores = before.table.scores[old[~differs]], after.table.scores[new[~differs]]
        rescored = np.flatnonzero(~np.isclose(*scores, rtol=0, atol=0, equal_nan=True))
        first = rescored[:_MOST_RESCORED]
        examples = [
            f"{_on_size('', key, '', '').subject} {scores[0][at]:.6g} → {scores[1][at]:.6g}"
            for at, (key, _, _) in zip(first, _rows(after, new[~differs][first]), strict=True)
        ]
        if rest := len(rescored) - len(first):
            examples.append(counted(rest, "other"))
        start = f"{counted(len(rescored), 'size keeps its', 'sizes keep their')} kernel with another score"
        return [*removed, *reassigned, *added], replaced, [f"{start}: {listed(examples)}."] if examples else []

    def solutions(self, replaced: dict[int, int]) -> list[Change]:
        """One that has taken over from a solution which is gone counts as that solution, changed."""
        gone, come = (np.flatnonzero(~np.isin(self.classes[side], self.classes[1 - side])).tolist() for side in (0, 1))
        old_label, new_label = self.labels
        left, changed, added = set(gone), [], []
        for new in come:
            if (old := replaced.get(new, -1)) in left:
                left.remove(old)
                changed.append(
                    Change("solution changed", "", old_label(old), new_label(new), **self.differences(old, new))
                )
            else:
                added.append(Change("solution added", "", after=new_label(new)))
        return [*(Change("solution removed", "", old_label(old)) for old in sorted(left)), *changed, *added]

    def remarks(self) -> Iterator[str]:
        ignored = set(self.names).difference(self.pairing)
        for file, word in zip(self.files, ("old", "new"), strict=True):
            if own := [name for name in file.solutions.names if name in ignored]:
                yield f"Only the {word} file uses these keys, so solutions are paired without them: {listed(own)}."


def _sorted(value: object) -> object:
    return sorted(value.items(), key=repr) if isinstance(value, dict) else value


def diff_logic(
    name: str, read: Callable[[], tuple[LogicFile, LogicFile]], library: Library, workload: Workload | None
) -> FileDiff:
    """`read` gives the old and the new file. `library` holds the new among those that may be asked before it."""
    before, after = read()
    pair = _Pair(before, after)
    sizes, replaced, rescored = pair.sizes()
    one_sided, unlike_count = pair.one_sided()
    has_trees = all(isinstance(file.method, DecisionTree) for file in (before, after))
    regions = changed_regions(*compared_selectors(before, after, paired=True)) if has_trees else []
    changes = [*pair.header(), *regions, *sizes, *pair.solutions(replaced), *one_sided, *pair.retyped()]
    changes += affected_by(before, after, workload, paired=True) if workload else []
    flagged = [at for at, each in enumerate(changes) if each.shape]
    notes = shadow_notes(library, after, Sizes.stack(changes[at].shape for at in flagged))  # pyright: ignore[reportArgumentType]
    for place, words in notes.items():
        at = flagged[place]
        changes[at] = changes[at]._replace(note="; ".join(filter(None, [f"SHADOWED: {words}", changes[at].note])))
    kinds = Counter(each.kind for each in changes)
    counts = {"solutions_matched": len(pair.matches), "solutions_matched_but_different": unlike_count}
    if has_trees:
        counts |= {"regions_changed": kinds["kernel changed"], "regions_in_doubt": kinds["kernel may change"]}
    counts |= {f"solutions_{verb}": kinds[f"solution {verb}"] for verb in ("changed", "added", "removed")}
    counts |= {f"sizes_{verb}": kinds[f"size {verb}"] for verb in ("reassigned", "added", "removed")}
    counts |= {
        "sizes_shadowed": sum(changes[flagged[place]].kind.startswith("size") for place in notes),
        "workload_rows_affected": kinds["workload row affected"],
    }
    remarks = [*pair.remarks(), *rescored]
    return FileDiff(name, changes, counts, remarks, lambda: compared_selectors(*read(), paired=True))


def affected_by(before: LogicFile, after: LogicFile, workload: Workload, *, paired: bool = False) -> Iterator[Change]:
    own = after.header.problem_type.kind
    rows = [
        row for kind, rows in workload.kinds.items() if own.serves(kind.completed(own.plain)) for row in rows.tolist()
    ]
    pair, entries = compared_selectors(before, after, paired=paired), [workload.entries[row] for row in rows]
    yield from affected_rows(pair, [(entry.shape, entry.calls) for entry in entries])
