"""Compares two logic files. Solutions are matched by their parameters, whatever their names and places."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from ..devices import Device
from ..library.document import Library
from ..library.shadows import shadow_notes
from ..logic.document import LogicFile
from ..logic.likeness import IDENTITY_KEYS, classes, hashable, problem_values
from ..logic.parameters import main_first
from ..logic.selector import GENERATIONS, LogicSelector
from ..logic.table import run_starts
from ..logic.yaml_values import shown, typed
from ..progress import checkpoint
from ..shape import Shape, Sizes
from ..words import counted, listed, shortened
from ..workload.document import Workload
from .changes import Change, FileDiff, affected_rows

_MOST_PARAMETERS = 6
_LARGEST_KEY = np.nextafter(2.0**63, 0)
"""The largest float that converts to int64."""


def _shared_names(before: LogicFile, after: LogicFile) -> list[str]:
    theirs = set(before.solutions.names) - IDENTITY_KEYS
    return main_first([name for name in after.solutions.names if name in theirs])


def compared_selectors(
    before: LogicFile, after: LogicFile, generation: str = GENERATIONS[0], device: Device | None = None
) -> tuple[LogicSelector, LogicSelector]:
    pair = before.selector(generation, device), after.selector(generation, device)
    files = before.solutions, after.solutions
    firsts = [each.as_spelt(0) if len(each) else {} for each in files]
    varying = {name for each in files for name in each.varying_names}
    # Most parameters are the same throughout both files, and tell no solutions apart.
    names = [
        name for name in _shared_names(before, after) if name in varying or firsts[0].get(name) != firsts[1].get(name)
    ]
    pair[0].identities, pair[1].identities = classes(files, names)
    return pair


def _winners(document: LogicFile) -> dict[tuple[int, ...], int]:
    """Each size's place in the sorted table. Of repeats, a grid takes the last and the others the first."""
    keys = document.table.keys
    order = np.lexsort(keys[::-1])
    starts, header = run_starts(*keys[:, order]), document.header
    is_last = (header.library_type, header.dialect) == ("GridBased", "lite")
    places = order[starts[1:] - 1 if is_last else starts[:-1]] if keys.size else order
    sizes = keys[:, places].clip(-_LARGEST_KEY, _LARGEST_KEY).astype(np.int64)
    return dict(zip(zip(*sizes.tolist(), strict=True), places.tolist(), strict=True))


class _Pair:
    def __init__(self, before: LogicFile, after: LogicFile) -> None:
        self.files = before, after
        self.names = _shared_names(before, after)
        self.classes = [np.append(own, -1) for own in classes([before.solutions, after.solutions], self.names)]
        self.labels = [
            cache(lambda solution, file=file: file.label(solution) if solution < len(file.solutions) else "no solution")
            for file in self.files
        ]
        number_of, typed_number_of = {}, {}
        self.values, self.typed_values = (
            [file.solutions.numbered(self.names, number) for file in self.files]
            for number in (
                lambda value: number_of.setdefault(hashable(typed(value)), len(number_of)),
                lambda value: typed_number_of.setdefault(repr(_sorted(typed(value))), len(typed_number_of)),
            )
        )
        self.differences = cache(self._differences)

    def _value(self, side: int, name: str, solution: int) -> str:
        values, index = self.files[side].solutions.column(name)
        return "absent" if (value := values[index[solution]]) is None else shortened(shown(value), 30)

    def _differences(self, old: int, new: int) -> str:
        if -1 in (self.classes[0][old], self.classes[1][new]):
            return ""
        names = [self.names[at] for at in np.flatnonzero(self.values[0][:, old] != self.values[1][:, new])]
        parts = [
            f"{name} {self._value(0, name, old)} → {self._value(1, name, new)}" for name in names[:_MOST_PARAMETERS]
        ]
        return ", ".join(parts + [counted(len(names) - len(parts), "more parameter")] * (len(names) > len(parts)))

    def header(self) -> Iterator[Change]:
        old, new = (file.header.summary() | {"IsAPU": file.header.is_apu} for file in self.files)
        for name in ("architecture", "cu_count", "IsAPU", "library_type", "on_request", "dialect"):
            if old[name] != new[name]:
                yield Change("header changed", name.replace("_", " "), str(old[name]), str(new[name]))
        old, new = map(problem_values, self.files)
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
        trees = [
            file.forest and [(str(region), len(region.trees)) for region in file.forest.regions] for file in self.files
        ]
        if any(trees) and self.files[0].fields.get("Library") != self.files[1].fields.get("Library"):
            yield Change("header changed", "the decision trees")

    def matches(self) -> list[tuple[int, int]]:
        old = {each: place for place, each in reversed(list(enumerate(self.classes[0][:-1].tolist())))}
        new = {each: place for place, each in reversed(list(enumerate(self.classes[1][:-1].tolist())))}
        return sorted((old[each], new[each]) for each in old.keys() & new.keys())

    def retyped(self) -> Iterator[Change]:
        old, new = np.array(self.matches(), np.intp).reshape(-1, 2).T
        differs = self.typed_values[0][:, old] != self.typed_values[1][:, new]
        for at in np.flatnonzero(differs.any(axis=1)).tolist():
            name, those = self.names[at], np.flatnonzero(differs[at])
            found = Counter((self._value(0, name, old[each]), self._value(1, name, new[each])) for each in those)
            for (was, now), count in found.items():
                yield Change("type changed", name, was, now, f"in {counted(count, 'solution')}")

    def solutions(self, replaced: dict[int, int]) -> Iterator[Change]:
        """One that has taken over from a solution which is gone counts as that solution, changed."""
        gone, come = (np.flatnonzero(~np.isin(self.classes[side], self.classes[1 - side])).tolist() for side in (0, 1))
        left = set(gone)
        for solution in come:
            if (old := replaced.get(solution, -1)) in left:
                left.remove(old)
                yield Change(
                    "solution changed",
                    "",
                    self.labels[0](old),
                    self.labels[1](solution),
                    self.differences(old, solution),
                )
            else:
                yield Change("solution added", "", after=self.labels[1](solution))
        yield from (Change("solution removed", "", self.labels[0](solution)) for solution in sorted(left))

    def remarks(self) -> Iterator[str]:
        for side, word in enumerate(("old", "new")):
            if own := [
                name
                for name in self.files[side].solutions.names
                if name not in self.names and name not in IDENTITY_KEYS
            ]:
                yield f"Only the {word} file uses these keys, so they are not compared: {listed(own)}."


