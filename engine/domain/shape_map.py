"""A plane of shapes on log axes, with the kernel that each point gets."""

from dataclasses import dataclass, replace

import numpy as np

from ..plumbing.progress import checkpoint
from .selector import BY_KERNEL, Categories, Gradient, Selector
from .shape import AXIS_LABELS, MAX_SIZE, Shape, Sizes

_MAX_DOTS = 2500
_MAX_LABELS = 40


@dataclass(frozen=True, slots=True)
class Axis:
    name: str
    low: float
    high: float
    """The ends are base-2 logarithms."""
    steps: int

    def sizes(self) -> np.ndarray:
        """Take the roundest size in each step: real sizes are round, and many kernels need that."""
        edges = 2 ** np.linspace(self.low, self.high, self.steps + 1)
        first = np.ceil(edges[:-1]).astype(np.int64)
        last = np.ceil(edges[1:]).astype(np.int64) - 1
        dropped_bits = np.maximum(np.frexp((first - 1) ^ last)[1] - 1, 0)
        nearest = np.rint(np.sqrt(edges[:-1] * edges[1:]))
        return np.clip(np.where(first <= last, last >> dropped_bits << dropped_bits, nearest), 1, MAX_SIZE)

    def sizes_in_blocks(self, width: int) -> np.ndarray:
        """About `width` steps in a row share one size."""
        blocks = -(-self.steps // width)
        return replace(self, steps=blocks).sizes()[np.arange(self.steps) * blocks // self.steps]

    def step_at(self, position: float) -> int | None:
        step = int(np.floor((position - self.low) / (self.high - self.low) * self.steps))
        return step if 0 <= step < self.steps else None

    def position_of(self, step: float) -> float:
        return self.low + (self.high - self.low) * step / self.steps


@dataclass(frozen=True, slots=True)
class Plane:
    x: Axis
    y: Axis
    through: Shape
    colouring: str = BY_KERNEL

    @property
    def fixed(self) -> dict[str, int]:
        return {axis: getattr(self.through, axis) for axis in AXIS_LABELS if axis not in (self.x.name, self.y.name)}


@dataclass(frozen=True, slots=True)
class MapPatch:
    """This rectangle of one colour is measured in steps."""

    code: int
    x: float
    y: float
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Dots:
    sizes: Sizes
    in_plane: np.ndarray
    layer: Categories | Gradient


@dataclass(frozen=True, slots=True)
class ShapeMap:
    plane: Plane
    xs: np.ndarray
    ys: np.ndarray
    kernels: np.ndarray
    """Kernels are indexed by y step, then x step."""
    no_kernel: str
    layer: Categories | Gradient
    patches: list[MapPatch]
    dots: Dots
    marked: np.ndarray | None

    def shape_at(self, x_step: int, y_step: int) -> Shape:
        plane = self.plane
        return replace(plane.through, **{plane.x.name: int(self.xs[x_step]), plane.y.name: int(self.ys[y_step])})


def compute_map(selector: Selector, plane: Plane, baseline: Selector | None = None) -> ShapeMap:
    most = selector.most_shapes(plane.colouring)
    xs, ys = _grid(plane, most)
    # Small sizes span many steps, so ask about each only once.
    (distinct_x, x_index), (distinct_y, y_index) = (np.unique(sizes, return_inverse=True) for sizes in (xs, ys))
    sizes = Sizes.broadcast(**plane.fixed, **{plane.x.name: distinct_x, plane.y.name: distinct_y[:, None]})
    kernels, layer = selector.paint(sizes.flat(), plane.colouring)
    checkpoint()
    spread = y_index[:, None] * len(distinct_x) + x_index
    if isinstance(layer, Categories):
        layer = replace(layer, codes=layer.codes[spread])
    else:
        layer = replace(layer, values=layer.values[spread])
    patches = _patches(layer.codes) if isinstance(layer, Categories) else []
    marked = None if baseline is None else selector.differs_from(baseline, sizes.flat())[spread]
    dots = _dots(selector, plane, min(most // 4, _MAX_DOTS) if most else _MAX_DOTS)
    return ShapeMap(plane, xs, ys, kernels[spread], selector.no_kernel, layer, patches, dots, marked)


def _grid(plane: Plane, most: int | None) -> tuple[np.ndarray, np.ndarray]:
    """A slow colouring gets larger blocks, each of which is still one real shape with its own answer."""
    width = 1
    while True:
        xs, ys = plane.x.sizes_in_blocks(width), plane.y.sizes_in_blocks(width)
        if not most or len(np.unique(xs)) * len(np.unique(ys)) <= most:
            return xs, ys
        width += 1


def home_range(selector: Selector, axis: str, shape: Shape, marks: Sizes) -> tuple[float, float]:
    tuned = selector.tuned_sizes()
    usual = [1, 256 if axis == "batch" else 16384]
    sizes = getattr(tuned, axis) if tuned is not None and len(tuned.m) else usual
    sizes = np.append(sizes, getattr(marks, axis))
    low, high = np.log2(np.clip([sizes.min(), sizes.max()], 1, MAX_SIZE))
    current = np.log2(getattr(shape, axis))
    return max(min(low, current) - 1, -0.4), min(max(high, current, 3) + 1, 32)


def _dots(selector: Selector, plane: Plane, most: int) -> Dots:
    tuned = selector.tuned_sizes() or Sizes(*np.empty((4, 0)))
    x, y = (np.maximum(getattr(tuned, axis.name), 1) for axis in (plane.x, plane.y))
    in_plane = np.logical_and.reduce([getattr(tuned, axis) == size for axis, size in plane.fixed.items()])
    across, up = ((np.log2(at) - axis.low) / (axis.high - axis.low) for at, axis in ((x, plane.x), (y, plane.y)))
    visible = np.flatnonzero((across >= 0) & (across < 1) & (up >= 0) & (up < 1))
    visible = np.concatenate([visible[~in_plane[visible]], visible[in_plane[visible]]])
    # Keep one dot for each bin, and widen the bins until the dots are few enough to draw at once.
    bins = 256
    while True:
        kept = np.full((bins, bins), -1)
        kept[(up[visible] * bins).astype(int), (across[visible] * bins).astype(int)] = visible
        kept = kept[kept >= 0]
        if len(kept) <= most:
            sizes = Sizes(*np.clip(tuned.take(kept), 1, MAX_SIZE))
            return Dots(sizes, in_plane[kept], selector.paint(sizes, plane.colouring)[1])
        bins = bins * 3 // 4


def _patches(codes: np.ndarray) -> list[MapPatch]:

    def reach(grid: np.ndarray) -> np.ndarray:
        steps = np.arange(grid.shape[1])
        changes = np.ones((len(grid), grid.shape[1] + 1), bool)
        changes[:, 1:-1] = grid[:, 1:] != grid[:, :-1]
        before = np.maximum.accumulate(np.where(changes[:, :-1], steps, 0), axis=1)
        after = np.minimum.accumulate(np.where(changes[:, 1:], steps, len(steps))[:, ::-1], axis=1)[:, ::-1]
        return 2 * np.minimum(steps - before, after - steps) + 1

    widths = reach_across = reach(codes)
    heights = reach(codes.T).T
    # A label is several steps high, and must fit on each of them.
    for shift in (1, -1, 2, -2, 3, -3):
        widths = np.minimum(widths, np.where(np.roll(codes, shift, 0) == codes, np.roll(reach_across, shift, 0), 0))
    # Labels are about four times as wide as they are high.
    room = np.minimum(widths, 4 * heights) * 1000 + np.minimum(widths + heights, 999)
    best = np.zeros(codes.max() + 2, np.int64)
    np.maximum.at(best, codes.ravel() + 1, room.ravel() * room.size + np.arange(room.size))
    largest = np.sort(best[best > 0])[::-1][:_MAX_LABELS]
    return [
        MapPatch(int(codes[y, x]), x + 0.5, y + 0.5, int(widths[y, x]), int(heights[y, x]))
        for y, x in zip(*np.unravel_index(largest % room.size, codes.shape), strict=True)
    ]
