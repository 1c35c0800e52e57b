from dataclasses import replace

import pytest

from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.domain.recipes import parse_recipe
from gemmscope.engine.logic.merge import Merge
from gemmscope.engine.plumbing.child import waited
from gemmscope.engine.requests.merge import MergePolicy, merged
from gemmscope.engine.requests.query import Query, resolve
from gemmscope.engine.requests.sweep import SweepRequest, fitted, swept
from gemmscope.engine.sweep.candidates import Candidates
from gemmscope.engine.sweep.store import Store
from gemmscope.resources import SAMPLES
from support import GRID_SAMPLE, TREE_SAMPLE


def test_a_resumed_request_gives_the_stored_times_and_a_fit_compares_only_with_a_tree(tmp_path):
    tree = resolve(load(TREE_SAMPLE), Query(ip="g710", data_type="f32", kind="gemm-type"))
    shapes, picked = {Shape(8, 8, 8): 1, Shape(16, 8, 8): 1}, {parse_recipe("native:2,2,2"): "small"}
    request = SweepRequest(Store(tmp_path / "results.sqlite"), tree, shapes, Candidates(picked=picked))
    *_, results = waited(swept(request))
    *_, again = waited(swept(replace(request, shapes={}, resumed=results.sweep)))
    assert (results.finished, again.records()) == (2, results.records())
    assert fitted(results, tree, 2).current is not None
    assert fitted(results, resolve(load(GRID_SAMPLE), Query()), 2).current is None


def test_a_merge_leaves_out_the_same_size_by_its_place_or_its_shape():
    merge = Merge(load(GRID_SAMPLE), load(SAMPLES / "synthetic-retune.yaml"))
    policies = MergePolicy(left_out=frozenset({0})), MergePolicy(keep=frozenset({merge.arrivals[0].shape}))
    by_place, by_shape = (merged(merge, policy).after.to_bytes() for policy in policies)
    assert by_place == by_shape != merged(merge, MergePolicy()).after.to_bytes()
    with pytest.raises(InputError, match="the result has no size 7x7x7"):
        merged(merge, MergePolicy(take=frozenset({Shape(7, 7, 7)})))
