"""The Cortex-M cores, as TVM's parser and as LLVM see them."""

from collections.abc import Sequence
from typing import NamedTuple

_MVE_PREFIXES = ("cortex-m55", "cortex-m85")
_DSP_PREFIXES = ("cortex-m4", "cortex-m7", "cortex-m33", "cortex-m35p", *_MVE_PREFIXES)
_PREFIXES = (*_DSP_PREFIXES, "cortex-m0", "cortex-m3")


class Core(NamedTuple):
    """These are LLVM's assumptions. A chip may leave out the optional parts."""

    architecture: str
    floats: str = ""
    has_dsp: bool = False
    has_mve: bool = False

    @property
    def triple(self) -> str:
        return f"thumb{self.architecture}-none-{'eabihf' if self.floats else 'eabi'}"


_V6, _V7 = Core("v6m"), Core("v7m")
_V8 = Core("v8m.main", "f32", has_dsp=True)
_V8_1 = Core("v8.1m.main", "f16, f32, f64", has_dsp=True, has_mve=True)
CORES = {
    "cortex-m0": _V6,
    "cortex-m0plus": _V6,
    "cortex-m1": _V6,
    "cortex-m3": _V7,
    "cortex-m4": Core("v7em", "f32", has_dsp=True),
    "cortex-m7": Core("v7em", "f32, f64", has_dsp=True),
    "cortex-m23": Core("v8m.base"),
    "cortex-m33": _V8,
    "cortex-m35p": _V8,
    "cortex-m52": _V8_1,
    "cortex-m55": _V8_1,
    "cortex-m85": _V8_1,
    "sc000": _V6,
    "sc300": _V7,
    "star-mc1": _V8,
}


class Decision(NamedTuple):
    value: bool
    rule: str


def known_prefix(mcpu: str, prefixes: Sequence[str] = _PREFIXES) -> str | None:
    return next((prefix for prefix in prefixes if mcpu.startswith(prefix)), None)


def decisions(mcpu: str, mattr: Sequence[str] = ()) -> dict[str, Decision]:
    """A CPU that TVM does not take for M-profile gets none."""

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
    present = [name for name, is_present in (("DSP", has_dsp), ("MVE", has_mve)) if is_present]
    return " and ".join(present) or "no extensions"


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
