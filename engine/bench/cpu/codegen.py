"""Writes the LLVM IR of one GEMM kernel, with the sizes as constants.

`multiply(a, b, c, packed, partials, first, end)` runs a range of work items, each one macro tile of one split of K.
`join(c, partials)` then adds the other splits to the first.
"""

from itertools import product

from ..operands import CACHE_LINE
from .ir import FLAG, POINTER, Function, Module, Type, Value
from .multiply import add, multiply_add
from .packing import pack_a, pack_b, strides
from .plan import CpuPlan

UNROLL = 4
_DEPTH_THAT_HIDES_C = 64
"""From this depth on, a register tile lasts long enough for a prefetch of its outputs to arrive."""


def kernel_module(plan: CpuPlan, *, exported: bool = True) -> Module:
    return _Generator(plan, exported).module


def main_tile(plan: CpuPlan) -> tuple[str, int, int]:
    rows, columns = min(plan.gemm.shape.m, plan.rows), min(plan.gemm.shape.n, plan.columns)
    return _tile_name(rows, columns, streams=False), rows, columns


def _extents(size: int, step: int) -> list[int]:
    """Only the matrix's edge makes a short register tile."""
    return [extent for extent in (step, size % step) if 0 < extent <= size]


def _tile_name(rows: int, columns: int, streams: bool) -> str:
    return f"tile_{rows}x{columns}" + ("_streaming" if streams else "")


