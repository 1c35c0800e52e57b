"""The one step that all CPU kernels repeat: add the products of two vectors to a third."""

from .ir import Function, Type, Value
from .target import DotProduct

SIGN_BITS = -0x7F7F7F80
"""Flipping these bits adds 128 to each signed byte of a word, making it unsigned."""


def add(f: Function, left: Value, right: Value) -> Value:
    return f.binary("add" if left.type.scalar == "i32" else "fadd", left, right)


def multiply_add(f: Function, dot: DotProduct | None, total: Value, left: Value, right: Value) -> Value:
    vector = total.type
    if dot:
        operand = Type(dot.operand, vector.lanes * (1 if dot.operand == "i32" else dot.group))
        factors = f.cast("bitcast", left, operand), f.cast("bitcast", right, operand)
        if dot.accumulates:
            return f.call(dot.intrinsic, total, *factors, returns=vector)
        return add(f, total, f.call(dot.intrinsic, *factors, returns=vector))
    if vector.scalar == "i32":
        return add(f, total, f.binary("mul", left, right))
    return f.call(f"llvm.fmuladd.{vector.suffix}", left, right, total, returns=vector)
