import io
import itertools
import random
from contextlib import suppress

import numpy as np
import pytest
import scipy.io
import scipy.sparse

from gemmscope.engine import InputError
from gemmscope.engine.readers import parse
from gemmscope.engine.sparse import parse_encoding
from gemmscope.engine.sparse.data.tensor import Tensor
from gemmscope.engine.sparse.patterns import example_for
from gemmscope.engine.sparse.presets import bsr, presets
from gemmscope.engine.sparse.studies.hazards import of_encoding
from gemmscope.engine.sparse.studies.spy import FAULT, Window, raster, scene_of
from gemmscope.engine.sparse.studies.study import Study

CSR, PRUNED, DENSE = (presets(2)[name] for name in ("CSR", "2:4", "Dense"))
TYPES = [
    *("dense", "dense", "batch", "compressed", "compressed", "compressed(nonunique)"),
    *("loose_compressed", "loose_compressed(nonunique, nonordered)"),
    *("singleton", "singleton(nonunique)", "singleton(soa)", "structured[2, 4]"),
]


def encoding_of(levels, rest="", names="i, j"):
    return parse_encoding(f"#sparse_tensor.encoding<{{ map = ({names}) -> ({levels}){rest} }}>")


def random_encoding(draw):
    while True:
        names = "ijk"[: draw.randint(1, 3)]
        blocks = {name: draw.choice([1, 1, 2, 3, 4]) for name in names}
        parts = [
            part
            for name, c in blocks.items()
            for part in ([name] if c == 1 else [f"{name} floordiv {c}", f"{name} mod {c}"])
        ]
        levels = ", ".join(f"{part} : {draw.choice(TYPES)}" for part in draw.sample(parts, len(parts)))
        widths = f", posWidth = {draw.choice([0, 16, 32])}, crdWidth = {draw.choice([0, 8, 64])}"
        with suppress(InputError):
            return encoding_of(levels, widths, ", ".join(names))


def read_back(encoding, stored):
    """Walk the public arrays as MLIR's generated loops do."""
    levels = encoding.levels
    batches = sum(level.format == "batch" for level in levels)

    def coordinate(at, batch, node):
        head = max(level for level in stored.coordinates if level <= at)
        is_shared = head == max(stored.coordinates) < len(levels) - 1 and levels[-1].format == "singleton"
        width = len(levels) - head if is_shared else 1
        return int(stored.coordinates[head][batch][node * width + at - head])

    def walk(at, batch, parent, path):
        if at == len(levels):
            cell = [0] * encoding.rank
            for level, value in zip(levels, path, strict=True):
                cell[level.part.dimension] += value * (level.part.block if level.part.operator == "floordiv" else 1)
            yield tuple(cell), stored.values[batch][parent]
            return
        name, size = levels[at].format, stored.level_sizes[at]
        if name.endswith("compressed"):
            first = parent * (1 + (name == "loose_compressed"))
            children = range(*map(int, stored.positions[at][batch][first : first + 2]))
        else:
            count = {"dense": size, "singleton": 1, "structured": levels[at].n}[name]
            children = range(parent * count, (parent + 1) * count)
        for child in children:
            yield from walk(
                at + 1, batch, child, [*path, child % size if name == "dense" else coordinate(at, batch, child)]
            )

    for batch in itertools.product(*map(range, stored.level_sizes[:batches])):
        yield from walk(batches, batch, 0, list(batch))


@pytest.mark.parametrize("seed", range(6))
def test_any_valid_encoding_stores_reads_back_sizes_and_prints(seed):
    draw, numbers, stored_count = random.Random(seed), np.random.default_rng(seed), 0
    for _ in range(120):
        encoding = random_encoding(draw)
        assert parse_encoding(str(encoding)) == encoding
        assert str(parse_encoding(str(encoding))) == str(encoding)
        tensor = example_for(encoding)
        if draw.random() < 0.7:
            shape = [draw.randint(1, 9) for _ in range(encoding.rank)]
            tensor = Tensor.from_dense(numbers.random(shape) * (numbers.random(shape) < draw.choice([0, 0.05, 0.4])))
        order, study = numbers.permutation(len(tensor)), Study(encoding, tensor)
        scene = scene_of(study)
        if study.layout.obstacle:
            assert scene.warnings
            continue
        stored = encoding.store(tensor.shape, tensor.coordinates.T[order], tensor.values[order])
        stored_count += 1
        entries = sorted(zip(map(tuple, tensor.coordinates.T.tolist()), tensor.values, strict=True))
        assert sorted(entry for entry in read_back(encoding, stored) if entry[1]) == entries
        assert (
            sorted(
                (tuple(cell), value) for cell, value in zip(scene.cells.T.tolist(), scene.values, strict=True) if value
            )
            == entries
        )
        size = study.footprint
        assert size.positions == sum(array.nbytes for array in stored.positions.values())
        assert size.coordinates == sum(array.nbytes for array in stored.coordinates.values())
        assert (size.values, size.values + size.padding) == (tensor.values.nbytes, stored.values.nbytes)
    assert stored_count > 60


