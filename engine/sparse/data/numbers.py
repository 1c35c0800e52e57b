"""Typed constants, such as `1.0 : f32`, rounded and printed as MLIR does."""

import math
import re
import sys
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple


class FloatFormat(NamedTuple):
    exponent_bits: int
    fraction_bits: int
    has_infinity: bool = True
    extra_bias: int = 0

    @property
    def width(self) -> int:
        return 1 + self.exponent_bits + self.fraction_bits

    @property
    def _smallest(self) -> Fraction:
        return Fraction(2) ** (2 - 2 ** (self.exponent_bits - 1) - self.extra_bias - self.fraction_bits)

    @property
    def _first_special(self) -> int:
        top = 1 << (self.width - 1)
        return top - (1 << self.fraction_bits) if self.has_infinity else top - (not self.extra_bias)

    def encode(self, value: Fraction | float, *, negative: bool) -> int:
        if value == math.inf:
            return self._first_special | negative << (self.width - 1)
        units = Fraction(value) / self._smallest
        shift = max(0, int(units).bit_length() - self.fraction_bits - 1)
        magnitude = min((shift << self.fraction_bits) + round(units / 2**shift), self._first_special)
        return magnitude | (negative and bool(magnitude or not self.extra_bias)) << (self.width - 1)

    def magnitude(self, bits: int) -> Fraction | None:
        magnitude = bits & ((1 << (self.width - 1)) - 1)
        if magnitude >= self._first_special or (self.extra_bias and bits and not magnitude):
            return None
        shift = max(0, (magnitude >> self.fraction_bits) - 1)
        return ((magnitude - (shift << self.fraction_bits)) << shift) * self._smallest


FLOATS = {
    "f16": FloatFormat(5, 10),
    "bf16": FloatFormat(8, 7),
    "tf32": FloatFormat(8, 10),
    "f32": FloatFormat(8, 23),
    "f64": FloatFormat(11, 52),
    "f128": FloatFormat(15, 112),
    "f8E5M2": FloatFormat(5, 2),
    "f8E4M3": FloatFormat(4, 3),
    "f8E3M4": FloatFormat(3, 4),
    "f8E4M3FN": FloatFormat(4, 3, False),
    "f8E5M2FNUZ": FloatFormat(5, 2, False, 1),
    "f8E4M3FNUZ": FloatFormat(4, 3, False, 1),
}
_INTEGER_TYPE = re.compile(r"(s|u|)i([0-9]{1,4})|index")


@dataclass(frozen=True, slots=True)
class Number:
    text: str
    type: str
    value: complex = field(compare=False)

    def __str__(self) -> str:
        return self.text if self.type == "i1" else f"{self.text} : {self.type}"


def element_bytes(type_name: str) -> int | None:
    if inner := re.fullmatch(r"complex<\s*(\w+)\s*>", type_name):
        return 2 * (element_bytes(inner[1]) or 0) or None
    if type_name in FLOATS:
        return 1 << ((FLOATS[type_name].width - 1) // 8).bit_length()
    integer = _INTEGER_TYPE.fullmatch(type_name)
    return integer and 1 << (max(int(integer[2] or 64) - 1, 0) // 8).bit_length()


def numpy_type(type_name: str) -> str | None:
    if (integer := _INTEGER_TYPE.fullmatch(type_name)) and (size := element_bytes(type_name) or 0) <= 8:
        return f"{'u' if integer[1] == 'u' else ''}int{8 * size}"
    floats = {"f16": "float16", "f32": "float32", "f64": "float64"}
    return (floats | {"complex<f32>": "complex64", "complex<f64>": "complex128"}).get(type_name)


def number(literal: str, type_name: str | None, *, negative: bool) -> Number:
    """Raise ValueError, saying how to mend it, where MLIR refuses the constant."""
    is_hex, has_point = literal.startswith("0x"), "." in literal
    type_name = type_name or ("f64" if has_point else "i64")
    if form := FLOATS.get(type_name):
        if has_point:
            return _float(form.encode(float(literal), negative=negative), type_name)
        if not is_hex:
            raise ValueError(f"a value of type {type_name} needs a decimal point: write {literal}.0")
        if negative or int(literal, 16) >> form.width:
            raise ValueError(f"a hexadecimal {type_name} is a pattern of {form.width} bits, with no sign")
        return _float(int(literal, 16), type_name)
    if not (integer := _INTEGER_TYPE.fullmatch(type_name)):
        raise ValueError(f"{type_name} is not a number type that gemmscope knows, such as i32 or f32")
    if has_point:
        raise ValueError(f"a value of type {type_name} cannot have a decimal point")
    sign = "s" if type_name == "index" else integer[1]
    width, value = int(integer[2] or 64), int(literal, 16 if is_hex else 10)
    half = 2**width // 2
    fits = sign != "u" and 0 < value <= half if negative else value < (half if sign == "s" else 2**width)
    if not fits:
        raise ValueError(f"{'-' if negative else ''}{literal} is out of range for {type_name}")
    if negative:
        value = -value
    elif sign != "u" and value >= half:  # A signless integer prints as a signed one.
        value -= 2 * half
    return Number(str(bool(value)).lower() if type_name == "i1" else str(value), type_name, value)


def complex_number(real: Number, imaginary: Number) -> Number:
    text = f"#complex.number<:{real.type} {real.text}, {imaginary.text}>"
    return Number(text, f"complex<{real.type}>", complex(real.value.real, imaginary.value.real))


def _float(bits: int, type_name: str) -> Number:
    form = FLOATS[type_name]
    magnitude, negative = form.magnitude(bits), bool(bits >> (form.width - 1))
    text = ""
    if magnitude is not None:
        digits, exponent = _digits(magnitude, 6)
        text = f"{digits[0]}.{digits[1:]:0<6}e{exponent:+03}"
        if form.encode(Fraction(text), negative=negative) != bits:
            text = _long_form(magnitude, 2 + (form.fraction_bits + 1) * 59 // 196)
    value = math.nan if magnitude is None else float(min(magnitude, sys.float_info.max)) * (-1 if negative else 1)
    sign = "-" if negative else ""
    return Number(sign + text if "." in text else f"0x{bits:X}", type_name, value)


def _digits(value: Fraction, count: int) -> tuple[str, int]:
    """The result is the digits, without trailing zeros, and the exponent of the first."""
    places = value.denominator.bit_length() - 1
    whole = value.numerator * 5**places
    # LLVM cuts off what it estimates to be spare digits before it rounds, so the last digit is sometimes one low.
    spare = max(0, whole.bit_length() - (count * 196 + 58) // 59) * 59 // 196
    context = Context(count, ROUND_HALF_UP)
    rounded = Decimal(whole // 10**spare).scaleb(spare - places, context).normalize(context)
    return "".join(map(str, rounded.as_tuple().digits)), rounded.adjusted()


def _long_form(value: Fraction, precision: int) -> str:
    digits, exponent = _digits(value, precision)
    zeros_after = exponent + 1 - len(digits)
    if zeros_after > 3 or exponent >= precision or exponent < -3:
        return f"{digits[0]}.{digits[1:] or 0}E{exponent:+}"
    return format(Decimal(f"{digits}E{zeros_after}"), "f")
