"""All that AMD's libraries ask about a GEMM but its sizes."""

from dataclasses import dataclass, fields, replace
from typing import Any

from .call import Call
from .shape import Shape, Sizes

_BYTES = {"f64": 8, "c32": 8, "c64": 16, "i64": 8, "f16": 2, "bf16": 2, "f8": 1, "bf8": 1, "i8": 1}
_BYTES |= {"f6": 0.75, "bf6": 0.75, "f4": 0.5}
_CAPABILITIES = ("bias", "activation", "scales", "output_scales", "alpha_vector")
"""A table that has one of these also serves a GEMM without it."""
_ROUTED = (
    "transposes",
    "a_type",
    "b_type",
    "output_type",
    "compute_type",
    "auxiliary",
    "gradient",
    "grouped",
    "special",
)


@dataclass(frozen=True, slots=True)
class GemmType:
    """Empty transposes or types are ones that the source did not say."""

    transposes: str = ""
    a_type: str = ""
    b_type: str = ""
    output_type: str = ""
    compute_type: str = ""
    bias: bool = False
    activation: bool = False
    scales: str = ""
    """The scales of A and B are `scalar`, `vector` or `block`."""
    output_scales: bool = False
    alpha_vector: bool = False
    auxiliary: bool = False
    gradient: bool = False
    grouped: bool = False
    amax: bool = False
    pointer_batch: bool = False
    special: tuple[str, ...] = ()
    """What else must be equal in a table and a call, such as sparsity or a swizzle."""
    requests: tuple[str, ...] = ()
    """Tables that answer only on request, such as Stream-K's. The ordinary ones are asked after them."""
    call: Call = Call()  # noqa: RUF009 - it is frozen

    @property
    def inputs(self) -> str:
        if self.compute_type == "xf32":
            return "xf32"
        return self.a_type if self.a_type == self.b_type else f"{self.a_type}×{self.b_type}"

    @property
    def multiplied_as(self) -> str:
        """The type that the matrix instruction is fed, or a pair such as f8/bf8."""
        if self.compute_type == "xf32":
            return "xf32"
        return self.compute_type.partition("_")[2] or _narrower(self.a_type, self.b_type)

    @property
    def types(self) -> str:
        output = "" if self.output_type in ("", self.a_type) else f"→{self.output_type}"
        compute = "" if self.compute_type in (_usual_compute(self.a_type), "xf32") else f" in {self.compute_type}"
        return self.inputs + output + compute

    @property
    def features(self) -> list[str]:
        switches = [field.name.replace("_", " ") for field in fields(self) if getattr(self, field.name) is True]
        return [*switches, *([f"{self.scales} scales"] if self.scales else []), *self.special, *self.requests]

    def __str__(self) -> str:
        return " ".join(filter(None, [self.types, self.transposes, *(f"+{each}" for each in self.features)]))

    @property
    def is_complete(self) -> bool:
        return bool(self.transposes and self.a_type)

    def completed(self, other: "GemmType | None" = None) -> "GemmType":
        """Fill in what this leaves unsaid from `other`, and then from the usual defaults."""
        own = self
        if other and not self.a_type:
            said = {
                field.name: value for field in fields(self) if (value := getattr(self, field.name)) != field.default
            }
            own = replace(other, **said)
        b_type = own.b_type or own.a_type
        compute, _, fed = (own.compute_type or _usual_compute(own.a_type)).partition("_")
        return replace(
            own,
            transposes=self.transposes or (other.transposes if other else ""),
            b_type=b_type,
            output_type=own.output_type or ("i32" if own.a_type == "i8" else own.a_type),
            compute_type=compute if fed in ("", _narrower(own.a_type, b_type)) else f"{compute}_{fed}",
            requests=own.requests or (other.requests if other else ()),
            call=own.call.with_handle_of(other.call) if other else own.call,
        )

    @property
    def plain(self) -> "GemmType":
        """The least that reaches the same tables: no capability, and nothing that only solutions test."""
        kept: dict[str, Any] = {name: getattr(self, name) for name in (*_ROUTED, "requests")}
        return GemmType(**kept, scales="block" if self.scales == "block" else "")

    @property
    def usual_bias_type(self) -> str:
        """What hipBLASLt takes the bias to be if the caller does not say."""
        if self.compute_type in ("i32", "xf32"):
            return self.compute_type.removeprefix("x")
        if {self.a_type, self.b_type} <= {"f8", "bf8"}:
            return "bf16" if self.output_type in ("f32", "bf16") else "f16"
        return self.output_type

    def extents(self, sizes: Shape | Sizes) -> list[tuple[Any, Any]]:
        """The rows and columns of A, B, C and D as they are stored."""
        a = (sizes.m, sizes.k) if self.transposes[:1] in "N" else (sizes.k, sizes.m)
        b = (sizes.k, sizes.n) if self.transposes[1:] in "N" else (sizes.n, sizes.k)
        return [a, b, (sizes.m, sizes.n), (sizes.m, sizes.n)]

    def traffic(self, sizes: Shape | Sizes) -> Any:
        """The bytes of A, B and the output."""
        a, b, output = map(element_bytes, (self.a_type, self.b_type, self.output_type))
        return sizes.batch * (sizes.m * sizes.k * a + sizes.k * sizes.n * b + sizes.m * sizes.n * output)

    @property
    def attempts(self) -> list["GemmType"]:
        """The types that a library looks for in turn. It tries an xf32 GEMM again as f32."""
        return [self, replace(self, compute_type="f32")] if self.compute_type == "xf32" else [self]

    def serves(self, wanted: "GemmType") -> bool:
        """Whether a library asks a table of this type about such a GEMM."""
        if "C" in wanted.transposes and not wanted.a_type.startswith("c"):
            wanted = replace(wanted, transposes=wanted.transposes.replace("C", "T"))
        return (
            all(getattr(self, name) == getattr(wanted, name) for name in _ROUTED)
            and all(getattr(wanted, name) in (False, "", getattr(self, name)) for name in _CAPABILITIES)
            and (self.scales == "block") == (wanted.scales == "block")
            and set(self.requests) <= set(wanted.requests)
        )


def element_bytes(type_name: str) -> float:
    return _BYTES.get(type_name, 4 if type_name else 0)


def _narrower(a_type: str, b_type: str) -> str:
    """Unless the caller names another type, mixed inputs are multiplied as this one."""
    if {a_type, b_type} == {"f8", "bf8"}:
        return f"{a_type}/{b_type}"
    return min(a_type, b_type or a_type, key=element_bytes)


def _usual_compute(a_type: str) -> str:
    return "i32" if a_type in ("i8", "i8x4") else a_type if a_type in ("f64", "c32", "c64", "") else "f32"
