"""Repeated entries, sizes that outgrow their data, and the forms in which matrices are handed out."""

import gzip
import io
import json
import tarfile
import tracemalloc

import numpy as np
import pytest
import scipy.sparse

from gemmscope.engine import InputError, load
from gemmscope.engine.plumbing.records import to_json
from gemmscope.engine.readers import parse
from gemmscope.engine.sparse.data.tensor import Tensor
from gemmscope.engine.sparse.duplicates import summed
from gemmscope.engine.sparse.studies.array_json import arrays_as_json
from gemmscope.engine.sparse.studies.spy import scene_of
from support import SPARSE_SAMPLE, run

BANNER = "%%MatrixMarket matrix coordinate real general\n"
PLAIN = f"{BANNER}2 5 2\n1 4 2.5\n2 1 -1\n"
SIDE = f"{BANNER}2 1 1\n1 1 7\n"


@pytest.fixture
def twice(tmp_path):
    (path := tmp_path / "twice.mtx").write_text(f"{BANNER}3 3 5\n3 2 1\n1 1 10\n3 2 2\n1 1 20\n2 2 5\n")
    return path


@pytest.mark.parametrize("form", ["npz", "arrays-json"])
def test_an_export_that_would_drop_values_is_refused(capsys, twice, tmp_path, form):
    for source in ([twice], [SPARSE_SAMPLE, "--data", twice]):
        status, _, err = run(capsys, "export", *source, "-f", form, "-o", tmp_path / "out")
        assert (status, (tmp_path / "out").exists()) == (2, False)
        assert "2 entries repeat an earlier one, first at (2, 1), or (3, 2) counting from 1" in " ".join(err.split())
        assert "--sum-duplicates" in err


def test_repeated_entries_are_summed_when_asked_and_kept_by_nonunique_levels(capsys, twice):
    def values(*arguments):
        return json.loads(run(capsys, "export", *arguments, "-f", "arrays-json")[1])["values"]

    assert values(twice, "--sum-duplicates") == [30, 5, 3]
    assert values(SPARSE_SAMPLE, "--data", twice, "--sum-duplicates") == [30, 5, 3]
    assert values(twice, "--encoding", "COO") == [10, 20, 5, 1, 2]
    assert load(twice).workspace().with_duplicates_summed().study().arrays()["values"].tolist() == [30, 5, 3]


@pytest.mark.parametrize(
    ("options", "count"), [([], 1), (["--encoding", "CSR"], 1), (["--encoding", "COO"], 0), (["--sum-duplicates"], 0)]
)
def test_check_reports_repeated_entries_once_where_they_matter(capsys, twice, options, count):
    status, out, _ = run(capsys, "check", twice, "--json", *options)
    assert (status, out.count('"code": "duplicates"')) == (count, count)


def test_sums_agree_with_scipy():
    draw = np.random.default_rng(0)
    cells, values = draw.integers(0, 9, (300, 2)), draw.integers(-5, 5, 300) * (1 + 2j)
    tensor = summed(Tensor.of((9, 9), cells, values))
    dense = np.zeros((9, 9), complex)
    dense[tuple(tensor.coordinates)] = tensor.values
    assert len(tensor) == len(np.unique(cells, axis=0))
    assert (dense == scipy.sparse.coo_array((values, tuple(cells.T))).toarray()).all()


@pytest.mark.parametrize(
    ("value", "given", "made"),
    [(3, "int8", "int8"), (100, "int8", "int64"), (1, "bool", "int64"), (1.5, "f4", "f4"), (49152, "f2", "f8")],
)
def test_a_sum_widens_only_if_it_must(value, given, made):
    values = summed(Tensor.of((1,), [[0], [0]], np.full(2, value, given))).values
    assert (values.tolist(), values.dtype) == ([2 * value], made)


@pytest.mark.parametrize("value", [2**62, 1e308])
def test_a_sum_that_no_type_holds_is_refused(value):
    with pytest.raises(InputError, match="does not fit"):
        summed(Tensor.of((1,), [[0], [0]], [value, value]))


