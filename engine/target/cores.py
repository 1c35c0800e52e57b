"""The Cortex-M cores, as TVM's parser and as LLVM see them."""

from collections.abc import Sequence
from typing import NamedTuple

_MVE_PREFIXES = ("cortex-m55", "cortex-m85")
_DSP_PREFIXES = ("cortex-m4", "cortex-m7", "cortex-m33", "cortex-m35p", *_MVE_PREFIXES)
_PREFIXES = (*_DSP_PREFIXES, "cortex-m0", "cortex-m3")


class Core(NamedTuple):
    """What LLVM assumes. A chip may leave out the optional parts."""

    architecture: str
    floats: str = ""
    has_dsp: bool = False
    has_mve: bool = False

    @property
    def triple(self) -> str:
        return f"thumb{self.architecture}-none-{'eabihf' if self.floats else 'eabi'}"


CORES = {
    "cortex-m0": Core("v6m"),
    "cortex-m0plus": Core("v6m"),
    "cortex-m1": Core("v6m"),
    "cortex-m3": Core("v7m"),
    "cortex-m4": Core("v7em", "f32", has_dsp=True),
    "cortex-m7": Core("v7em", "f32, f64", has_dsp=True),
    "cortex-m23": Core("v8m.base"),
    "cortex-m33": Core("v8m.main", "f32", has_dsp=True),
    "cortex-m35p": Core("v8m.main", "f32", has_dsp=True),
    "cortex-m52": Core("v8.1m.main", "f16, f32, f64", has_dsp=True, has_mve=True),
    "cortex-m55": Core("v8.1m.main", "f16, f32, f64", has_dsp=True, has_mve=True),
    "cortex-m85": Core("v8.1m.main", "f16, f32, f64", has_dsp=True, has_mve=True),
    "sc000": Core("v6m"),
    "sc300": Core("v7m"),
    "star-mc1": Core("v8m.main", "f32", has_dsp=True),
}


class Decision(NamedTuple):
    value: bool
    rule: str


def known_prefix(mcpu: str, prefixes: Sequence[str] = _PREFIXES) -> str | None:
    return next((prefix for prefix in prefixes if mcpu.startswith(prefix)), None)


def decisions(mcpu: str, mattr: Sequence[str] = ()) -> dict[str, Decision]:
    """TVM's M-profile features, or none for a CPU that it does not take for one."""

    def decide(extension: str, prefixes: Sequence[str], *switches: str) -> Decision:
        if not (prefix := known_prefix(mcpu, prefixes)):
            return Decision(False, f"{known_prefix(mcpu)} is not on TVM's {extension} list, and no flag can add to it")
        for switch in switches:
            if switch in mcpu or any(switch in item for item in mattr):
                return Decision(False, f"{switch} appears in {'mcpu' if switch in mcpu else 'mattr'}")
        return Decision(True, f"{prefix} is on TVM's {extension} list, and there is no {' or '.join(switches)}")

    if not known_prefix(mcpu):
        return {}
    return {
        "has_dsp": decide("DSP", _DSP_PREFIXES, "+nodsp"),
        "has_mve": decide("MVE", _MVE_PREFIXES, "+nomve", "+nodsp"),
    }


def extensions(has_dsp: bool, has_mve: bool) -> str:
    return (
        " and ".join(name for name, is_present in (("DSP", has_dsp), ("MVE", has_mve)) if is_present) or "no extensions"
    )


def core_table() -> list[dict[str, str]]:
    def tvm_says(name: str) -> str:
        found = decisions(name)
        return extensions(found["has_dsp"].value, found["has_mve"].value) if found else "not Arm"

    return [
        {
            "Core": name,
            "Architecture": "Arm" + core.architecture.replace("em", "Em").replace("m", "-M", 1),
            "TVM says": tvm_says(name),
            "LLVM says": extensions(core.has_dsp, core.has_mve),
            "Hardware floats": core.floats or "none",
            "Triple": core.triple,
        }
        for name, core in CORES.items()
    ]
