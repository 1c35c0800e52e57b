"""Finds and sums the entries that a tensor lists more than once."""

from dataclasses import replace

import numpy as np

from ..plumbing.errors import InputError
from .affine import dimension
from .data.tensor import Tensor
from .layout import Layout
from .levels import Level, LevelMap


def unique_layout(tensor: Tensor) -> Layout:
    levels = tuple(Level(dimension(at), "compressed") for at in range(len(tensor.shape)))
    return Layout(LevelMap(len(levels), levels), tensor)


def summed(tensor: Tensor) -> Tensor:
    """The values keep their type unless a sum needs a wider one."""
    layout = unique_layout(tensor)
    if layout.stored_entries == len(tensor):
        return tensor
    order, firsts = layout.sorted[0], np.flatnonzero(layout.opens_node[-1])
    add = _float_sums if tensor.values.dtype.kind in "fc" else _whole_sums
    return replace(tensor, coordinates=tensor.coordinates[:, order[firsts]], values=add(tensor.values[order], firsts))


def _float_sums(values: np.ndarray, firsts: np.ndarray) -> np.ndarray:
    with np.errstate(all="ignore"):
        sums = np.add.reduceat(values, firsts, dtype=np.result_type(values, np.float64))
        narrow = sums.astype(values.dtype)
    if (np.logical_and.reduceat(np.isfinite(values), firsts) & ~np.isfinite(sums)).any():
        raise InputError(f"a sum of repeated entries does not fit in {sums.dtype}")
    return narrow if (np.isfinite(narrow) == np.isfinite(sums)).all() else sums


def _whole_sums(values: np.ndarray, firsts: np.ndarray) -> np.ndarray:
    sums = np.add.reduceat(values, firsts, dtype=np.uint64 if values.dtype.kind == "u" else np.int64)
    # A sum that wrapped is off by a multiple of 2**64, which is far more than floats round by.
    if (np.abs(np.add.reduceat(values, firsts, dtype=np.float64) - sums) > 2.0**63).any():
        raise InputError(f"a sum of repeated entries does not fit in {sums.dtype}")
    narrow = sums.astype(values.dtype)
    return narrow if (narrow == sums).all() else sums