def test_a_tall_matrix_with_one_entry_takes_little_memory(capsys, tmp_path):
    (path := tmp_path / "tall.mtx").write_text(f"{BANNER}200000000 3 1\n7 2 1.5\n")
    tracemalloc.start()
    try:
        for form in ("arrays-json", "npz"):
            status, _, err = run(capsys, "export", path, "-f", form, "-o", tmp_path / "out")
            assert status == 2
            assert "over the limit of" in " ".join(err.split())
            assert run(capsys, "export", path, "--encoding", "DCSR", "-f", form, "-o", tmp_path / "out")[0] == 0
        assert run(capsys, "export", path, "-f", "ranking")[0] == 0
        assert run(capsys, "info", path, "--encoding", "CSR")[0] == run(capsys, "check", path)[0] == 0
        assert "DCSR" in scene_of(load(path).workspace().study()).obstacle
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()


def test_json_takes_little_more_memory_than_its_text():
    study = parse(f"{BANNER}500000 3 1\n7 2 1.5\n".encode()).workspace().study()
    tracemalloc.start()
    try:
        content = study.to_json()
        assert tracemalloc.get_traced_memory()[1] < 4 * len(content)
    finally:
        tracemalloc.stop()
    assert json.loads(content)["positions_1"] == [0] * 7 + [1] * 499_994


@pytest.mark.parametrize("shape", [(0,), (3,), (20_000,), (2, 0), (9000, 2), (2, 17_000), (2, 3, 2)])
def test_json_in_pieces_is_the_json_of_the_whole(shape):
    whole = np.arange(np.prod(shape)).reshape(shape)
    arrays = {"whole": whole, "flags": whole > 1, "floats": np.where(whole == 1, np.inf, whole / 3).astype("f4")}
    lists = {name: array.tolist() for name, array in arrays.items()}
    assert arrays_as_json({"a": {"b": 1}}, arrays) == to_json({"a": {"b": 1}} | lists).encode()


def tar(members, form=tarfile.PAX_FORMAT):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w", format=form) as archive:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


@pytest.mark.parametrize("form", [tarfile.PAX_FORMAT, tarfile.GNU_FORMAT])
@pytest.mark.parametrize(
    "members",
    [
        {"x/x_b.mtx": SIDE, "x/x.mtx": PLAIN, "x/x_coord.mtx": SIDE, "x/README.txt": "Hello"},
        {"./._only.mtx": "\0", "./only.mtx": PLAIN},
    ],
)
def test_an_archive_opens_its_matrix(tmp_path, members, form):
    (path := tmp_path / "x.tar.gz").write_bytes(gzip.compress(tar(members, form)))
    document = load(path)
    assert (document.tensor.shape, document.tensor.values.tolist()) == ((2, 5), [2.5, -1])
    assert [problem.code for problem in document.problems()] == ["archive"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (tar({"a.mtx": PLAIN, "b.mtx": PLAIN}), "several matrices, a.mtx and b.mtx"),
        (tar({"a/a.mtx": PLAIN, "b/b.mtx": PLAIN}), "several matrices"),
        (tar({"a/a.rb": "text"}), "no Matrix Market file"),
        (tar({"a/a.mtx": "text"}), "in a/a.mtx: the first line"),
        (tar({"a/a.mtx": PLAIN.replace("1 4", "1 9")}), "in a/a.mtx: .* outside the shape"),
        (tar({"a/a.mtx": PLAIN})[:530], "cut short"),
    ],
    ids=["flat", "folders", "none", "banner", "entry", "cut"],
)
def test_an_archive_without_one_sound_matrix_says_so(source, words):
    with pytest.raises(InputError, match=words):
        parse(source)


def test_a_banner_with_one_percent_sign_is_read():
    document = parse(PLAIN[1:].replace("\n", "\n%% a comment\n", 1).encode())
    assert document.tensor.values.tolist() == [2.5, -1]
    assert [problem.code for problem in document.problems()] == ["unreadable-by-mlir"]