def test_levels_too_wide_for_one_word_still_sort():
    cells = np.random.default_rng(0).integers(2**32 - 3, 2**32, (200, 3))
    stored = presets(3)["COO"].store([2**32] * 3, cells, np.arange(200))
    assert stored.values.tolist() == np.lexsort(cells.T[::-1]).tolist()


def test_a_vast_dense_level_has_a_size_and_no_arrays():
    study = Study(DENSE, Tensor.of((10**6, 10**6), [[5, 7]], [1.0]))
    assert study.footprint.total == 8 * 10**12
    assert "limit" in scene_of(study).obstacle
    assert study.ranking()[0]["Format"] in ("COO", "DCSR")


@pytest.mark.parametrize(
    ("encoding", "shape", "cells", "code", "words"),
    [
        (bsr(2, 3), (4, 7), [(0, 0)], "blocks-do-not-divide", "pad it to 9"),
        (
            PRUNED,
            (1, 8),
            [(0, 0), (0, 1), (0, 4), (0, 5), (0, 7)],
            "block-count",
            "exactly 2 entries: that of (0, 4) has 3",
        ),
        (
            encoding_of("i : dense, j : compressed", ", crdWidth = 8"),
            (1, 300),
            [(0, 256)],
            "width-too-narrow",
            "use 16",
        ),
        (CSR, (2, 2), [(1, 1), (0, 0), (1, 1)], "duplicates", "first at (1, 1)"),
        (
            encoding_of("i : compressed, j : singleton"),
            (2, 2),
            [(1, 1), (1, 0)],
            "does-not-fit",
            "make level 0 nonunique",
        ),
    ],
)
def test_hazards_of_the_data(encoding, shape, cells, code, words):
    (hazard,) = Study(encoding, Tensor.of(shape, cells, np.ones(len(cells)))).data_hazards()
    assert hazard.code == code
    assert words in hazard.message
    if code != "blocks-do-not-divide":
        with pytest.raises(InputError):
            encoding.store(shape, cells, np.ones(len(cells)))


def test_wrong_blocks_show_in_the_picture():
    scene = scene_of(Study(PRUNED, Tensor.of((1, 8), [(0, 0), (0, 1), (0, 6)], [1, 2, 3])))
    marks = raster(scene, Window((), 0, 0, 1, 8, 1))[1][0]
    assert [at for at, mark in enumerate(marks) if mark >= 0 and scene.kinds[mark] == FAULT] == [6]


def test_hazards_of_the_map():
    (hazard,) = of_encoding(encoding_of("i floordiv 2 : dense, j : compressed, i mod 2 : dense"))
    assert "(l1, l0 * 2 + l2), but it is (l0 * 2 + l2, l1)" in hazard.message
    ell = parse_encoding("#sparse_tensor.encoding<{ map = [c](i, j) -> (c * i : dense, i : dense, j : compressed) }>")
    assert "symbols" in scene_of(Study(ell, example_for(ell))).obstacle


@pytest.mark.parametrize("cells", [[[0, 4]], [[-1, 0]], [[0, 0, 0]], [[0.5, 1]]])
def test_store_refuses_bad_entries(cells):
    with pytest.raises(InputError):
        CSR.store((4, 4), cells, [1.0])


def dense(document):
    array = np.zeros(document.tensor.shape, document.tensor.values.dtype)
    np.add.at(array, tuple(document.tensor.coordinates), document.tensor.values)
    return array


def written(write, *arguments, **options):
    write(content := io.BytesIO(), *arguments, **options)
    return content.getvalue()


@pytest.mark.parametrize("layout", [np.asarray, scipy.sparse.coo_array])
@pytest.mark.parametrize("symmetry", ["general", "symmetric", "skew-symmetric", "hermitian"])
def test_matrix_market_agrees_with_scipy(layout, symmetry):
    half = np.triu(np.arange(16).reshape(4, 4) % 3 * (1 + 2j), 1)
    matrix = half + {"general": 1, "symmetric": half.T, "skew-symmetric": -half.T, "hermitian": half.conj().T}[symmetry]
    source = written(scipy.io.mmwrite, layout(matrix), symmetry=symmetry)
    document = parse(b"\xef\xbb\xbf" + source.replace(b"\n", b"\r\n\r\n"))
    assert np.array_equal(dense(document), matrix)
    assert ("mirrored" in {note.code for note in document.problems()}) == (symmetry != "general")


