"""The select command."""

from argparse import Namespace
from dataclasses import replace
from functools import cache
from typing import Any

from ...engine import Shape, load
from ...engine.calls.commands import BenchCommand
from ...engine.requests.query import resolve
from .options import query_of
from .printing import report, warn


def select(options: Namespace) -> None:
    document, query = load(options.path), query_of(options)
    selector_for = cache(lambda call: resolve(document, replace(query, call=call)))

    def answer(gemm: Shape | BenchCommand) -> tuple[Any, object]:
        shape, call = (gemm, None) if isinstance(gemm, Shape) else (gemm.shape, gemm.gemm_type)
        if isinstance(gemm, BenchCommand) and gemm.warning:
            warn(gemm.warning)
        selector = selector_for(call)
        explanation = replace(selector.explain(shape), verdict=selector.verdict(shape))
        facts = selector.facts(explanation.kernel, shape)
        facts |= {"estimate": explanation.verdict.facts} if explanation.verdict else {}
        title = "Name stored in the file" if facts.get("global_index") is None else "Name in the compiled library"
        name = f"\n  {title}\n    {facts['name']}" if facts.get("name") else ""
        return {"shape": str(shape)} | facts | {"explanation": explanation.to_data()}, f"{explanation}{name}"

    report(map(answer, options.gemms), as_json=options.json, single=len(options.gemms) == 1, wraps=True)
