"""The commands that read files and only print: info, check and select."""

from argparse import Namespace
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ...engine import Problem, Shape, load
from ...engine.errors import grouped, located
from ...engine.logic.header import read_header
from ...engine.words import counted
from .adapters import adapted
from .printing import each_file, report
from .targets import opened

_MOST_PROBLEMS = 10
_MOST_OF_A_KIND = 3


def info(options: Namespace) -> int | None:
    def header(path: Path) -> tuple[Any, str]:
        summary = read_header(path).summary()
        facts = (
            summary[name] or "-" for name in ("architecture", "cu_count", "input_type", "transposes", "library_type")
        )
        return {"path": str(path)} | summary, "{:8} {:>4} {:9} {} {:12} {}".format(*facts, path)

    def whole(path: Path) -> tuple[Any, str]:
        summary, facts = adapted(document := opened(path), options).described()
        problems = document.quick_problems()
        lines = [str(path), *facts, *(_line(path, problem) for problem in problems[:_MOST_PROBLEMS])]
        if len(problems) > _MOST_PROBLEMS:
            lines.append(f"and {counted(sum(each.count for each in problems[_MOST_PROBLEMS:]), 'more problem')}")
        return summary, "\n".join(lines)

    return each_file(options, header if options.header else whole)


def check(options: Namespace) -> int | None:
    severities = set()

    def checked(path: Path) -> tuple[Any, str]:
        problems = adapted(opened(path), options).problems()
        severities.update(problem.severity for problem in problems)
        lines, counts = [], Counter()
        for group in grouped(problems):
            counts[code := group[0].code] += (total := sum(problem.count for problem in group))
            shown = group if options.all else group[:_MOST_OF_A_KIND]
            lines += [_line(path, problem) for problem in shown]
            if rest := total - sum(problem.count for problem in shown):
                lines.append(f"  and {counted(rest, f'more {group[0].severity}')} [{code}]; --all lists them")
        records = [asdict(each) | {"path": str(each.path or path)} for each in problems] if options.json else []
        lines.append(f"{path}: {counted(counts.total(), 'problem')}")
        return {"path": str(path), "counts": counts, "problems": records}, "\n".join(lines)

    return each_file(options, checked, wraps=True) or int(bool(severities - {"note"}))


def _line(path: Path, problem: Problem) -> str:
    return located(
        f"{problem.severity}: {problem.message} [{problem.code}]", problem.path or path, problem.line, problem.column
    )


def select(options: Namespace) -> None:
    selector = adapted(load(options.path), options).selector()

    def answer(shape: Shape) -> tuple[Any, object]:
        explanation = selector.explain(shape)
        data = (
            {"shape": str(shape)} | selector.facts(explanation.kernel, shape) | {"explanation": explanation.to_data()}
        )
        return data, explanation

    report(options, map(answer, options.shapes), single=len(options.shapes) == 1, wraps=True)
