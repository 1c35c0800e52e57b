"""What every kind of profile does with its kernels' names and its GPU."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ....domain.devices import Gpu, load_devices
from ...entries import ShapelessKernel
from ..source import Reading

_GEMM = re.compile(r"cijk_|gemm|gemv|nvjet|wvsplitk|matmul|triton_tem_\w*mm")
_OTHER = re.compile(r"fmha|flash|attn|attention|triton_(?:poi|red|per)_")
"""Such kernels mention GEMMs in their templates' arguments, or are named after the operators around them."""


def plain_name(name: str) -> str:
    return name.strip().removesuffix(" [clone .kd]").removesuffix(".kd")


@lru_cache(4096)
def is_gemm(name: str) -> bool:
    return bool(_GEMM.search(lower := name.lower())) and not _OTHER.search(lower)


def added_up(kernels: Iterable[ShapelessKernel]) -> list[ShapelessKernel]:
    """One for each name and reason, the costliest first."""
    totals: dict[tuple[str, str], tuple[int, float]] = {}
    for name, calls, seconds, reason in kernels:
        old_calls, old_seconds = totals.get((name, reason), (0, 0))
        totals[name, reason] = old_calls + calls, old_seconds + seconds
    added = [ShapelessKernel(name, calls, seconds, reason) for (name, reason), (calls, seconds) in totals.items()]
    return sorted(added, key=lambda kernel: -kernel.total_seconds)


def amd_gpu(product: str, architecture: str, cu_count: int) -> Gpu | None:
    """The device table's entry only if both name and CUs agree, since products share CU counts but not rates."""
    for device in sorted(load_devices(), key=lambda device: -len(device.name)):
        # HIP counts an RDNA GPU's CUs in pairs.
        counts = (cu_count, 2 * cu_count) if re.fullmatch(r"gfx1[012]\d\d", device.architecture) else (cu_count,)
        is_named = re.search(rf"\b{re.escape(device.name.partition(' (')[0])}\b(?! (?:XT|GRE))", product, re.IGNORECASE)
        if is_named and device.compute_units in counts and architecture in ("", device.architecture):
            return Gpu.of(device)
    return Gpu(architecture, cu_count or None, product) if architecture else None


class KernelTimes:
    """All the kernels of a profile that has no operators."""

    def __init__(self) -> None:
        self._calls: Counter[str] = Counter()
        self._nanoseconds: Counter[str] = Counter()

    def add(self, name: str, calls: int, nanoseconds: int) -> None:
        self._calls[name] += calls
        self._nanoseconds[name] += nanoseconds

    def reading(self, gpu: Gpu | None) -> Reading:
        return Reading(
            [],
            notes=["rocprof records no shapes. A PyTorch profile with record_shapes=True has them."],
            shapeless=added_up(
                ShapelessKernel(plain_name(name), calls, self._nanoseconds[name] / 1e9, "rocprof records no shapes")
                for name, calls in self._calls.items()
                if calls and is_gemm(name)
            ),
            gpu=gpu,
            gpu_seconds=self._nanoseconds.total() / 1e9,
        )
