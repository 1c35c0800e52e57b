"""The commands that read files and only print: info and check."""

from argparse import Namespace
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ...engine import Problem
from ...engine.logic.peek import read_header
from ...engine.plumbing.errors import grouped, located
from ...engine.plumbing.words import counted
from .adapters import adapted
from .options import focus_of
from .printing import each_file
from .targets import opened


def info(options: Namespace) -> int:
    def header(path: Path) -> tuple[Any, str]:
        summary = read_header(path).summary()
        facts = (
            summary[name] or "-" for name in ("architecture", "cu_count", "input_type", "transposes", "library_type")
        )
        return {"path": str(path)} | summary, "{:8} {:>4} {:9} {} {:12} {}".format(*facts, path)

    def whole(path: Path) -> tuple[Any, str]:
        summary, facts = (adapter := adapted(opened(path), focus_of(options))).described()
        problems = _listed(path, adapter.quick_problems(), adapter.most_of_a_kind, "`check --all`")
        return summary, "\n".join([str(path), *facts, *problems])

    return each_file(options.paths, header if options.header else whole, as_json=options.json)


def check(options: Namespace) -> int:
    severities = set()

    def checked(path: Path) -> tuple[Any, str]:
        problems = (adapter := adapted(opened(path), focus_of(options))).problems()
        severities.update(problem.severity for problem in problems)
        lines = _listed(path, problems, None if options.all else adapter.most_of_a_kind, "--all")
        counts = Counter({group[0].code: 0 for group in grouped(problems)})
        for problem in problems:
            counts[problem.code] += problem.count
        records = [asdict(each) | {"path": str(each.path or path)} for each in problems] if options.json else []
        lines.append(f"{path}: {counted(counts.total(), 'problem')}")
        return {"path": str(path), "counts": counts, "problems": records}, "\n".join(lines)

    return each_file(options.paths, checked, as_json=options.json, wraps=True) or int(bool(severities - {"note"}))


def _listed(path: Path, problems: list[Problem], most_of_a_kind: int | None, way_to_all: str) -> list[str]:
    lines = []
    for group in grouped(problems):
        lines += [_line(path, problem) for problem in group[:most_of_a_kind]]
        if rest := most_of_a_kind and sum(problem.count for problem in group[most_of_a_kind:]):
            lines.append(
                f"  and {counted(rest, f'more {group[0].severity}')} [{group[0].code}]; {way_to_all} lists them"
            )
    return lines


def _line(path: Path, problem: Problem) -> str:
    return located(
        f"{problem.severity}: {problem.message} [{problem.code}]", problem.path or path, problem.line, problem.column
    )
