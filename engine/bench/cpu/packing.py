"""Writes the functions that copy a macro tile's slices of A and B into scratch memory, widening them on the way.

Each is `pack(source, packed, extent, depth)`.
"""

from .ir import POINTER, Function, Index, Module, Type, Value
from .multiply import SIGN_BITS, multiply_add
from .plan import CpuPlan


def strides(plan: CpuPlan) -> tuple[tuple[int, int], tuple[int, int]]:
    """A's and B's strides are each along the tile's index, then along K."""
    gemm, shape = plan.gemm, plan.gemm.shape
    return (1, shape.m) if gemm.transpose_a else (shape.k, 1), (shape.k, 1) if gemm.transpose_b else (1, shape.n)


def pack_a(module: Module, plan: CpuPlan) -> None:
    """A is only ever broadcast, so it keeps whichever orientation it has."""
    packer, (row_stride, k_stride) = _Packer(module, "pack_a", plan), strides(plan)[0]
    if plan.gemm.transpose_a:
        packer.panels(plan.gemm.shape.m, plan.rows, k_stride)
        return
    f = packer.f
    with f.loop(0, packer.extent) as row, f.loop(0, packer.words, plan.lanes) as word:
        packer.put(packer.along_k(row * row_stride, word), row * plan.packed_depth + word)


def pack_b(module: Module, plan: CpuPlan) -> None:
    packer, (column_stride, k_stride) = _Packer(module, "pack_b", plan), strides(plan)[1]
    f, columns = packer.f, packer.extent
    if plan.gemm.transpose_b:
        with f.loop(0, columns, plan.lanes) as column, f.loop(0, packer.words, plan.lanes) as word:
            # Columns past the edge repeat the last one; their sums are never stored.
            starts = (f.least(column + lane, columns - 1) * column_stride for lane in range(plan.lanes))
            panel = packer.top_of(column) + word * plan.columns
            for step, line in enumerate(_transposed(f, [packer.along_k(start, word) for start in starts])):
                packer.put(line, panel + step * plan.columns)
    else:
        packer.panels(plan.gemm.shape.n, plan.columns, k_stride)
    if plan.dot and plan.dot.is_a_unsigned:
        packer.corrections()


class _Packer:
    """A word is one widened element or, for a dot-product instruction, a group of neighbours along K."""

    def __init__(self, module: Module, name: str, plan: CpuPlan) -> None:
        self.f = module.function(name, POINTER, POINTER, module.index, module.index)
        self._source, self._packed, self.extent, self._depth = self.f.arguments
        self._plan, self._word = plan, plan.arithmetic.output_scalar
        self._flips_signs = name == "pack_a" and plan.dot and plan.dot.is_a_unsigned
        self.words = (self._depth + (plan.group - 1)) // plan.group

    def _get(self, at: Value, count: int, valid: Index | None) -> Value:
        f, arithmetic, dot = self.f, self._plan.arithmetic, self._plan.dot
        given = arithmetic.input_scalar
        line = f.load(Type(given, count), f.offset(self._source, given, at), valid)
        if dot:
            return line if dot.element == given else f.cast("sext", line, Type(dot.element, count))
        wide = Type(self._word, count)
        if arithmetic.name == "bf16":  # It is the upper half of an f32.
            bits = f.binary("shl", f.cast("zext", line, Type("i32", count)), f.vector("i32", [16] * count))
            return f.cast("bitcast", bits, wide)
        return f.cast("sext" if arithmetic.name == "i8" else "fpext", line, wide) if arithmetic.widens else line

    def put(self, line: Value, at: Value) -> None:
        if self._flips_signs:
            line = self.f.binary("xor", line, self.f.vector("i32", [SIGN_BITS] * line.type.lanes))
        self.f.store(line, self.f.offset(self._packed, self._word, at))

    def top_of(self, column: Value) -> Value:
        within = column % self._plan.columns
        return (column - within) * self._plan.packed_depth + within

    def along_k(self, start: Value, word: Value) -> Value:
        plan = self._plan
        k, count = word * plan.group, plan.lanes * plan.group
        is_ragged = plan.gemm.shape.k % count or plan.schedule.depth % count
        line = self._get(start + k, count, self._depth - k if is_ragged else None)
        return self.f.cast("bitcast", line, Type(self._word, plan.lanes))

    def _across_k(self, start: Value, word: Value, k_stride: int, count: int, valid: int | None) -> Value:
        f, plan = self.f, self._plan
        if plan.group == 1:
            return self._get(start + word * k_stride, count, valid)
        bits = Type("i32", count)
        words = f.zeros(bits)
        for place in range(plan.group):
            k = word * plan.group + place
            line = f.cast("zext", self._get(start + f.least(k, self._depth - 1) * k_stride, count, valid), bits)
            if place and (plan.gemm.shape.k % plan.group or plan.schedule.depth % plan.group):
                line = f.select(k < self._depth, line, f.zeros(bits))
            words = f.binary("or", words, f.binary("shl", line, f.vector("i32", [32 // plan.group * place] * count)))
        return f.cast("bitcast", words, Type(self._word, count))

    def panels(self, size: int, width: int, k_stride: int) -> None:
        """Copy an operand whose tile index is contiguous into panels of K × `width`."""
        f, plan = self.f, self._plan
        whole = self.extent - self.extent % width

        def copy(word: Value, start: Value, *, is_edge: bool) -> None:
            for lane in range(0, width, plan.lanes):
                valid = size % width - lane if is_edge else None
                line = self._across_k(start + lane, word, k_stride, min(plan.lanes, width - lane), valid)
                self.put(line, start * plan.packed_depth + word * width + lane)

        with f.loop(0, self.words) as word:
            with f.loop(0, whole, width) as start:
                copy(word, start, is_edge=False)
            if size % width:
                with f.when(whole < self.extent):
                    copy(word, whole, is_edge=True)

    def corrections(self) -> None:
        """A has gained 128 to become unsigned, so each sum starts from −128 times its column of B."""
        f, plan, vector = self.f, self._plan, Type("i32", self._plan.lanes)
        with f.loop(0, self.extent, plan.lanes) as column:
            top, total = self.top_of(column), [f.zeros(vector)]
            with f.loop(0, self.words, carried=total) as word:
                line = f.load(vector, f.offset(self._packed, "i32", top + word * plan.columns))
                total[0] = multiply_add(f, plan.dot, total[0], f.vector("i32", [SIGN_BITS] * plan.lanes), line)
            self.put(f.binary("sub", f.zeros(vector), total[0]), top + (plan.packed_depth - 1) * plan.columns)


def _transposed(f: Function, lines: list[Value]) -> list[Value]:
    lines, size = list(lines), len(lines)
    block = size // 2
    while block:
        upper = [lane - block + size if lane & block else lane for lane in range(size)]
        lower = [lane + size if lane & block else lane + block for lane in range(size)]
        for at in range(size):
            if not at & block:
                pair = lines[at], lines[at + block]
                lines[at], lines[at + block] = f.shuffle(*pair, upper), f.shuffle(*pair, lower)
        block //= 2
    return lines
