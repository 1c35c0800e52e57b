"""Colours a computed shape map."""

from collections.abc import Collection

import numpy as np

from ...engine.domain.selector import Categories, Gradient
from ...engine.domain.shape_map import ShapeMap
from ..common import theme

PIXELS_PER_STEP = 2


def palette_of(layer: Categories) -> np.ndarray:
    """The last colour is for blanks."""
    codes = np.arange(max(layer.labels, default=0) + 1)
    colours = theme.ramp_colours(codes / max(codes[-1], 1)) if layer.ordered else theme.category_colours(codes)
    return np.concatenate([colours, [theme.channels(theme.current().window)]])


def coloured(layer: Categories | Gradient) -> tuple[np.ndarray, np.ndarray]:
    """Return a palette, and each point's place in it."""
    if isinstance(layer, Gradient):
        palette = np.concatenate([theme.ramp_colours(np.linspace(0, 1, 256)), [theme.channels(theme.current().window)]])
        levels = np.clip((layer.values - layer.low) / (layer.high - layer.low), 0, 1) * 255
        return palette, np.nan_to_num(levels, nan=256).astype(np.intp)
    palette = palette_of(layer)
    return palette, layer.codes % len(palette)


def map_image(shape_map: ShapeMap, lit: Collection[int], *, dim_others: bool) -> np.ndarray:
    """Return RGB rows, bottom first, with a line between kernels and a heavier one around lit ones."""
    palette, codes = coloured(shape_map.layer)
    is_lit = np.isin(shape_map.kernels, list(lit))
    faded = palette * 0.3 + theme.channels(theme.current().base) * 0.7
    shades = np.concatenate(
        [palette, faded, palette * 0.72, faded * 0.88, palette * 0.55, [theme.channels(theme.INK)]]
    ).astype(np.uint8)
    if dim_others and lit:
        codes = codes + len(palette) * ~is_lit
    pixels = codes.astype(np.int32).repeat(PIXELS_PER_STEP, axis=0).repeat(PIXELS_PER_STEP, axis=1)
    pixels[_borders(shape_map.kernels)] += 2 * len(palette)
    if shape_map.marked is not None:
        rows, columns = np.ogrid[: len(pixels), : pixels.shape[1]]
        hatched = shape_map.marked.repeat(PIXELS_PER_STEP, axis=0).repeat(PIXELS_PER_STEP, axis=1)
        stripes = hatched & ((rows + columns) % 7 == 0)
        pixels[stripes] = pixels[stripes] % len(palette) + 4 * len(palette)
    pixels[_borders(is_lit)] = len(shades) - 1
    return shades.take(pixels, axis=0)


def _borders(grid: np.ndarray) -> np.ndarray:
    borders = np.zeros((len(grid) * PIXELS_PER_STEP, grid.shape[1] * PIXELS_PER_STEP), bool)
    borders[PIXELS_PER_STEP::PIXELS_PER_STEP] = (grid[1:] != grid[:-1]).repeat(PIXELS_PER_STEP, axis=1)
    borders[:, PIXELS_PER_STEP::PIXELS_PER_STEP] |= (grid[:, 1:] != grid[:, :-1]).repeat(PIXELS_PER_STEP, axis=0)
    return borders