def _sorted(value: object) -> object:
    return sorted(value.items(), key=repr) if isinstance(value, dict) else value


def diff_logic(
    name: str,
    before: LogicFile,
    after: LogicFile,
    library: Library,
    workload: Workload | None,
    reread: Callable[[], tuple[LogicFile, LogicFile]],
) -> FileDiff:
    """`library` holds the new file among those that may be asked before it."""
    pair, old, new = _Pair(before, after), _winners(before), _winners(after)
    solutions, scores = (
        [getattr(file.table, part).tolist() for file in pair.files] for part in ("solutions", "scores")
    )
    old_class, new_class = (own.tolist() for own in pair.classes)
    sizes, replaced, rescored = [], {}, 0

    def change(kind: str, key: tuple[int, ...], was: str, now: str, note: str = "") -> Change:
        is_range = len(key) == 8
        shape = None if is_range or min(key) < 1 or max(key) >= 2**32 else Shape(key[0], key[1], key[3], key[2])
        return Change(kind, str(shape or list(key)), was, now, note, shape)

    for done, (key, place) in enumerate(new.items()):
        if not done % 4096:
            checkpoint(done / len(new))
        now = solutions[1][place]
        if key not in old:
            sizes.append(change("size added", key, "", pair.labels[1](now)))
        elif old_class[was := solutions[0][old[key]]] != new_class[now]:
            replaced.setdefault(now, was)
            sizes.append(
                change("size reassigned", key, pair.labels[0](was), pair.labels[1](now), pair.differences(was, now))
            )
        else:
            rescored += scores[0][old[key]] != scores[1][place]
    sizes += [change("size removed", key, pair.labels[0](solutions[0][old[key]]), "") for key in old if key not in new]
    changes = [
        *pair.header(),
        *sorted(sizes, key=lambda each: each.kind, reverse=True),
        *pair.solutions(replaced),
        *pair.retyped(),
    ]
    changes += affected_by(before, after, workload) if workload else []
    flagged = [at for at, each in enumerate(changes) if each.shape]
    notes = shadow_notes(library, after, Sizes.stack(changes[at].shape for at in flagged))  # pyright: ignore[reportArgumentType]
    for place, words in notes.items():
        at = flagged[place]
        changes[at] = changes[at]._replace(note="; ".join(filter(None, [f"SHADOWED: {words}", changes[at].note])))
    kinds = Counter(each.kind for each in changes)
    counts = {"solutions_matched": len(pair.matches())}
    counts |= {f"solutions_{verb}": kinds[f"solution {verb}"] for verb in ("changed", "added", "removed")}
    counts |= {f"sizes_{verb}": kinds[f"size {verb}"] for verb in ("reassigned", "added", "removed")}
    counts |= {
        "shadowed": sum(changes[flagged[place]].kind.startswith("size") for place in notes),
        "workload_rows_affected": kinds["workload row affected"],
    }
    remarks = [
        *pair.remarks(),
        *[f"{counted(rescored, 'size keeps its', 'sizes keep their')} kernel with another score."] * bool(rescored),
    ]
    return FileDiff(name, changes, counts, remarks, lambda: compared_selectors(*reread()))


def affected_by(before: LogicFile, after: LogicFile, workload: Workload) -> Iterator[Change]:
    own = after.header.problem_type.kind
    rows = [
        row for kind, rows in workload.kinds.items() if own.serves(kind.completed(own.plain)) for row in rows.tolist()
    ]
    pair, entries = compared_selectors(before, after), [workload.entries[row] for row in rows]
    yield from affected_rows(pair, [(entry.shape, entry.calls) for entry in entries])
