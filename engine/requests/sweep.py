"""Plans and runs a sweep, and fits a tree to its results."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from functools import partial

from ..bench.benchmark import BenchOptions
from ..bench.discovery import find_device
from ..domain.gemm import Operation
from ..domain.selector import Selector
from ..domain.shape import Shape
from ..mlgo.selector import TreeSelector
from ..sweep.candidates import Candidates, plan_sweep
from ..sweep.cluster import listings_at
from ..sweep.fitting import Fit, Times, fit, require_fittable
from ..sweep.plan import Sweep
from ..sweep.results import Results
from ..sweep.run import Redo, growing, sweep_live
from ..sweep.store import Store


@dataclass(frozen=True, slots=True)
class SweepRequest:
    store: Store
    selector: Selector | None = None
    shapes: Mapping[Shape, float] = field(default_factory=dict)
    """Each shape has its number of calls."""
    candidates: Candidates = field(default_factory=Candidates)
    options: BenchOptions = field(default_factory=BenchOptions)
    cluster: str | None = None
    data_type: str = "f32"
    """The GEMMs have this type if there is no selector."""
    resumed: Sweep | None = None
    """This sweep goes on, and no new one is planned."""
    redo: Redo = "nothing"
    leaves: int | None = None
    """A tree of this size will be fitted, so a sweep that cannot give one is refused before it measures."""

    @property
    def operation(self) -> Operation:
        return self.selector.operation if self.selector else Operation(self.data_type)


def swept(request: SweepRequest, *, snapshots: bool = True) -> Generator[Results | None, None, None]:
    """Yield the results as they grow, and None while waiting. Snapshots are copies that another thread may keep."""
    selector, options, sweep = request.selector, request.options, request.resumed
    if sweep is None:
        device = yield from find_device(options.device, request.operation, partial(listings_at, request.cluster))
        sweep = plan_sweep(
            selector, request.shapes, request.candidates, device, data_type=request.data_type, cold=options.cold
        )
    if request.leaves is not None:
        require_fittable(sweep, request.leaves)
    steps = sweep_live(sweep, request.store, cluster=request.cluster, redo=request.redo, time_limit=options.time_limit)
    yield from growing(Results(sweep, selector and selector.document.credited), steps, snapshots=snapshots)


def fitted(results: Results, selector: Selector | None, leaves: int, ip: str | None = None) -> Fit:
    """Fit a tree to the results. If the selector is a tree too, the report compares the two."""
    return fit(Times.of(results), leaves, ip=ip, current=selector if isinstance(selector, TreeSelector) else None)
