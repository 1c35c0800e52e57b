"""Says how good the pick for one shape is, and whether another kernel is worth timing."""

import numpy as np

from ...domain.selector import Statement, Verdict
from ...domain.shape import Shape, Sizes
from ...domain.timing import Expected
from ...plumbing.words import capitalised, duration
from ..describing.expected import expected_of
from .advice import Adviser


def verdict_of(adviser: Adviser, shape: Shape) -> Verdict:
    """Raises `InputError`, saying why, if there can be no estimate."""
    selector, sizes = adviser.selector, Sizes.of(shape)
    advice = adviser.advise(sizes)
    pick, best = int(advice.picks[0]), int(advice.best[0])

    def expected(kernel: int) -> Expected:
        estimate = adviser.estimate(np.array([kernel]), sizes)
        return expected_of(adviser.model, estimate, is_lite=adviser.is_lite, is_gpu_assumed=selector.is_gpu_assumed)

    def alternative(speedup: float | None) -> dict[str, object]:
        table, solution = selector.origin(best)
        place = {"file": table.name, "solution": solution, "global_index": table.global_index(solution)}
        return place | {"name": table.solution_name(solution), "seconds": expected(best).seconds, "speedup": speedup}

    if pick < 0 and best < 0:
        return Verdict.lacking("there is no estimate, because no solution with a known tile can run this shape")
    if pick < 0:
        fastest = expected(best)
        text = f"{selector.label(best)}, the fastest usable kernel by the model, is worth timing: {fastest}."
        facts = {"pick": None, "alternative": alternative(None), "reason": "there is no pick"}
        return Verdict("There is no pick to estimate.", (Statement(text, best),), fastest.trust, facts)
    own, speedup, is_named = expected(pick), float(advice.speedups[0]), bool(advice.is_worth_timing[0])
    if is_named:
        gain = f"an estimated {speedup:.1f}× as fast, at {duration(advice.best_seconds[0])}"
        table = selector.origin(best)[0]
        where = "" if table is selector.origin(pick)[0] else f" It is in {table.name}."
        rival = Statement(f"{selector.label(best)}, the best alternative, is worth timing: {gain}.{where}", best)
    else:
        rival = Statement("No usable kernel is estimated to be faster by more than the model's error.")
    limit = Statement(f"Limiting factor: {own.limit}, with {own.limit_share:.0%} of the time.")
    facts = {"pick": own.to_data(), "alternative": alternative(speedup) if is_named else None, "reason": None}
    return Verdict(f"{capitalised(str(own))}.", (limit, rival), own.trust, facts)
