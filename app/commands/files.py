"""The commands that read files: info, check, select and export."""

from argparse import Namespace
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ...engine import Problem, Shape, load
from ...engine.blas.document import RuleFile
from ...engine.blas.training import Training
from ...engine.document import Document
from ...engine.errors import grouped, located
from ...engine.exports import EXPORT_FORMATS, SUBJECT_FORMATS, write_export
from ...engine.logic.header import read_header
from ...engine.target.document import TargetFile
from ...engine.words import counted
from .options import choices_of, selector_of, studies_of, study_of
from .printing import each_file, report, write_out
from .targets import build_of, described, opened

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
        document = opened(path)
        if isinstance(document, TargetFile):
            summary, lines = described(document, options)
            return summary, "\n".join([str(path), *lines, *(_line(path, each) for each in document.quick_problems())])
        summary, problems = document.summary(), document.quick_problems()
        if studies := studies_of(document, options):
            summary["bytes"] = [
                {"encoding": name, "total": each.footprint.total} | asdict(each.footprint) for name, each in studies
            ]
        lines = [
            str(path),
            *(f"  {name.replace('_', ' '):17}{_plain(fact)}" for name, fact in document.brief(summary).items()),
        ]
        lines += [_line(path, problem) for problem in problems[:_MOST_PROBLEMS]]
        if len(problems) > _MOST_PROBLEMS:
            lines.append(f"and {counted(sum(each.count for each in problems[_MOST_PROBLEMS:]), 'more problem')}")
        return summary, "\n".join(lines)

    return each_file(options, header if options.header else whole)


def check(options: Namespace) -> int | None:
    severities = set()

    def checked(path: Path) -> tuple[Any, str]:
        problems = (document := opened(path)).problems()
        problems = [
            *problems,
            *(
                Problem("warning", code, f"{name}: {message}")
                for name, study in studies_of(document, options)
                for code, message in study.data_hazards()
            ),
        ]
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

    return each_file(options, checked) or int(bool(severities - {"note"}))


def _line(path: Path, problem: Problem) -> str:
    return located(
        f"{problem.severity}: {problem.message} [{problem.code}]", problem.path or path, problem.line, problem.column
    )


def _plain(fact: Any) -> str:
    if isinstance(fact, dict):
        return ", ".join(f"{name} {_plain(value)}" for name, value in fact.items())
    if isinstance(fact, list):
        return ("\n" + " " * 19 if fact and isinstance(fact[0], dict) else ", ").join(map(_plain, fact)) or "-"
    return "-" if fact is None else str(fact)


def select(options: Namespace) -> None:
    selector = selector_of(load(options.path), options)

    def answer(shape: Shape) -> tuple[Any, object]:
        explanation = selector.explain(shape)
        data = (
            {"shape": str(shape)} | selector.facts(explanation.kernel, shape) | {"explanation": explanation.to_data()}
        )
        return data, explanation

    report(options, map(answer, options.shapes), single=len(options.shapes) == 1)


def _subject(document: Document, options: Namespace) -> object:
    if isinstance(document, TargetFile):
        return build_of(document, options)
    if isinstance(document, RuleFile):
        return Training(document, options.shapes, options.transposes or "NN")
    return study_of(document, options) or selector_of(document, options)


def export(options: Namespace) -> None:
    document = opened(options.path)
    if options.format in SUBJECT_FORMATS:
        content = SUBJECT_FORMATS[options.format].content(_subject(document, options))
    else:
        content = EXPORT_FORMATS[options.format].content(choices_of(document, options))
    if options.output:
        write_export(options.output, content, [options.path, options.data, options.kernel_from])
    else:
        write_out(content)
