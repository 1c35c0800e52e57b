"""A compiled kernel, and what can be read from its assembly."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

MULTIPLY = re.compile(r"\S*(?:mul|ml[as]|fma|madd|macc|dot|vpdp|vdp)")
_CALL = re.compile(r"(?:blx?|call[lq]?|tail)\s+(?!r\d)([\w$.]+)")
_CLASSES = {
    "call": _CALL,
    "multiply": MULTIPLY,
    "prefetch": re.compile(r"pld|prfu?m|prefetch"),
    "load": re.compile(r"v?ld|v?pop|f?l[bhwd]u?\s|vls?e?\d|(?!lea)\S+\s.*\),"),
    "store": re.compile(r"v?st|v?push|f?s[bhwd]\s|vse?\d|v?mov\S*\s.*\)$"),
    "add": re.compile(r"v?[pf]?(?:add|sub)"),
    "branch": re.compile(r"(?:b\.?(?:eq|ne|[lg][te]|hi|hs|lo|ls|mi|pl)?[uz]?(?:\.w)?|le|letp|[ct]bn?z|j\w*)\s"),
    "other": re.compile(""),
}
_COMMENT = re.compile(r"(?:^|\s)(?:@|//|#|##|;)\s.*")
_BLOCK = re.compile(r"(?m)^(?=\.?LBB\d+_\d+:|\S+ %bb\.\d+:)")


def instructions(assembly: str) -> list[str]:
    lines = (_COMMENT.sub("", line).strip() for line in assembly.splitlines() if line.startswith("\t"))
    return [line for line in lines if line and not line.startswith(".")]


def outside_calls(assembly: str) -> list[str]:
    called = {found[1] for line in instructions(assembly) if (found := _CALL.match(line))}
    return sorted(called - set(re.findall(r"(?m)^([\w$.]+):", assembly)))


def inner_loop(assembly: str, function: str) -> str:
    body = re.split(rf"(?m)^_?{function}:", assembly)[1].partition("-- End function")[0]
    loops: dict[str, list[str]] = {}
    for block in _BLOCK.split(body):
        if header := re.search(r"in Loop: Header=(BB\w+)", block) or re.match(r"(?s)\.?L(BB\w+):.*Loop Header", block):
            loops.setdefault(header[1], []).extend(filter(None, map(_tidied, block.splitlines())))
    lines = max(loops.values(), key=len, default=[])
    if lines and (jump := re.fullmatch(r"\t(?:b|b\.w|j|jmp)\t(\S+)", lines[-1])) and f"{jump[1]}:" not in lines:
        lines.pop()  # It leaves the loop, so it runs only once.
    return "\n".join(lines)


def _tidied(line: str) -> str:
    if line.startswith("\t.") or not (code := _COMMENT.sub("", line).rstrip()):
        return ""
    return line.rstrip() if re.search(r"(?:Spill|Reload)$", line) else code


@dataclass(frozen=True, slots=True)
class Listing:
    machine: str
    instruction_set: str
    vector_bytes: int
    registers: int
    register_tile: tuple[int, int]
    multiply_adds: int
    loop: str
    code_bytes: int
    workspace_bytes: int
    warnings: list[str]
    assembly: str
    object_code: bytes
    header: str

    @property
    def mix(self) -> dict[str, int]:
        """An instruction that multiplies from memory counts as a multiplication."""
        lines = instructions(self.loop)
        found = Counter(next(name for name, pattern in _CLASSES.items() if pattern.match(line)) for line in lines)
        return {name: found[name] for name in _CLASSES}

    @property
    def aligned_loop(self) -> str:
        spaced = re.sub(r" +", " ", self.loop)
        return re.sub(r"(?m)^\t(\S+)\s?", lambda found: f"  {found[1]:11} ", spaced).replace("\t", " ")

    def summary(self) -> dict[str, Any]:
        count = sum((mix := self.mix).values())
        return {
            "machine": self.machine,
            "instruction_set": self.instruction_set,
            "vector_bits": 8 * self.vector_bytes,
            "registers": self.registers,
            "register_tile": "{}×{}".format(*self.register_tile),
            "loop_instructions": count,
            "loop_multiply_adds": self.multiply_adds,
            "instructions_per_multiply_add": round(count / self.multiply_adds, 2),
            "mix": mix,
            "spills": len(re.findall(r"(?m)Spill$", self.loop)),
            "reloads": len(re.findall(r"(?m)Reload$", self.loop)),
            "code_bytes": self.code_bytes,
            "workspace_bytes": self.workspace_bytes,
            "runtime_calls": outside_calls(self.assembly),
            "warnings": self.warnings,
        }

    def facts(self) -> dict[str, str]:
        found = self.summary()
        return {
            "Registers": f"{self.instruction_set}: {self.registers} × {found['vector_bits']} bits",
            "Register tile": found["register_tile"],
            "Inner loop": f"{found['loop_instructions']} instructions, {self.multiply_adds} multiply-adds",
            "Per multiply-add": f"{found['instructions_per_multiply_add']:g} instructions",
            "Mix": ", ".join(f"{count} {name}" for name, count in found["mix"].items() if count),
            "Spills in the loop": f"{found['spills']} stored, {found['reloads']} reloaded",
            "Code": f"{self.code_bytes:,} bytes",
            "Workspace": f"{self.workspace_bytes:,} bytes",
            "Runtime calls": ", ".join(found["runtime_calls"]) or "none",
        }
