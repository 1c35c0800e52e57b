"""A target's options, and what TVM derives from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .cores import Decision, decisions, known_prefix
from .quoting import quoted


@dataclass(frozen=True, slots=True)
class Target:
    kind: str
    options: Mapping[str, Any]

    @property
    def mcpu(self) -> str:
        return self.options.get("mcpu", "")

    @property
    def mtriple(self) -> str:
        return self.options.get("mtriple", "")

    @property
    def mattr(self) -> tuple[str, ...]:
        return self.options.get("mattr", ())

    @property
    def host(self) -> "Target | None":
        return self.options.get("host")

    @property
    def name(self) -> str:
        return " ".join([self.mcpu or self.mtriple or self.kind, *self.mattr])

    @property
    def dispatch(self) -> tuple[str | None, str]:
        if prefix := known_prefix(self.mcpu):
            return "M", f"mcpu starts with {prefix}"
        if self.mtriple.startswith("aarch64"):
            return "A", "mtriple starts with aarch64"
        if self.mtriple.startswith("arm") and not self.mcpu.startswith("cortex-m"):
            return "A", "mtriple starts with arm, and mcpu does not start with cortex-m"
        return None, "mcpu is on none of TVM's Cortex-M lists, and mtriple does not make the target A-profile"

    @property
    def key_rules(self) -> dict[str, str]:
        profile = self.dispatch[0]
        found = [(key, "given in keys") for key in self.options.get("keys", ())]
        if profile:
            found += [(key, f"added by the {profile}-profile parser") for key in ("arm_cpu", "cpu")]
        if "device" in self.options:
            found.append((self.options["device"], "the value of device"))
        if not profile and "keys" not in self.options:
            found.append(("cpu", "the default, as no keys were given and no Arm parser ran"))
        rules: dict[str, str] = {}
        for key, rule in found:
            rules.setdefault(key, rule)
        return rules

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(self.key_rules)

    @property
    def decisions(self) -> dict[str, Decision]:
        return decisions(self.mcpu, self.mattr)

    @property
    def features(self) -> dict[str, bool]:
        """Only the M profile has features here: those of the A profile differ between TVM releases."""
        return {name: decision.value for name, decision in self.decisions.items()}

    def facts(self) -> list[tuple[str, str, str]]:
        profile, why = self.dispatch
        facts = [("kind", self.kind, "as given"), ("profile", profile or "none", why)]
        facts += [("key", key, rule) for key, rule in self.key_rules.items()]
        facts += [(name, str(value).lower(), rule) for name, (value, rule) in self.decisions.items()]
        if profile == "A":
            facts.append(("features", "not shown", "A-profile features differ between TVM releases"))
        elif not profile:
            facts.append(("features", "none", "no Arm parser ran, so they are absent rather than false"))
        return facts

    def to_data(self) -> dict[str, Any]:

        def plain(value: Any) -> Any:
            return value.to_data() if isinstance(value, Target) else list(value) if isinstance(value, tuple) else value

        return {"kind": self.kind} | {name: plain(value) for name, value in self.options.items()}

    def __str__(self) -> str:
        """`parser.option_string` also checks that this reads back."""

        def spelt(value: Any) -> str:
            if isinstance(value, tuple):
                return ",".join(quoted(item, ",") for item in value)
            return str(int(value) if isinstance(value, bool) else value)

        return " ".join([self.kind, *(f"-{name}={quoted(spelt(value), ' ')}" for name, value in self.options.items())])
