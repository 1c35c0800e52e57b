"""Plans a sweep: which kernels to time on which shapes."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from ..bench.backend import BenchDevice
from ..domain.acl_configs import FIELDS, KIND_OF, ignored, refusal
from ..domain.clients import HIPBLASLT
from ..domain.gemm import Operation, Schedule
from ..domain.recipes import AclConfig, EveryInstalled, Installed, Recipe
from ..domain.selector import Selector
from ..domain.shape import Shape
from ..plumbing.errors import InputError
from .plan import MAX_CELLS, Sweep

_ACL_SPACE = {
    "m0": range(1, 9),
    "n0": (2, 4, 8, 16),
    "k0": (2, 4, 8, 16),
    "v0": (1, 2, 4),
    "h0": (1, 2, 4, 16),
    "export_cl_image": (0,),
}
_TILE_SIDES = (16, 32, 64, 96, 128, 192, 256)


@dataclass(frozen=True, slots=True)
class Candidates:
    """The file's current picks are always added."""

    from_file: bool = False
    """On AMD's client these are all the installed solutions, since it cannot run a file's."""
    picked: Mapping[Recipe, str] | None = None
    searched: int = 0
    """This many are drawn from ACL's configs or, for a logic file, from schedules."""


def selectable(data_type: str, recipe: Recipe) -> bool:
    """Say whether a heuristic file can make ACL run this config."""
    return (
        isinstance(recipe, AclConfig)
        and not ignored(recipe.kind, data_type)
        and not refusal(recipe.kind, data_type, recipe.values)
    )


def _drawn(space: Sequence[Recipe], weights: Sequence[float], count: int) -> list[Recipe]:
    """The draw is fixed, and a larger count only adds to it, so that a wider search reuses stored results."""
    draw = random.Random(0)
    keys = [draw.expovariate(weight) for weight in weights]
    return [space[place] for place in np.argsort(keys)[:count]]


def searched_configs(data_type: str, count: int) -> list[Recipe]:
    """Each family is as likely as the other, and blocks of 16 to 128 sums are the likeliest."""
    space, weights = [], []
    for family, kind in KIND_OF.items():
        configs = (
            AclConfig(family, values) for values in product(*(_ACL_SPACE.get(name, (0, 1)) for name in FIELDS[kind]))
        )
        space += (own := [config for config in configs if selectable(data_type, config)])
        weights += [(4 if 16 <= config.values[0] * config.values[1] <= 128 else 1) / len(own) for config in own]
    return _drawn(space, weights, count)


def searched_schedules(count: int) -> list[Recipe]:
    options = product(_TILE_SIDES, _TILE_SIDES, (16, 32, 64, 128, 256), (1, 2), (1, 2), (1, 2, 4), (1, 8))
    space = [
        Schedule(m, n, depth, m // down, n // across, split, band) for m, n, depth, down, across, split, band in options
    ]
    return _drawn(space, [1 if schedule.split_k > 1 else 6 for schedule in space], count)


def plan_sweep(
    selector: Selector | None,
    shapes: Mapping[Shape, float],
    candidates: Candidates,
    device: BenchDevice,
    *,
    data_type: str = "f32",
    cold: bool = False,
) -> Sweep:
    """Without a selector, the GEMMs are row-major NN of `data_type`, which is one of ACL's."""
    operation = selector.operation if selector else Operation(data_type)
    labels = dict(candidates.picked or {})
    picks: Sequence[Recipe | None] = []
    barred: dict[Shape, int] = {}
    if not device.is_stand_in:
        if device.backend != operation.client:
            raise InputError(f"{device.backend} times only the problems of its own library's logic files")
        if candidates.searched or not all(isinstance(recipe, Installed | EveryInstalled) for recipe in labels):
            raise InputError(f"{device.backend} can time only what is installed: choose another device for the rest")
        picks = [Installed()] * len(shapes)
        if candidates.from_file and device.backend == HIPBLASLT:
            labels[EveryInstalled()] = str(EveryInstalled())
    else:
        if selector:
            picks, labels, barred = selector.stand_ins(list(shapes), labels, with_all=candidates.from_file)
        if count := candidates.searched:
            is_for_logic = operation.order == "column"
            found = searched_schedules(count) if is_for_logic else searched_configs(operation.data_type, count)
            labels |= {each: str(each) for each in found if each not in labels}
    labels |= {pick: str(pick) for pick in dict.fromkeys(picks) if pick and pick not in labels}
    if not shapes or not labels:
        raise InputError(f"there are no {'candidates' if shapes else 'shapes'} to sweep")
    if len(shapes) * len(labels) > MAX_CELLS:
        raise InputError(
            f"{len(shapes):,} shapes × {len(labels):,} candidates is over the limit of {MAX_CELLS:,} cells"
        )
    chosen = {shape: pick for shape, pick in zip(shapes, picks, strict=False) if pick}
    names_winners = not (device.is_stand_in and operation.order == "column")
    title = selector.document.name if selector else "Search"
    return Sweep(title, device, operation, dict(shapes), labels, cold, chosen, barred, names_winners)
