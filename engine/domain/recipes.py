"""What a back end can be asked to time. Each recipe has one spelling, which users type and results are stored under."""

import re
from dataclasses import astuple, dataclass

from ..plumbing.errors import InputError
from ..plumbing.words import listed
from .acl_configs import FAMILIES, FIELDS, FLAGS, KIND_OF, MAX_INT, clamped, named, short
from .gemm import Schedule
from .shape import Shape


@dataclass(frozen=True, slots=True)
class AclConfig:
    family: str
    values: tuple[int, ...]

    @property
    def kind(self) -> str:
        return KIND_OF[self.family]

    @property
    def fields(self) -> dict[str, int]:
        return named(self.kind, self.values)

    @property
    def schedule(self) -> Schedule:
        fields, (m0, n0, k0) = self.fields, self.values[:3]
        return Schedule(m0 * fields.get("v0", 1), n0 * fields.get("h0", 1), k0, m0, n0)

    def __str__(self) -> str:
        return f"{self.family.removeprefix('reshaped-')} {short(self.kind, self.values)}"


@dataclass(frozen=True, slots=True)
class Installed:
    """A kernel of AMD's installed library, by its global index, or else the library's own pick."""

    index: int | None = None

    def __str__(self) -> str:
        return "installed library's pick" if self.index is None else f"installed solution {self.index}"


@dataclass(frozen=True, slots=True)
class EveryInstalled:
    def __str__(self) -> str:
        return "all installed solutions"


Recipe = Schedule | AclConfig | Installed | EveryInstalled


def as_run(recipe: Recipe, shape: Shape) -> Recipe:
    """ACL fits a config's groups to the shape, so several configs can be one kernel."""
    if isinstance(recipe, AclConfig):
        return AclConfig(recipe.family, tuple(clamped(recipe.kind, recipe.values, shape).values()))
    return recipe


def spelling(recipe: Recipe) -> str:
    match recipe:
        case Schedule():
            return "tile:" + ",".join(map(str, astuple(recipe)))
        case AclConfig(family, values):
            return f"{family}:" + ",".join(map(str, values))
        case Installed(index):
            return "installed" if index is None else f"installed:{index}"
    return "installed:all"


def parse_recipe(text: str) -> Recipe:
    name, _, rest = (part.strip().lower() for part in text.partition(":"))
    words = re.findall(r"[^\s,\[\]]+", rest)
    if name == "installed" and words in ([], ["all"]):
        return EveryInstalled() if words else Installed()
    axis = words.pop() if name == "tile" and words[-1:] in (["m"], ["n"]) else "n"
    if all(word.isdecimal() and len(word) <= 10 and int(word) <= MAX_INT for word in words):
        numbers = list(map(int, words))
        if name == "installed" and len(numbers) == 1:
            return Installed(numbers[0])
        if name == "tile" and 5 <= len(numbers) <= 7 and all(numbers):
            return Schedule(*numbers, band_axis="m" if axis == "m" else "n")
        if name in FAMILIES and len(numbers) == len(fields := FIELDS[KIND_OF[name]]) and all(numbers[:3]):
            pairs = zip(fields, numbers, strict=True)
            return AclConfig(name, tuple(min(number, 1) if field in FLAGS else number for field, number in pairs))
    forms = [
        "tile:M,N,DEPTH,WAVE_M,WAVE_N[,SPLIT_K[,BAND[,m|n]]]",
        *(f"{family}:{','.join(FIELDS[KIND_OF[family]])}" for family in FAMILIES),
        "installed[:INDEX|:all]",
    ]
    wanted = [form for form in forms if re.split(r"[:\[]", form)[0] == name] or forms
    raise InputError(f"{text!r} is not a candidate: write {listed(wanted, 'or')}")
