"""What ACL really runs for a shape, once it has ignored, clamped and validated the trees' answers."""

from collections.abc import Iterator

import numpy as np

from ..domain.acl_configs import (
    FAMILY_OF,
    GPUS,
    KIND_OF,
    NATIVE,
    ONLY_RHS,
    QUANTIZED,
    RESHAPED,
    TYPE_KIND,
    UNNAMED,
    Value,
    clamped,
    ignored,
    named,
    refusal,
    short,
)
from ..domain.recipes import AclConfig
from ..domain.shape import Shape, Sizes
from ..plumbing.words import listed
from .heuristics import Heuristics
from .tree import Key


class Outcome:
    """`family` and `config` are None where ACL's built-in heuristic decides, or where ACL fails."""

    def __init__(self, document: Heuristics, ip: str, data_type: str, shape: Shape, *, constant_rhs: bool) -> None:
        self._document, self._ip, self._data_type, self._shape = document, ip, data_type, shape
        self.family: str | None = None
        self.config: dict[str, int] | None = None
        self.written: dict[str, AclConfig] = {}
        """Each family has the config that it would run, before that is fitted to the shape."""
        self.steps = list(self._decide(constant_rhs))

    def _ask(self, kind: str) -> Value | None:
        pick = self._document.select(self._shape, ip=self._ip, data_type=self._data_type, kind=kind)
        return pick and pick.value

    def _decide(self, constant_rhs: bool) -> Iterator[str]:
        is_float = self._data_type != QUANTIZED
        if self._ip == UNNAMED:
            yield "Nothing yet, because these trees name no GPU. Once they do:"
        if not self._document.is_sound:
            yield "Its built-in choice: ACL rejects the whole file."
        elif self._ip not in (*GPUS, UNNAMED):
            yield f"Its built-in choice: ACL never calls a GPU {self._ip!r}."
        elif is_float and not constant_rhs:
            self.family = NATIVE
            yield "Family: native, as always when the RHS is not constant."
            self.config, words = self._float_native()
            yield f"Config: {words}"
        elif isinstance(family := self._ask(TYPE_KIND), str) and not ignored(TYPE_KIND, self._data_type, family):
            self.family = family
            self.config, words = self._configure(family)
            yield f"Family: {family}."
            yield f"Config: {words}"
        else:
            why = ignored(TYPE_KIND, self._data_type, family) if family else f"no {TYPE_KIND} tree answers"
            yield f"Family: its built-in choice, because {why}."
            for family in (ONLY_RHS, RESHAPED) if is_float else (NATIVE, ONLY_RHS):
                yield f"If that is {family}: {self._configure(family)[1]}"
            if is_float:
                yield f"If that is {NATIVE}: {self._float_native()[1]}"

    def _configure(self, family: str) -> tuple[dict[str, int] | None, str]:
        kind = KIND_OF[family]
        if (value := self._ask(kind)) is None:
            return None, f"its built-in one, because no {kind} tree answers."
        if refused := refusal(kind, self._data_type, value):
            start = "its built-in one. " if refused.fate == "drops" else "none. "
            return None, f"{start}{refused.words(kind, value)}."
        written, fitted = named(kind, value), clamped(kind, value, self._shape)
        self.written[family] = AclConfig(family, tuple(written.values()))
        words = f"{short(kind, tuple(fitted.values()))}."
        changes = [f"{name} from {written[name]} to {now}" for name, now in fitted.items() if now != written[name]]
        if changes:
            words += f" The shape changes {listed(changes)}."
        if family != RESHAPED and fitted["m0"] > self._shape.m:
            words += f" The kernel is compiled with m0 = {self._shape.m}."
        if fitted.get("export_cl_image"):
            words += " It is dropped if the device cannot hold the RHS as an image."
        return fitted, words

    def _float_native(self) -> tuple[dict[str, int] | None, str]:
        value = self._ask(KIND_OF[ONLY_RHS])
        block = value[:3] if isinstance(value, tuple) else (1, 1, 1)
        text, config = short(KIND_OF[NATIVE], block), named(KIND_OF[NATIVE], block)
        if refused := refusal(KIND_OF[NATIVE], self._data_type, block):
            return None, f"none. ACL fails on {text} from the {ONLY_RHS} tree, with no fallback: {refused.reason}."
        self.written[NATIVE] = AclConfig(NATIVE, block)
        if value is None:
            return config, f"{text}, because no {KIND_OF[ONLY_RHS]} tree answers."
        caveat = " Builds with asserts refuse its export_cl_image." if value[-1] else ""
        return config, f"{text}, from the {ONLY_RHS} tree.{caveat}"


def outcomes(
    document: Heuristics, key: Key, sizes: Sizes, *, constant_rhs: bool = True
) -> tuple[list[Outcome], np.ndarray]:
    """Give the distinct outcomes on the key's GPU and type, and each shape's. The same leaves give the same one."""
    leaves = [tree.leaves_for(sizes) for tree in document.trees if tree.key[:2] == key[:2]] or [np.zeros(len(sizes.m))]
    _, firsts, index = np.unique(leaves, axis=1, return_index=True, return_inverse=True)
    found = [
        Outcome(document, key.ip, key.data_type, sizes.shape(first), constant_rhs=constant_rhs) for first in firsts
    ]
    return found, index.ravel()


def configs_run(document: Heuristics, key: Key, sizes: Sizes, *, constant_rhs: bool = True) -> list[AclConfig | None]:
    """None stands for ACL's built-in config. A built-in choice of family is taken to be the key's."""
    found, index = outcomes(document, key, sizes, constant_rhs=constant_rhs)
    configs = [each.written.get(each.family or FAMILY_OF.get(key.kind, "")) for each in found]
    return [configs[place] for place in index.tolist()]
