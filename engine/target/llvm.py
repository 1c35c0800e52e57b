"""What LLVM is told about a target, and where it and TVM disagree. Nothing here loads LLVM."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .cores import CORES, extensions, known_prefix
from .target import Target

_SWITCHES = {"+nomve": "-mve", "+nomve.fp": "-mve.fp", "+nodsp": "-dsp"}
_TRIPLES = {
    r"cortex-a(5|7|8|9|12|15|17|32)": "armv7a-linux-gnueabihf",
    r"cortex-r[4-8]f?|cortex-r52(plus)?": "armv7r-none-eabi",
    r"(cortex-[axr]|neoverse-|apple-|ampere).*": "aarch64-linux-gnu",
    r"cortex-m.*": "thumb-none-eabi",
}


class Machine(NamedTuple):
    triple: str
    """An empty triple stands for this computer's own."""
    cpu: str
    features: tuple[str, ...]
    abi: str

    def __str__(self) -> str:
        return ", ".join([self.triple or "this computer's triple", self.cpu or "generic CPU", *self.features])


def _suffixes(target: Target) -> list[str]:
    return re.findall(r"\+[^+]*", target.mcpu)


def machine_of(target: Target) -> Machine:
    """TVM's switches are translated, so that the code is what the target's author meant."""
    cpu = target.mcpu.partition("+")[0]
    guess = next((triple for names, triple in _TRIPLES.items() if re.fullmatch(names, cpu)), "")
    triple = target.mtriple or (CORES[cpu].triple if cpu in CORES else guess)
    if (abi := target.options.get("mfloat-abi")) and re.search(r"eabi(hf)?$", triple):
        triple = triple.removesuffix("hf") + ("hf" if abi == "hard" else "")
    flags = [*(suffix for suffix in _suffixes(target) if suffix in _SWITCHES), *target.mattr]
    return Machine(triple, cpu, tuple(_SWITCHES.get(flag, flag) for flag in flags), target.options.get("mabi", ""))


def _llvm_extensions(cpu: str, flags: tuple[str, ...]) -> tuple[bool, bool]:
    has_dsp, has_mve = CORES[cpu].has_dsp, CORES[cpu].has_mve
    for flag in flags:
        if flag in ("+mve", "+mve.fp"):
            has_dsp = has_mve = True
        elif flag in ("-mve", "-dsp"):
            has_dsp, has_mve = has_dsp and flag != "-dsp", False
        elif flag == "+dsp":
            has_dsp = True
    return has_dsp, has_mve


def disagreements(target: Target) -> Iterator[tuple[str, str, str]]:
    """Each comes as a code, the target's words at fault, and a message."""
    machine, features = machine_of(target), target.features
    cpu, prefix = machine.cpu, known_prefix(target.mcpu)
    if cpu in CORES and not prefix:
        seen = extensions(CORES[cpu].has_dsp, CORES[cpu].has_mve)
        yield "unknown-to-tvm", cpu, f"TVM does not know {cpu} as a Cortex-M; to LLVM it is one with {seen}"
    elif cpu not in CORES and prefix:
        yield "unknown-cpu", cpu, f"TVM takes {cpu} for a {prefix} by its first letters, but LLVM has no such CPU"
    elif cpu not in CORES and "cortex-m" in cpu.lower():
        yield "unknown-cpu", cpu, f"neither TVM nor LLVM knows {cpu}; names are in lower case, with no double quotes"
    if (suffixes := _suffixes(target)) and target.kind == "llvm":
        message = f"LLVM reads all of {target.mcpu} as a name, finds no such CPU and uses not even the FPU"
        yield "cpu-suffix", suffixes[0], message
    for suffix in suffixes:
        if suffix not in _SWITCHES and cpu in CORES:
            yield "ignored-suffix", suffix, f"{suffix} in mcpu changes neither TVM's features nor the code shown here"
    for flag in target.mattr:
        if flag in _SWITCHES or flag in ("+nodotprod", "+noi8mm"):
            meant = f"-{flag.removeprefix('+no')}"
            if meant not in target.mattr:
                yield "ignored-by-llvm", flag, f"LLVM ignores {flag} in mattr and still emits that code; add {meant}"
        elif not flag.startswith(("+", "-")):
            yield "unsigned-flag", flag, f"{flag} in mattr has no sign, so it is not one of TVM's switches"
    if cpu in CORES and features:
        tvm, llvm = (features["has_dsp"], features["has_mve"]), _llvm_extensions(cpu, machine.features)
        if tvm != llvm:
            message = f"TVM sees {extensions(*tvm)}, but LLVM with {','.join(machine.features)} has {extensions(*llvm)}"
            yield "features-differ", next(iter(target.mattr), cpu), message
    if prefix and target.mtriple and not re.match(r"arm(?!64)|thumb", target.mtriple):
        yield "wrong-triple", target.mtriple, f"TVM sees a Cortex-M, but LLVM has none under {target.mtriple}"
    elif not cpu and re.match(r"thumb|armv[0-9.]+e?m", target.mtriple):
        yield "no-cpu", target.mtriple, "TVM finds M-profile features from mcpu alone; the triple gives it none"
    if prefix and re.search(r"\+", march := target.options.get("march", "")):
        yield "ignored-march", march, "TVM ignores march, so its flags do not change has_dsp or has_mve"
