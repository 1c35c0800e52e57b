"""A small network that corrects the physical parts for what they leave out, such as alignment and edges."""

from collections.abc import Sequence

import numpy as np

from .physics import Parts, Work

LARGEST = 1.2
"""The logarithm of the most by which it may scale a time, so that the parts still decide far from the data."""
Layers = Sequence[tuple[np.ndarray, np.ndarray]]
"""Each layer's weights and biases."""


def _alignment(size: np.ndarray) -> np.ndarray:
    """How many times two divides the size, up to ten."""
    whole = np.asarray(size).astype(np.int64) | 1024
    return np.log2((whole & -whole).astype(np.float32))


def features(work: Work, parts: Parts, architecture: Sequence[float]) -> np.ndarray:
    """One row for each feature, of about unit size. `architecture` has a 1 for the fitted GPU."""
    traits, (m, n, k, _), setup, total = work.traits, work.sizes, work.setup, parts.total

    def scaled(values: np.ndarray, usual: float, octaves: float) -> np.ndarray:
        return np.clip(np.log2(np.asarray(values / usual, np.float32)) / octaves, -3, 3)

    aligned_m, aligned_n, aligned_k = map(_alignment, (m, n, k))
    aligned_a = np.where(setup.transposes_a, aligned_k, aligned_m)
    aligned_b = np.where(setup.transposes_b, aligned_n, aligned_k)
    rows = [
        *(scaled(size, 1024, 4) for size in (m, n, k)),
        *(scaled(tile, 64, 1.5) for tile in (traits.tile_m, traits.tile_n, traits.depth)),
        *(scaled(work.occupancy, 1, 3), scaled(work.steps, 16, 3), scaled(work.split, 1, 2), scaled(total, 32, 3)),
        scaled(work.loaded_kb, 16, 1.5),
        scaled(traits.threads, 256, 1),
        *(scaled(width, 4, 1.5) for width in (traits.load_width_a, traits.load_width_b)),
        *(part / total for part in parts[1:]),
        *(
            size / (np.ceil(size / tile) * tile)
            for size, tile in ((m, traits.tile_m), (n, traits.tile_n), (k, traits.depth))
        ),
        work.occupancy / np.ceil(work.occupancy),
        *(np.minimum(aligned, 3) / 3 for aligned in (aligned_a, aligned_b, aligned_m)),
        *(np.maximum(aligned - 6, 0) / 4 for aligned in (aligned_a, aligned_b)),
        *(traits.is_stream_k, traits.instruction_m > 0, traits.instruction_m > 16, traits.is_source, traits.is_lite),
        *(traits.prefetch > 1, setup.a_bytes > 2, setup.transposes_a, setup.transposes_b, *architecture),
    ]
    found = np.empty((len(rows), *total.shape), np.float32)
    for place, row in enumerate(rows):
        found[place] = row
    return found.reshape(len(rows), -1)


def activations(layers: Layers, inputs: np.ndarray) -> list[np.ndarray]:
    """The inputs and then each layer's outputs. The last, times `LARGEST`, is the logarithm of the correction."""
    found = [inputs]
    for weights, biases in layers:
        sums = weights @ found[-1]
        sums += biases[:, None]
        found.append(np.tanh(sums, out=sums))
    return found
