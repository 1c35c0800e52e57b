import random
from dataclasses import replace

import numpy as np
import pytest

from gemmscope.engine import InputError, Shape
from gemmscope.engine.bench.opencl.backend import OpenClBackend, opencl_devices
from gemmscope.engine.bench.opencl.launches import block_launches
from gemmscope.engine.domain.acl_configs import FAMILIES, FIELDS, KIND_OF, refusal
from gemmscope.engine.domain.gemm import Operation
from gemmscope.engine.domain.recipes import AclConfig, as_run, parse_recipe
from support import random_gemm, random_schedule

pytestmark = pytest.mark.skipif(not opencl_devices(), reason="needs an OpenCL driver, such as pocl-opencl-icd")
CANARY, MARGIN = 0xFF, 4096


def fenced_backend(operation):
    """Every buffer lies between canaries. As floats they are NaN, so reading one that matters spoils the result."""
    backend, wholes = OpenClBackend(OpenClBackend.devices("opencl")[0], operation, cold=False), []
    allocate = backend.queue.buffer

    def fenced(size):
        whole = backend.queue.write(allocate(size + 2 * MARGIN), np.full(size + 2 * MARGIN, CANARY, np.uint8))
        wholes.append(whole)
        return whole.get_sub_region(MARGIN, size)

    def canaries_live():
        for whole in wholes:
            backend.queue.read(content := np.empty(whole.size, np.uint8), whole)
            if (content[:MARGIN] != CANARY).any() or (content[-MARGIN:] != CANARY).any():
                return False
        return True

    backend.queue.buffer = fenced
    return backend, canaries_live


def random_config(draw, family, data_type):
    values = {"m0": [1, 2, 3, 4, 5, 8], "n0": [1, 2, 3, 4, 8, 16], "k0": [1, 2, 3, 4, 8]}
    values |= {"v0": [1, 2, 3], "h0": [0, 1, 3]}
    while True:
        config = AclConfig(family, tuple(draw.choice(values.get(name, [0, 1])) for name in FIELDS[KIND_OF[family]]))
        if not refusal(config.kind, "qasymm8" if data_type == "i8" else "f32", config.values):
            return config


@pytest.mark.parametrize("seed", range(24))
def test_kernels_agree_with_the_reference_and_stay_inside_their_buffers(seed):
    draw = random.Random(seed)
    gemm = random_gemm(draw)
    operation = Operation(gemm.data_type, gemm.transposes, gemm.order)
    if seed % 4:
        operation = replace(operation, transposes="NN")
    recipe = random_config(draw, FAMILIES[seed % 4 - 1], gemm.data_type) if seed % 4 else random_schedule(draw)
    backend, canaries_live = fenced_backend(operation)
    for shape in [gemm.shape, *(random_gemm(draw).shape for _ in range(3))]:
        backend.load(shape)
        built = backend.build(as_run(recipe, shape))
        assert np.abs(backend.operands.out - np.matmul(*backend.operands.factors(float))).max() < 1e-4
        assert built.sample() > 0
    assert canaries_live()


@pytest.mark.parametrize(
    ("interleave", "transpose", "expected"),
    [(0, 0, "abefcdgh"), (1, 0, "abcdefgh"), (0, 1, "aebfcgdh"), (1, 1, "aecgbfdh")],
)
def test_the_reshaped_rhs_has_acls_layout(interleave, transpose, expected):
    backend, _ = fenced_backend(Operation())
    backend.load(Shape(1, 4, 2))
    backend.queue.write(backend.buffers[1], np.arange(8, dtype="f"))
    config = AclConfig("reshaped-only-rhs", (1, 2, 2, 2, interleave, transpose, 0))
    reshape = block_launches(backend.queue, backend.operands.gemm, config, backend.buffers).reshapes["rhs"]
    backend.queue.seconds([reshape])
    backend.queue.read(reshaped := np.empty(8, "f"), reshape.arguments[1])
    assert "".join("abcdefgh"[int(value)] for value in reshaped) == expected


def test_reshapes_are_timed_apart_and_refused_configs_say_why():
    backend, _ = fenced_backend(Operation())
    backend.load(Shape(40, 40, 40))
    facts = backend.build(parse_recipe("reshaped:4,4,4,2,2,1,1,1,0")).facts
    assert min(facts["reshape_lhs_s"], facts["reshape_rhs_s"]) > 0
    with pytest.raises(InputError, match="m0 must be"):
        backend.build(parse_recipe("native:9,4,4"))
