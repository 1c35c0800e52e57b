import json
import sys

import pytest
from libraries import OPERATION, classic_install, compiled_solution, lite_install, pack, write_logic

from gemmscope.engine import InputError, load
from gemmscope.engine.library.installs import find_installs
from support import run


def filled(make, folder):
    folder.mkdir(parents=True)
    return make(folder)


def versioned(root, version):
    (root / ".info").mkdir(parents=True)
    (root / ".info" / "version").write_text(version)


def checked(capsys, *arguments):
    status, out, _ = run(capsys, "check", *arguments, "--json")
    report = json.loads(out)
    return status, (report[0] if isinstance(report, list) else report)["problems"]


def test_installs_and_wheels_are_found_once_each(tmp_path, monkeypatch):
    rocm, own = tmp_path / "opt/rocm-6.4.2", tmp_path / "mine"
    torch = tmp_path / "env/lib/python3.12/site-packages/torch"
    for folder in (rocm / "lib", own / "lib64", torch / "lib"):
        filled(lite_install, folder / "hipblaslt/library")
    for folder in (rocm / "lib/rocblas", tmp_path / "usr/lib/x86_64-linux-gnu/rocblas/4.4.1"):
        filled(classic_install, folder / "library")
    versioned(rocm, "6.4.2-120\n")
    (torch / "version.py").write_text("__version__ = '2.8.0+rocm6.4'\nraise SystemExit\n")
    (tmp_path / "opt/rocm").symlink_to(rocm)
    (tmp_path / "opt/rocm-5.0.0/lib/rocblas/library").mkdir(parents=True)
    monkeypatch.setenv("ROCM_PATH", str(own))
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / "env"))
    assert [each for each in find_installs(tmp_path) if each.path.is_relative_to(tmp_path)] == [
        ("ROCm", own, ("hipBLASLt",)),
        ("ROCm 6.4.2", tmp_path / "opt/rocm", ("hipBLASLt", "rocBLAS")),
        ("ROCm", tmp_path / "usr", ("rocBLAS",)),
        ("PyTorch 2.8.0", torch, ("hipBLASLt",)),
    ]
    assert "torch" not in sys.modules


def test_of_an_install_only_the_libraries_are_looked_at(tmp_path):
    versioned(tmp_path, "7.2.4")
    write_logic(tmp_path / "share/example.yaml", 16, "Equality")
    with pytest.raises(InputError, match="no compiled library"):
        load(tmp_path)
    filled(lite_install, tmp_path / "lib/hipblaslt/library")
    filled(classic_install, tmp_path / "lib/rocblas/library")
    library = load(tmp_path)
    assert {each.name.rpartition("/")[0] for each in library.members} == {
        "lib/hipblaslt/library",
        "lib/rocblas/library",
    }
    assert library.release.generation == "7.2"


@pytest.mark.parametrize("pattern", ["*_lazy_gfx942.dat", "*_CU80_*"])
@pytest.mark.parametrize(
    "damage",
    [lambda data: data[: len(data) // 2], lambda _: b"", lambda data: data.replace(b"library", b"lIbrary")],
    ids=["cut short", "empty", "overwritten"],
)
def test_a_damaged_file_is_named_and_the_rest_answer(tmp_path, capsys, pattern, damage):
    path = next(lite_install(tmp_path).glob(pattern))
    path.write_bytes(damage(path.read_bytes()))
    status, problems = checked(capsys, tmp_path)
    assert (status, [each["path"] for each in problems if each["severity"] == "error"]) == (1, [str(path)])
    status, out, err = run(capsys, "find", tmp_path, "Cijk_Ailk_Bljk_HHS_BH_MT48x64x32")
    assert (status, "48×64×32" in out, path.name in err) == (0, True, True)
    query = "256x128x512", "--types", "f16", "--transposes", "NN", "--device"
    assert "48×64×32" in run(capsys, "select", tmp_path, *query, "MI300X")[1]
    assert path.name in "".join(run(capsys, "select", tmp_path, *query, "gfx942:80")[1:])


def test_a_compiled_table_may_repeat_a_key_for_other_callers(tmp_path):
    solutions = [
        compiled_solution(index, 16, "Float", 0, [{"type": "StridedBatched", "value": not index}]) for index in range(2)
    ]
    rows = [{"key": [8, 8, 8], "index": index} for index in range(2)]
    root = {"solutions": solutions, "library": {"type": "Matching", "distance": "Euclidean", "table": rows}}
    assert load(pack(tmp_path / f"TensileLibrary_{OPERATION}_gfx90a.dat", root)).problems() == []


def test_wrong_types_are_one_note_for_each_parameter_until_a_later_release_is_chosen(tmp_path, capsys):
    for name, transposed in (("a.yaml", 0), ("b.yaml", 1)):
        write_logic(tmp_path / name, 16, "Equality", TransposeA=transposed)
    for options in ((), ("--generation", "6.4")):
        status, (note,) = checked(capsys, tmp_path, *options)
        assert (status, note["severity"], note["count"]) == (0, "note", 1)
        assert "2 such values in 2 files" in note["message"]
    status, problems = checked(capsys, tmp_path, "--generation", "7.2")
    assert (status, [each["severity"] for each in problems]) == (1, ["warning"] * 2)
    assert checked(capsys, tmp_path / "a.yaml", "--generation", "2026")[0] == 1


def test_a_quoted_architecture_is_the_first_error_and_no_gpu(tmp_path, capsys):
    write_logic(tmp_path / "a.yaml", 16, "Equality", TransposeA=0)
    write_logic(path := tmp_path / "80cu/z.yaml", 32, "Equality", architecture="{Architecture: gfx942, CUCount: 80}")
    for target in (tmp_path, path):
        status, (first, *rest) = checked(capsys, target)
        assert (status, first["code"], first["path"], first["line"]) == (1, "bad-architecture", str(path), 3)
        assert {each["severity"] for each in rest} <= {"note"}
    library = load(tmp_path)
    assert {gpu.architecture for gpu in library.gpus()} == {*library.summary()["gpus"]} == {"gfx942"}
    assert [each.code for each in library.quick_problems()] == ["bad-architecture"]
