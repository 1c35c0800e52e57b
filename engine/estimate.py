"""Estimates one kernel's time from its name."""

from .domain.devices import gpu_named
from .domain.gemm_type import GemmType
from .domain.shape import Shape, Sizes
from .plumbing.errors import InputError
from .plumbing.words import shortened


def estimate_seconds(kernel_name: str, shape: Shape, *, device: str, split: int | None = None) -> float:
    """The estimated time of a Tensile kernel, on a device such as `MI300X` or `gfx942:304`.

    `split` is the split of K, for a name that leaves it out. Without it, the split that fills the GPU is assumed.
    """
    # Imported here, so that a program which only loads files does not wait for them.
    from .estimates.model import TimeModel
    from .logic.parts.kernel_name import KernelName
    from .logic.parts.traits import traits_of_name

    name = KernelName.parse(kernel_name)
    if not (name and name.a_type and name.transposes and (traits := traits_of_name(name, split))):
        raise InputError(f"{shortened(kernel_name)!r} does not give a Tensile kernel's transposes, types and tile")
    fed = "xf32" if name.multiply_type == "xf32" else ""
    gemm_type = GemmType(name.transposes, name.a_type, name.b_type or "", name.output_type or "", fed).completed()
    return float(TimeModel(gpu_named(device), gemm_type).estimate(traits, Sizes.of(shape)).seconds[0])