class _Generator:
    def __init__(self, plan: CpuPlan, exported: bool) -> None:
        self.plan, self.exported = plan, exported
        self.shape = shape = plan.gemm.shape
        self.scalar = plan.arithmetic.output_scalar
        self.vector = Type(self.scalar, plan.lanes)
        self.module = Module(Type(f"i{plan.target.index_bits}"))
        self.given_a, self.given_b = strides(plan)
        self.edges = list(product(_extents(shape.m, plan.rows), _extents(shape.n, plan.columns)))
        self.row_tiles = plan.schedule.tile_m // plan.rows
        self.fetched = -(-plan.vectors * plan.target.vector_bytes // self.row_tiles)
        """The bytes of the next pass's B that fall to each step of each register tile."""
        if plan.pack_a:
            pack_a(self.module, plan)
        if plan.pack_b and not plan.stream_b:
            pack_b(self.module, plan)
        for rows, columns in self.edges:
            self._register_tile(rows, columns, streams=False)
            if plan.stream_b:
                self._register_tile(rows, columns, streams=True)
        self._multiply()
        self._join()

    def _multiply(self) -> None:
        plan, schedule, shape, scalar = self.plan, self.plan.schedule, self.shape, self.scalar
        index, input_scalar = self.module.index, plan.arithmetic.input_scalar
        f = self.module.function("multiply", *[POINTER] * 5, index, index, exported=self.exported)
        a, b, c, packed_b, partials, first, end = f.arguments
        packed_a = f.offset(packed_b, scalar, plan.packed_elements[1])
        tile_count, passes = plan.tiles[0] * plan.tiles[1], -(-shape.k // schedule.depth)
        with f.loop(first, end) as item:
            row, column = self._tile_origin(f, item % tile_count)
            split, batch = item // tile_count % schedule.split_k, item // (tile_count * schedule.split_k)
            rows, columns = f.least(shape.m - row, schedule.tile_m), f.least(shape.n - column, schedule.tile_n)
            sums = f.select(split < 1, c, f.offset(partials, scalar, (split - 1) * (shape.batch * shape.m * shape.n)))
            sums = f.offset(sums, scalar, (batch * shape.m + row) * shape.n + column)
            first_pass = split * passes // schedule.split_k
            with f.loop(first_pass, (split + 1) * passes // schedule.split_k) as number:
                start = number * schedule.depth
                depth = f.least(shape.k - start, schedule.depth)
                at_a = batch * (shape.m * shape.k) + row * self.given_a[0] + start * self.given_a[1]
                at_b = batch * (shape.n * shape.k) + column * self.given_b[0] + start * self.given_b[1]
                left, right = (f.offset(base, input_scalar, at) for base, at in ((a, at_a), (b, at_b)))
                ahead = f.offset(right, input_scalar, schedule.depth * self.given_b[1])
                if plan.pack_a:
                    f.call("pack_a", left, left := packed_a, rows, depth)
                if plan.pack_b and not plan.stream_b:
                    f.call("pack_b", right, packed_b, columns, depth)
                words = (depth + (plan.group - 1)) // plan.group
                self._macro_tile(f, (left, right, packed_b, sums, ahead), rows, columns, words, first_pass < number)

    def _tile_origin(self, f: Function, tile: Value) -> tuple[Value, Value]:
        schedule = self.plan.schedule
        along, across = self.plan.tiles if schedule.band_axis == "n" else self.plan.tiles[::-1]
        band = min(schedule.band, across)
        start, within = tile // (band * along) * band, tile % (band * along)
        width = f.least(across - start, band)
        place = within // width, start + within % width
        row, column = place if schedule.band_axis == "n" else place[::-1]
        return row * schedule.tile_m, column * schedule.tile_n

    def _macro_tile(
        self, f: Function, pointers: tuple[Value, ...], rows: Value, columns: Value, depth: Value, adds: Value
    ) -> None:
        plan, schedule, (a, b, packed_b, c, ahead) = self.plan, self.plan.schedule, pointers
        with (
            f.loop(0, columns, schedule.wave_n) as wave_column,
            f.loop(0, rows, schedule.wave_m) as wave_row,
            f.loop(wave_row, f.least(wave_row + schedule.wave_m, rows), plan.rows) as row,
            f.loop(wave_column, f.least(wave_column + schedule.wave_n, columns), plan.columns) as column,
        ):
            operands = [
                f.offset(a, self.scalar, row * (plan.packed_depth if plan.pack_a else self.given_a[0])),
                f.offset(b, self.scalar, column),
                packed_b if plan.stream_b else f.offset(packed_b, self.scalar, column * plan.packed_depth),
                f.offset(c, self.scalar, row * self.shape.n + column),
            ]
            tile_number = column // plan.columns * self.row_tiles + row // plan.rows
            operands.append(f.offset(ahead, "i8", tile_number * (self.fetched * schedule.depth)))
            extents = f.least(rows - row, plan.rows) * 1024 + f.least(columns - column, plan.columns)
            case = extents * 2 + (f.cast("zext", row < 1, self.module.index) if plan.stream_b else 0)
            for (height, width), streams in product(self.edges, {False, plan.stream_b}):
                with f.when(f.binary("icmp eq", case, (height * 1024 + width) * 2 + streams, FLAG)):
                    f.call(_tile_name(height, width, streams), *operands, depth, adds)

    def _register_tile(self, rows: int, columns: int, *, streams: bool) -> None:
        """A tile that streams reads B as it is given, and leaves a packed strip for the tiles below it."""
        plan, scalar = self.plan, self.scalar
        f = self.module.function(_tile_name(rows, columns, streams), *[POINTER] * 5, self.module.index, FLAG)
        _, _, packed_b, c, _, depth, adds = f.arguments
        vector_starts = range(0, columns, plan.lanes)
        cells = [(row * self.shape.n + start, columns - start) for row in range(rows) for start in vector_starts]
        if plan.schedule.depth >= _DEPTH_THAT_HIDES_C:
            for row in range(rows):
                for start in {*self._line_starts(columns), columns - 1}:
                    f.prefetch(f.offset(c, scalar, row * self.shape.n + start))
        sums = [f.zeros(self.vector)] * len(cells)
        if plan.dot and plan.dot.is_a_unsigned:
            starts = f.offset(packed_b, scalar, (plan.packed_depth - 1) * plan.columns)
            sums = [f.load(self.vector, f.offset(starts, scalar, at)) for at in vector_starts] * rows
        unrolled = depth - depth % UNROLL
        with f.loop(0, unrolled, UNROLL, sums) as k:
            self._steps(f, k, UNROLL, rows, columns, sums, streams)
        if self.shape.k % (UNROLL * plan.group) or plan.schedule.depth % (UNROLL * plan.group):
            with f.loop(unrolled, depth, carried=sums) as k:
                self._steps(f, k, 1, rows, columns, sums, streams)
        with f.when(adds, sums):
            for cell, (at, valid) in enumerate(cells):
                sums[cell] = add(f, sums[cell], f.load(self.vector, f.offset(c, scalar, at), valid))
        for total, (at, valid) in zip(sums, cells, strict=True):
            f.store(total, f.offset(c, scalar, at), valid)

    def _line_starts(self, columns: int) -> range:
        return range(0, columns, CACHE_LINE * self.plan.lanes // self.plan.target.vector_bytes)

    def _steps(
        self, f: Function, k: Value, count: int, rows: int, columns: int, sums: list[Value], streams: bool
    ) -> None:
        plan, scalar, vector, (a, given_b, packed_b, _, ahead, *_) = self.plan, self.scalar, self.vector, f.arguments
        packed_a = (1, plan.rows) if plan.gemm.transpose_a else (plan.packed_depth, 1)
        row_stride, a_step = packed_a if plan.pack_a else self.given_a
        a, strip = f.offset(a, scalar, k * a_step), f.offset(packed_b, scalar, k * plan.columns)
        is_packed = plan.pack_b and not streams
        b, b_step = (strip, plan.columns) if is_packed else (f.offset(given_b, scalar, k * self.shape.n), self.shape.n)
        if plan.prefetch == "pass":
            ahead = f.offset(ahead, "i8", k * self.fetched)
            for at in range(0, count * self.fetched, CACHE_LINE):
                f.prefetch(f.offset(ahead, "i8", at), locality=2)
        elif plan.prefetch == "strip" and not is_packed:
            for step, start in product(range(count), self._line_starts(columns)):
                f.prefetch(f.offset(b, scalar, step * b_step + start + 2 * plan.columns), locality=2)
        for step in range(count):
            right = [
                f.load(vector, f.offset(b, scalar, step * b_step + start), None if is_packed else columns - start)
                for start in range(0, columns, plan.lanes)
            ]
            for place, line in enumerate(right) if streams else ():
                f.store(line, f.offset(strip, scalar, step * plan.columns + place * plan.lanes))
            for row in range(rows):
                left = f.splat(f.load(Type(scalar), f.offset(a, scalar, step * a_step + row * row_stride)), plan.lanes)
                for cell, factor in enumerate(right, row * len(right)):
                    sums[cell] = multiply_add(f, plan.dot, sums[cell], left, factor)

    def _join(self) -> None:
        f = self.module.function("join", POINTER, POINTER, exported=self.exported)
        c, partials = f.arguments
        outputs = self.shape.batch * self.shape.m * self.shape.n
        if self.plan.schedule.split_k == 1:
            return
        with f.loop(0, outputs, self.plan.lanes) as at:
            total = [f.load(self.vector, f.offset(c, self.scalar, at), outputs - at)]
            with f.loop(0, self.plan.schedule.split_k - 1, carried=total) as split:
                partial = f.load(self.vector, f.offset(partials, self.scalar, split * outputs + at), outputs - at)
                total[0] = add(f, total[0], partial)
            f.store(total[0], f.offset(c, self.scalar, at), outputs - at)
