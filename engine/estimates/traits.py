"""What the time model knows of a kernel."""

from typing import Any, NamedTuple

import numpy as np


class Traits(NamedTuple):
    """Each is a number or an array of them. They broadcast with each other and with sizes."""

    tile_m: Any
    tile_n: Any
    depth: Any
    split: Any
    """0 if it is not known, or is chosen at run time."""
    is_stream_k: Any
    instruction_m: Any
    """0 for a kernel without matrix instructions."""
    threads: Any
    is_source: Any
    """Whether it is compiled from HIP, and not generated as assembly."""
    is_lite: Any
    prefetch: Any
    load_width_a: Any
    load_width_b: Any

    def take(self, index: Any) -> "Traits":
        return Traits(*(np.asarray(values)[index] for values in self))
