"""What the name of a Tensile kernel says, as profilers and clients print it.

The build writes the problem type, the tile, and then each parameter's capital letters followed by its value.
"""

import re
from dataclasses import dataclass, field
from typing import Self

from .problem_type import Dialect, ProblemType

KERNEL_NAME = re.compile(r"\b(?:Custom[A-Za-z]*_\w+|\w+?_MT\d{1,9}x\d{1,9}x\d\w*)(?:\.\.\.|…)?", re.ASCII)
"""A generated kernel's name or a hand-written one's, with the dots of a report that has cut it short."""
_INDICES = re.compile(r"(?:Custom[A-Za-z]*_)?Cijk_A(ilk|lik)C?_B(ljk|jlk)C?_")
_TILE = re.compile(r"_MT(\d{1,9})x(\d{1,9})x(\d{1,9})(?!\d)")
_INSTRUCTION = re.compile(r"_MI(\d{1,9})x(\d{1,9})x(\d{1,9})(x\d{1,9})?")
_LETTER = r"4xi8|I64|I8|[FB][468]|B(?!ias)|[SDCZHI]"
_TYPES = re.compile(rf"((?:(?:{_LETTER})N?_?){{1,6}})(?:MX[A-Z\d]*_)*B(H?)R?Z?(?:_|$)")
_PARAMETER = re.compile(
    r"_(FSSC1(?=\d)|ISA|GSUA|[A-Z\d]*[A-Z])((?<=ISA)[\da-f]+|(?<=GSUA)[A-Z]+|n?\d+(?:p\d+)?(?:_n?\d+(?![^_]))*)(?![^_])"
)
"""rocBLAS keeps the digits of a parameter's name, so FSSC10 is ForceStoreSC1 with the value 0."""
_FEATURES = {
    "bias": r"Bias",
    "auxiliary": r"(?:Aux|Grad)",
    "amax": r"AmaxD",
    "scales": r"SAB",
    "output_scales": r"SCD",
    "alpha_vector": r"SAV",
    "pointer_batch": r"GB(?![^_])",
    "grouped": r"GG(?![^_])",
}
FEATURES = tuple(_FEATURES)
"""The fields of a `GemmType` that a name tells."""
_FEWEST_BUILT_PARAMETERS = 8


@dataclass(frozen=True, slots=True)
class KernelName:
    """Whatever the name does not say is None or empty."""

    text: str
    is_custom: bool = False
    """A hand-written kernel's name is its author's choice, so its other fields are only hints."""
    transposes: str | None = None
    problem: str = ""
    """The part between the indices and the tile, spelt so that it is the same in every build."""
    a_type: str | None = None
    b_type: str | None = None
    multiply_type: str | None = None
    """What the matrix instruction is fed. A pair such as f8/bf8 gives A's type and then B's."""
    output_type: str | None = None
    is_high_precision: bool = False
    features: frozenset[str] = frozenset()
    tile: tuple[int, int, int] | None = None
    """Along M and N, and the K of one pass of the loop."""
    instruction: tuple[int, int, int | None] | None = None
    """Its M, N and K. hipBLASLt leaves out the K."""
    parameters: dict[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    """By abbreviation, which hipBLASLt may use for several. A value is spelt as in `n1` or `16_16_1`."""

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """The first name in the text, which may be decorated as in `void NAME.kd`."""
        return cls.of(found[0]) if (found := KERNEL_NAME.search(text)) else None

    @classmethod
    def of(cls, word: str) -> Self:
        """Any word that is not laid out as a generated name is taken for a hand-written kernel's."""
        text = word.rstrip(".…")
        indices, tile = _INDICES.match(text), _TILE.search(text)
        head = text[indices.end() : tile.start() if tile else None] if indices else ""
        tail = text[tile.end() :] if tile else ""
        if text != word:  # The last value may have lost digits.
            tail = re.sub(r"_[^_]*[A-Z][^A-Z]*$", "", tail)
        parameters: dict[str, tuple[str, ...]] = {}
        for short, value in _PARAMETER.findall(tail):
            # Old releases pad numbers with zeros.
            value = value if short == "ISA" else re.sub(r"(?<![\dp])0+(?=\d)", "", value)
            parameters[short] = (*parameters.get(short, ()), value)
        types, sizes = _TYPES.match(head), _INSTRUCTION.match(tail)
        a, b, fed, output = _types(re.findall(_LETTER, types[1]), bool(types[2])) if types else (None,) * 4
        return cls(
            text,
            is_custom=not (indices and tile) or text.startswith("Custom"),
            transposes="NT"[indices[1] == "lik"] + "NT"[indices[2] == "jlk"] if indices else None,
            problem=head.replace("BiasSrc", "").replace("_", ""),
            a_type=a,
            b_type=b,
            multiply_type="xf32" if fed == "f32" and "MX" in head.split("_") else fed,
            output_type=output,
            is_high_precision=bool(types and types[2]),
            features=frozenset(name for name, mark in _FEATURES.items() if re.search(f"_{mark}", head)),
            tile=(int(tile[1]), int(tile[2]), int(tile[3])) if tile else None,
            instruction=(int(sizes[1]), int(sizes[2]), int(sizes[3]) if sizes[4] else None) if sizes else None,
            parameters=parameters,
        )

    def number(self, short: str) -> int | None:
        value = self.parameters.get(short, ("",))[0]
        return int(value.replace("n", "-")) if re.fullmatch(r"n?\d{1,18}", value) else None

    @property
    def split(self) -> int | None:
        """GlobalSplitU: 0 is off and −1 automatic. hipBLASLt's kernels leave it out, as one serves any split."""
        return self.number("GSU")

    @property
    def stream_k(self) -> int | None:
        """The Stream-K mode, with 0 for off."""
        return self.number("SK")

    @property
    def architecture(self) -> str | None:
        """A fallback that is compiled from source has none."""
        isa = self.parameters.get("ISA", ("000",))[0]
        return None if isa == "000" else f"gfx{isa}"

    @property
    def dialect(self) -> Dialect | None:
        if "UserArgs" in self.problem or self.parameters.keys() & {"MIWT", "AFEM"}:
            return "lite"
        return "classic" if self.parameters.keys() & {"ABV", "ACED", "FSSC1"} else None

    @property
    def is_built(self) -> bool:
        """Whether a build wrote it. Only then does a feature that it leaves out count as absent."""
        return len(self.parameters) >= _FEWEST_BUILT_PARAMETERS


def _types(letters: list[str], is_high_precision: bool) -> tuple[str, str, str, str | None]:
    """Inputs that are converted come first as a pair, and the output and compute types may be left out."""
    names, output = [ProblemType({}, "lite").type_of(letter).name for letter in letters], None
    if len(names) > 3 or (len(names) == 3 and names[-1] in ("f32", "f64", "i32")):
        *names, output, _ = names
    elif len(names) == 1 and not is_high_precision:
        output = names[0]
    return names[0], names[:2][-1], "/".join(names[2:] or names), output
