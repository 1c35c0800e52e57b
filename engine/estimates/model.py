"""The fitted time model, set up for one GPU and one type of GEMM."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from ...resources import FOLDER
from ..domain.devices import Gpu, load_devices
from ..domain.gemm_type import GemmType, element_bytes
from ..domain.shape import Sizes
from ..plumbing.errors import InputError
from ..plumbing.files import read_json
from ..plumbing.progress import checkpoint
from ..plumbing.words import listed
from . import correction
from .physics import Constants, Parts, Setup, Work
from .traits import Traits

FILE, VERSION = FOLDER / "time_model.json", 1
FITTED_GPUS = {
    Gpu("gfx90a", 104): "MI250 (one die)",
    Gpu("gfx942", 304): "MI300X",
    Gpu("gfx942", 80): "MI300X",
    Gpu("gfx950", 256): "MI355X",
}
"""Each with the built-in device whose bandwidth, and rates for one compute unit, its constants multiply."""
PART_NAMES = ("launch", "K loop", "memory", "stores", "summing the split")
_WIDENING = 2
_CHUNK = 1 << 13
_thread_pools = cache(ThreadpoolController)


class Errors(NamedTuple):
    """The median and the 90th percentile of |estimate ÷ measured − 1|, on times that the fit did not see."""

    median: float
    tail: float


@dataclass(frozen=True, slots=True)
class Estimate:
    """Arrays of the shape to which the traits and the sizes broadcast."""

    seconds: np.ndarray
    floor_seconds: np.ndarray
    """The roofline, which no estimate is below."""
    shares: np.ndarray
    """For each of `PART_NAMES`, along a first axis, its share of the time."""

    @property
    def limits(self) -> np.ndarray:
        """The place in `PART_NAMES` of the part that dominates."""
        return self.shares.argmax(axis=0)


@cache
def _fitted() -> dict[str, Any]:
    numbers = read_json(FILE, VERSION)
    layers = [(np.array(weights, np.float32), np.array(biases, np.float32)) for weights, biases in numbers["layers"]]
    return numbers | {"layers": layers}


def setup_for(gpu: Gpu, gemm_type: GemmType) -> tuple[Gpu, Setup]:
    """The fitted GPU that is most like this one, and this one's rates. A GPU with none of its own takes that one's."""
    alike = [each for each in FITTED_GPUS if each.architecture == gpu.architecture]
    if not alike or not (cu_count := gpu.cu_count):
        known = listed(dict.fromkeys(each.architecture for each in FITTED_GPUS))
        cause = "its CU count is not known" if alike else f"the time model was fitted only on {known}"
        raise InputError(f"there is no estimate for {gpu}: {cause}")
    fitted = min(alike, key=lambda each: abs(math.log((each.cu_count or 1) / cu_count)))
    device = gpu.device()
    if not (device and device.memory_tb_per_s and device.peak_tflops):
        device = next(each for each in load_devices(built_in=True) if each.name == FITTED_GPUS[fitted])
    multiplied = gemm_type.multiplied_as.partition("/")[0].replace("bf8", "f8").replace("bf6", "f6")
    if not (peak := device.peak_tflops.get(multiplied)):
        raise InputError(
            f"there is no estimate for {gemm_type.types}: the device table has no such rate for {device.name}"
        )
    widths = map(element_bytes, (gemm_type.a_type, gemm_type.b_type, gemm_type.output_type))
    transposes = (letter != "N" for letter in gemm_type.transposes or "NN")
    return fitted, Setup(
        cu_count, peak * 1e6 / device.compute_units, (device.memory_tb_per_s or 0) * 1e6, *widths, *transposes
    )


class TimeModel:
    def __init__(self, gpu: Gpu, gemm_type: GemmType) -> None:
        """Raises `InputError`, saying why, if there can be no estimate."""
        self.gpu, self.gemm_type = gpu, gemm_type
        self._fitted_gpu, self._setup = setup_for(gpu, gemm_type)
        self._own = _fitted()["gpus"][str(self._fitted_gpu)]

    def estimate(self, traits: Traits, sizes: Sizes) -> Estimate:
        """A kernel whose tile is NaN gets NaN."""
        shape = np.broadcast_shapes(*(np.shape(values) for values in (*traits, *sizes)))
        seconds, floors, shares = (
            np.empty(shape or 1),
            np.empty(shape or 1),
            np.empty((len(PART_NAMES), *(shape or [1])), np.float32),
        )
        rows = max(1, _CHUNK // max(1, math.prod(shape[1:])))
        for start in range(0, len(seconds), rows):
            checkpoint()
            part = slice(start, start + rows)
            # What does not vary along the first axis stays small, and is worked out once.
            values = [np.asarray(each, float) for each in (*traits, *sizes)]
            values = [
                each[part] if each.ndim == len(shape) > 0 and len(each) > 1 else np.atleast_1d(each) for each in values
            ]
            work = Work(Traits(*values[: len(traits)]), Sizes(*values[len(traits) :]), self._setup)
            parts = work.parts(Constants(**self._own["constants"]))
            total = parts.total
            seconds[part] = np.maximum(total * self._correction(work, parts), work.floor_us) / 1e6
            floors[part], shares[:, part] = work.floor_us / 1e6, np.array(parts) / total
        return Estimate(seconds, floors, shares)

    def _correction(self, work: Work, parts: Parts) -> np.ndarray:
        inputs = correction.features(work, parts, [each == self._fitted_gpu for each in FITTED_GPUS])
        # The products are small, and on a busy machine BLAS's threads spend longer waiting than multiplying.
        with _thread_pools().limit(limits=1, user_api="blas"):
            logarithm = correction.LARGEST * correction.activations(_fitted()["layers"], inputs)[-1]
        return np.exp(logarithm).reshape(parts.loop.shape)

    def extrapolations(self, *, is_lite: bool) -> list[str]:
        """What the fit had too few times of to vouch for an estimate."""
        library = "hipBLASLt" if is_lite else "rocBLAS"
        unfitted = {
            f"{self.gpu.architecture} with {self.gpu.cu_count} CUs": self.gpu.cu_count != self._fitted_gpu.cu_count,
            f"{library}'s kernels on this GPU": library not in self._own["errors"],
            f"{self.gemm_type.inputs} on this GPU": self.gemm_type.inputs not in self._own["types"],
        }
        return [words for words, applies in unfitted.items() if applies]

    def errors(self, *, is_lite: bool) -> Errors:
        """Where the model extrapolates, these are the worst fitted errors doubled, which is a guess."""
        if self.extrapolations(is_lite=is_lite):
            known = [errors for gpu in _fitted()["gpus"].values() for errors in gpu["errors"].values()]
            return Errors(*(_WIDENING * np.max(known, axis=0)).tolist())
        return Errors(*self._own["errors"]["hipBLASLt" if is_lite else "rocBLAS"])
