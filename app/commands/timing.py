"""The commands that measure: bench and backends."""

from argparse import Namespace
from dataclasses import asdict
from typing import Any

from ...engine import load
from ...engine.bench.benchmark import BenchOptions, tasks_for
from ...engine.bench.discovery import DeviceListing
from ...engine.domain.clients import save_path
from ...engine.domain.timing import Task
from ...engine.plumbing.child import waited
from ...engine.requests.query import choices_in
from ...engine.sparse.studies.products import product_task
from ...engine.sweep.cluster import listings_at
from .adapters import adapted
from .options import focus_of
from .printing import report


def bench(options: Namespace) -> None:
    document, focus = load(options.path), focus_of(options)
    if study := adapted(document, focus).study():
        tasks = [product_task(study, options.columns, options.time_limit)]
    else:
        settings = BenchOptions(options.backend, options.cold, options.time_limit)
        tasks = tasks_for(choices_in(document, focus.query, focus.shapes, focus.kernel), settings)

    def measured(task: Task) -> tuple[Any, object]:
        *_, measurement = waited(task.start())
        return {"label": task.label} | measurement.to_data(), measurement

    report(map(measured, tasks), as_json=options.json, single=len(tasks) == 1, wraps=True)


def backends(options: Namespace) -> None:
    if options.set:
        save_path(*options.set)

    def described(listing: DeviceListing) -> tuple[Any, object]:
        lines = [f"{device.id:18} {device.name}" for device in listing.devices]
        return asdict(listing), "\n".join(lines) or f"{listing.backend:18} missing: {listing.missing}"

    report(map(described, waited(listings_at(options.cluster))), as_json=options.json, single=False, wraps=True)