MATRIX = np.array([[0, 1.5, 0], [2, 0, -3]])


@pytest.mark.parametrize(
    "source",
    [
        b"# a tensor\n2 3\n2 3\n1 2 1.5\n2 1 2\n2 3 -3",
        b"1\t2\t1.5\n2 1 2\n\n2 3 -3e0\n",
        written(np.save, MATRIX),
        written(np.savez, weights=MATRIX),
        written(scipy.sparse.save_npz, scipy.sparse.csc_array(MATRIX)),
    ],
    ids=["extended", "plain", "npy", "npz", "scipy"],
)
def test_other_data_files(source):
    assert np.array_equal(dense(parse(source)), MATRIX)


HEAD = b"%%MatrixMarket matrix coordinate real general\n% note\n"


@pytest.mark.parametrize(
    ("source", "cause", "line"),
    [
        (HEAD + b"2 2 3\n1 1 1\n", "cut short", 4),
        (HEAD + b"2 2 2\n1 1 1\n% x\n3 1 1\n", "outside the shape", 6),
        (HEAD + b"2 2 2\n1 1 1\n0 1 1\n", "start at 1", 5),
        (HEAD + b"2 2 2\n1 1 1\n2 2 1,5\n", "found '2 2 1,5'", 5),
        (HEAD + b"2 2\n", "rows, columns and entries", 3),
        (b"3 1\n2 2\n1 1 1 5\n", "rank 3", 2),
        (b"1 1 1 5\n1 1 5\n", "3 whole coordinates", 2),
        (written(np.save, MATRIX)[:-9], "cut short", None),
        (written(np.savez, a=MATRIX)[:-30], "cut short", None),
        (written(np.save, np.array([None])), "damaged", None),
    ],
    ids=range(10),
)
def test_bad_data_names_the_place(source, cause, line):
    with pytest.raises(InputError, match=cause) as caught:
        parse(source)
    assert caught.value.line == line


def test_values_take_the_element_type_or_are_refused():
    source = f"#A = {CSR.text()} #B = #A\n!e = i8\n!T = tensor<2x3x!e, // why\n #B>"
    document = parse(source.encode())
    whole = document.with_tensor(Tensor.from_dense(np.trunc(MATRIX))).study()
    assert (whole.arrays()["values"].dtype, whole.footprint.values, document.problems()) == (np.int8, 3, [])
    with pytest.raises(InputError, match="do not fit in i8"):
        document.with_tensor(Tensor.from_dense(MATRIX)).study().arrays()


def test_lines_after_the_declared_entries_are_ignored_with_a_warning():
    document = parse(HEAD + b"2 2 1\n1 1 1\nthe end\n")
    assert (len(document.tensor), document.problems()[0].line) == (1, 5)


@pytest.mark.parametrize("source", [b"2 3\n4 4\n1 1\n", b"3 2\n", b"2 5\n3 7\n"])
def test_a_frostt_file_that_could_be_two_things_is_refused(source):
    with pytest.raises(InputError, match="cut short or a vector"):
        parse(source)


def test_an_infinite_imaginary_part_leaves_the_real_one():
    assert parse(HEAD.replace(b"real", b"complex") + b"1 1 1\n1 1 2 inf\n").tensor.values[0] == complex(2, np.inf)


def test_every_name_in_the_ranking_can_be_asked_for():
    workspace = parse(written(np.save, np.eye(16))).workspace()
    for row in workspace.study().ranking():
        for name in (row["Format"], row["Format"].replace("×", "x").replace(" ", "").lower()):
            assert workspace.chosen(name)[0].study().encoding.levels == parse_encoding(row["Encoding"]).levels


@pytest.mark.parametrize("name", ["BSR 0x2", "5:4", "1:1", "2:300", "ELL"])
def test_a_format_that_cannot_exist_is_refused(name):
    with pytest.raises(InputError):
        parse(written(np.save, MATRIX)).workspace().chosen(name)


def test_an_encoding_that_cannot_hold_the_data_has_no_size():
    full = Tensor.from_dense(np.ones((2, 4)))
    assert Study(DENSE, full).size_summary()["total"] == 64
    pruned = Study(PRUNED, full).size_summary()
    assert pruned["total"] is None
    assert "prune the data" in pruned["reason"]
    without_j = Study(encoding_of("i floordiv 2 : dense, i mod 2 : dense"), full)
    assert (without_j.size_summary()["total"], without_j.data_hazards()) == (None, [])
