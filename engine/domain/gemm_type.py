"""All that AMD's libraries ask about a GEMM but its sizes."""

from dataclasses import dataclass, fields, replace
from typing import Any

from .shape import Shape, Sizes

_BYTES = {"f64": 8, "c32": 8, "c64": 16, "i64": 8, "f16": 2, "bf16": 2, "f8": 1, "bf8": 1, "i8": 1}
_BYTES |= {"f6": 0.75, "bf6": 0.75, "f4": 0.5}
_NO_CAPABILITIES = {"bias": False, "activation": False, "scales": "", "output_scales": False, "alpha_vector": False}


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
    """Of A and B: `scalar`, `vector` or `block`."""
    output_scales: bool = False
    alpha_vector: bool = False
    auxiliary: bool = False
    gradient: bool = False
    grouped: bool = False
    amax: bool = False
    pointer_batch: bool = False
    special: tuple[str, ...] = ()
    """What else a caller must ask for, such as a metric or sparsity."""

    @property
    def inputs(self) -> str:
        if self.compute_type == "xf32":
            return "xf32"
        return self.a_type if self.a_type == self.b_type else f"{self.a_type}×{self.b_type}"

    @property
    def types(self) -> str:
        words = self.inputs + f"→{self.output_type}" * (self.output_type not in ("", self.a_type))
        return words + f" in {self.compute_type}" * (self.compute_type not in (_usual_compute(self.a_type), "xf32"))

    @property
    def features(self) -> list[str]:
        switches = [field.name.replace("_", " ") for field in fields(self) if getattr(self, field.name) is True]
        return [*switches, *[f"{self.scales} scales"] * bool(self.scales), *self.special]

    def __str__(self) -> str:
        return " ".join(filter(None, [self.types, self.transposes, *(f"+{each}" for each in self.features)]))

    @property
    def is_complete(self) -> bool:
        return bool(self.transposes and self.a_type)

    def completed(self, other: "GemmType | None" = None) -> "GemmType":
        """With what this leaves unsaid taken from `other`, and then from the usual defaults."""
        own = self
        if other and not self.a_type:
            said = {field.name: value for field in fields(self) if (value := getattr(self, field.name))}
            own = replace(other, **said)
        b_type = own.b_type or own.a_type
        compute = own.compute_type or _usual_compute(own.a_type)
        return replace(
            own,
            transposes=self.transposes or (other.transposes if other else ""),
            b_type=b_type,
            output_type=own.output_type or ("i32" if own.a_type == "i8" else own.a_type),
            # Mixed inputs are always converted to one type, whether or not the caller says which.
            compute_type=compute if own.a_type == b_type else compute.partition("_")[0],
        )

    @property
    def plain(self) -> "GemmType":
        """Without the capabilities, which a file offers and a caller need not use."""
        return replace(self, **_NO_CAPABILITIES)

    def traffic(self, sizes: Shape | Sizes) -> Any:
        """The bytes of A, B and the output."""
        a, b, output = (_BYTES.get(name, 4) for name in (self.a_type, self.b_type, self.output_type))
        return sizes.batch * (sizes.m * sizes.k * a + sizes.k * sizes.n * b + sizes.m * sizes.n * output)

    def serves(self, wanted: "GemmType") -> bool:
        if not any(name.startswith("c") for name in (wanted.a_type, wanted.b_type)):
            wanted = replace(wanted, transposes=wanted.transposes.replace("C", "T"))
        return self.plain == wanted.plain and all(
            not getattr(wanted, name) or getattr(wanted, name) == getattr(self, name) for name in _NO_CAPABILITIES
        )


def _usual_compute(a_type: str) -> str:
    return "i32" if a_type in ("i8", "i8x4") else a_type if a_type in ("f64", "c32", "c64", "") else "f32"
