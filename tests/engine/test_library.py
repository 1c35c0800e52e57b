import json
import lzma
import tracemalloc
import zlib
from pathlib import Path

import msgpack
import pytest
from libraries import (
    OPERATION,
    TUNED,
    classic_install,
    compiled_solution,
    lite_install,
    matching,
    pack,
    problem_rows,
    write_logic,
)

from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.domain.gemm_type import GemmType
from gemmscope.engine.library import check, members, packed
from gemmscope.engine.library.lookup import find
from support import SHARED, needs_shared, run

HALF = GemmType("NN", "f16")
BIASED = GemmType("NN", "f16", bias=True)
OTHER = Shape(640, 640, 640)


def explained(folder, shape=TUNED, kind=HALF, gpu="gfx942:304"):
    """The tile that the shape gets, which tells the files apart, and a line for each table asked."""
    selector = load(folder).selector(gpu, kind)
    explanation = selector.explain(shape)
    asked = [each.text for each in explanation.sections["Tables asked, in order"]]
    if explanation.kernel is None:
        assert explanation.headline.startswith("unknown")
        return None, asked
    table, solution = selector.origin(explanation.kernel)
    return table.macro_tiles[0, solution], asked


def found_by(capsys, *arguments):
    status, out, error = run(capsys, "find", *arguments, "--json")
    assert status in (0, 1), error
    return json.loads(out)


def problems_of(capsys, folder, code):
    _, out, _ = run(capsys, "check", folder, "--json")
    return [each for each in json.loads(out)["problems"] if each["code"] == code]


@pytest.fixture
def folder(tmp_path):
    """Named so that the alphabet gives the wrong order."""
    root = tmp_path / "library"
    write_logic(root / "a-grid.yaml", 16, "GridBased", UseBias=1)
    write_logic(root / "b-bias.yaml", 32, "Equality", sizes=[TUNED, Shape(8, 8, 64)], UseBias=1)
    write_logic(root / "c-plain.yaml", 48, "Equality")
    write_logic(root / "d-80cu.yaml", 80, "Equality", cu_count=80, UseBias=1)
    return root


@pytest.mark.parametrize(
    ("gpu", "kind", "shape", "tile", "files"),
    [
        ("gfx942:304", HALF, TUNED, 48, "c"),
        ("gfx942:304", BIASED, TUNED, 32, "b"),
        ("gfx942:304", HALF, Shape(8, 8, 64), 32, "cb"),
        ("gfx942:304", HALF, OTHER, 16, "cba"),
        ("gfx942:304", BIASED, OTHER, 16, "ba"),
        ("gfx942:80", HALF, TUNED, 80, "d"),
        ("gfx942:80", HALF, OTHER, 16, "dcba"),
    ],
)
def test_files_are_asked_in_upstreams_order(folder, gpu, kind, shape, tile, files):
    chosen, asked = explained(folder, shape, kind, gpu)
    assert (chosen, "".join(line[0] for line in asked)) == (tile, files)
    assert asked[-1].endswith("answers.")
    assert all("has no answer. No row has this size." in line for line in asked[:-1])


def test_a_plain_grid_comes_before_an_equality_table_with_bias(folder):
    write_logic(folder / "c-plain.yaml", 48, "GridBased")
    assert explained(folder, Shape(8, 8, 64))[0] == 48


def test_files_that_agree_on_everything_are_one_table(tmp_path):
    write_logic(tmp_path / "one" / "small.yaml", 16, "GridBased", sizes=[Shape(64, 64, 64)])
    write_logic(tmp_path / "two" / "large.yaml", 32, "GridBased", sizes=[Shape(4096, 4096, 64)])
    assert explained(tmp_path, Shape(4000, 4000, 64)) == (32, ["one/small.yaml + two/large.yaml (GridBased) answers."])
    assert explained(tmp_path, Shape(60, 60, 64))[0] == 16


def test_fallback_files_come_last_and_experimental_ones_never(tmp_path):
    write_logic(tmp_path / "a.yaml", 16, "Euclidean", dialect="classic", architecture="fallback")
    write_logic(tmp_path / "b.yaml", 32, "Equality", dialect="classic")
    write_logic(tmp_path / "Experimental" / "c.yaml", 48, "Equality", sizes=[OTHER], dialect="classic")
    assert [explained(tmp_path, shape)[0] for shape in (TUNED, OTHER)] == [32, 16]


def test_xf32_is_tried_again_as_f32(tmp_path):
    write_logic(tmp_path / "a.yaml", 16, "GridBased", DataType=0, DestDataType=0)
    write_logic(tmp_path / "b.yaml", 32, "Equality", DataType=0, DestDataType=0, F32XdlMathOp=10)
    fast = GemmType("NN", "f32", compute_type="xf32")
    assert [explained(tmp_path, shape, fast)[0] for shape in (TUNED, OTHER)] == [32, 16]
    assert explained(tmp_path, TUNED, GemmType("NN", "f32"))[0] == 16


def test_running_out_of_tables_is_unknown(folder):
    (folder / "a-grid.yaml").unlink()
    tile, asked = explained(folder, OTHER)
    assert (tile, len(asked)) == (None, 3)
    assert asked[-1].startswith("No table is left")
    assert explained(folder, kind=GemmType("TN", "f16")) == (None, ["No file serves f16 TN on MI300X (gfx942:304)."])


def test_a_table_that_decides_at_run_time_is_unknown(folder):
    (folder / "a-grid.yaml").unlink()  # It would answer first.
    write_logic(folder / "e.yaml", 64, "MLPClassification", sizes=[], UseBias=1)
    assert explained(folder)[0] == 48
    tile, asked = explained(folder, OTHER)
    assert tile is None
    assert asked[-1] == "e.yaml (MLPClassification): a MLPClassification table decides at run time."


@pytest.mark.parametrize(
    "damage",
    [lambda text: text.replace("DepthU: 32", "DepthU: [32"), lambda text: text[: text.index("MacroTile1")]],
    ids=["in the middle", "cut short"],
)
def test_a_broken_file_stops_only_the_queries_that_reach_it(capsys, folder, damage):
    (path := folder / "b-bias.yaml").write_text(damage(path.read_text()))
    assert explained(folder)[0] == 48
    tile, asked = explained(folder, OTHER)
    assert tile is None
    assert asked[-1].startswith("b-bias.yaml: it cannot be read")
    assert [each["path"] for each in problems_of(capsys, folder, "unreadable")] == [str(path)]


def test_a_file_with_no_start_is_reported_and_other_yaml_is_not(capsys, folder):
    (folder / "Cijk_lost.yaml").write_bytes(b"\0\1\2")
    (folder / "notes.yaml").write_text("owner: nobody\n")
    (folder / "config.yaml").write_text("GlobalParameters: {MinimumRequiredVersion: 4.33.0}\nBenchmarkProblems: []\n")
    summary = load(folder).summary()
    assert (summary["file_count"], summary["unreadable_count"]) == (5, 1)
    tile, asked = explained(folder)
    assert tile == 48
    assert "Cijk_lost.yaml" in asked[-1]
    assert run(capsys, "check", folder)[0] == 1


def test_files_are_read_only_when_a_shape_reaches_them(folder, monkeypatch):
    opened, read = [], members.read_file
    monkeypatch.setattr(members, "read_file", lambda path: opened.append(path.name[0]) or read(path))
    selector = load(folder).selector("MI300X", HALF)
    assert opened == []
    selector.explain(TUNED)
    assert opened == ["c"]
    selector.explain(OTHER)
    assert opened == ["c", "b", "a"]


def test_links_end_and_give_each_file_once(folder, monkeypatch):
    write_logic(folder.parent / "outside.yaml", 16, "Equality")
    (folder / "inner").mkdir()
    for name, target in {"inner/up": "..", "above": "..", "knot": "knot", "z.yaml": "c-plain.yaml"}.items():
        (folder / name).symlink_to(target)
    (folder / "knot.yaml").symlink_to("knot.yaml")
    monkeypatch.chdir(folder.parent)
    library = load(folder.name)
    assert [each.name[0] for each in library.members] == list("abcdk")
    assert [each.path.name for each in library.quick_problems()] == ["knot.yaml"]


def test_a_folder_with_nothing_in_it_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no logic file"):
        load(tmp_path)


def test_the_command_asks_for_what_the_query_leaves_open(capsys, folder):
    write_logic(folder / "e.yaml", 64, "GridBased", TransposeA=True)
    status, _, error = run(capsys, "select", folder, TUNED)
    assert status == 2
    assert all(word in error for word in ("say which GPU", "MI300X", "gfx942:80"))
    assert "f16 NN, f16 TN" in run(capsys, "select", folder, TUNED, "--device", "MI300X")[2]
    assert "e.yaml (GridBased) answers" in run(capsys, "select", folder, TUNED, "--device=MI300X", "--transposes=tn")[1]


@pytest.mark.parametrize("said", [[], ["--types", "f16", "--transposes", "NN"]])
def test_an_epilogue_on_the_command_line_is_never_dropped(capsys, folder, said):
    query = ["select", folder, TUNED, "--device", "MI300X", *said, "--epilogue"]
    assert "b-bias.yaml (Equality) answers" in run(capsys, *query, "bias")[1]
    assert "answers." not in run(capsys, *query, "grouped")[1]
    write_logic(folder / "e.yaml", 64, "GridBased", GroupedGemm=True)
    assert "e.yaml (GridBased) answers" in run(capsys, *query, "grouped")[1]


def test_check_finds_rows_that_an_earlier_file_shadows(capsys, folder):
    (warning,) = [each for each in problems_of(capsys, folder, "shadowed-row") if each["severity"] == "warning"]
    assert warning["message"] == "row 0 is shadowed: c-plain.yaml (Equality) answers first for callers without bias"
    assert warning["path"] == str(folder / "b-bias.yaml")
    assert "[256, 128, 1, 512]" in Path(warning["path"]).read_text().splitlines()[warning["line"] - 1]


def test_one_library_does_not_shadow_the_other(capsys, tmp_path):
    write_logic(tmp_path / "hipblaslt.yaml", 16, "Equality")
    write_logic(tmp_path / "rocblas.yaml", 32, "Equality", dialect="classic")
    assert problems_of(capsys, tmp_path, "shadowed-row") == []


def test_check_finds_files_that_disagree_with_their_folders(capsys, tmp_path):
    write_logic(tmp_path / "gfx942" / "Equality" / "a.yaml", 16, "GridBased")
    write_logic(tmp_path / "gfx942_80cu" / "Equality" / "b.yaml", 16, "Equality")
    write_logic(tmp_path / "gfx942_80cu" / "Equality" / "c.yaml", 16, "Equality", cu_count=80)
    first, second = problems_of(capsys, tmp_path, "folder-mismatch")
    assert (Path(first["path"]).name, Path(second["path"]).name) == ("a.yaml", "b.yaml")
    assert "is GridBased" in first["message"]
    assert "has no CUCount" in second["message"]


def test_a_large_folder_is_checked_in_other_processes_with_the_same_result(folder, monkeypatch):
    (folder / "Cijk_lost.yaml").write_bytes(b"- [")
    here = load(folder).problems()
    monkeypatch.setattr(check, "_WORTH_A_PROCESS", 0)
    assert load(folder).problems() == here
    assert {"unreadable", "shadowed-row"} <= {each.code for each in here}


def test_a_name_finds_solutions_by_their_parameters(capsys, folder):
    (found,) = found_by(capsys, folder, "void Cijk_Ailk_Bljk_HB_MT32x64x32_SN_GSU1 [clone .kd]")
    assert found["file"] == "b-bias.yaml"
    assert "DepthU" in (folder / found["file"]).read_text().splitlines()[found["line"] - 1]
    for name in ("Cijk_Alik_Bljk_HB_MT32x64x32", "Cijk_Ailk_Bljk_SB_MT32x64x32", "Cijk_Ailk_Bljk_HB_MT32x64x32_GSU4"):
        assert found_by(capsys, folder, name) == []
    assert "only a compiled library" in run(capsys, "find", folder, 12)[2]


@pytest.fixture(params=["lazy", "lazy and compressed", "whole"])
def install(request, tmp_path):
    return lite_install(tmp_path / "install", is_lazy="lazy" in request.param, is_packed="compr" in request.param)


@pytest.mark.parametrize(
    ("gpu", "bias", "shape", "tile"),
    [
        ("gfx942:304", False, TUNED, 48),
        ("gfx942:304", True, TUNED, 32),
        ("gfx942:304", False, OTHER, 16),
        ("gfx942:304", False, Shape(640, 640, 641), 24),
        ("gfx942:80", False, TUNED, 80),
        ("gfx942:80", False, OTHER, 16),
    ],
)
def test_a_compiled_hipblaslt_library_selects(install, gpu, bias, shape, tile):
    assert explained(install, shape, GemmType("NN", "f16", bias=bias), gpu)[0] == tile


def test_a_compiled_pick_cites_its_global_index_and_no_line(install):
    text = str(load(install).selector("MI300X", HALF).explain(TUNED))
    assert "whose solution has the global index 200." in text
    assert " line " not in text


def test_a_faulty_compiled_table_is_blamed_on_no_line(tmp_path):
    library = {"type": "ProblemMap", "map": {OPERATION: problem_rows(matching("Euclidean", {(1, 1): 0}))}}
    root = {"solutions": [compiled_solution(0, 16, "Float")], "library": library}
    (problem,) = load(pack(tmp_path / "TensileLibrary_gfx942.dat", root)).problems()
    assert (problem.code, problem.line) == ("unreadable", None)


def test_block_scaled_tables_serve_block_scaled_calls(install):
    assert explained(install, OTHER, GemmType("NN", "f8", output_type="f16", scales="block"))[0] == 96


@pytest.mark.parametrize(
    ("index", "tile", "logic_index"), [(100, 80, 0), (200, 48, 0), (302, 24, 1), (303, 40, 2), (304, 56, 0)]
)
def test_a_global_index_leads_to_its_kernel_even_if_no_row_names_it(capsys, install, index, tile, logic_index):
    (found,) = found_by(capsys, install, index)
    assert (found["global_index"], found["logic_index"]) == (index, logic_index)
    assert f"_MT{tile}x64x32" in found["name"]
    assert found_by(capsys, install, found["name"]) == [found]


def test_an_index_that_is_not_there_finds_nothing(capsys, install):
    assert run(capsys, "find", install, 999)[:2] == (1, "No solution matches.\n")


def test_a_compiled_library_checks_cleanly_and_is_read_only(install):
    library = load(install)
    assert [each for each in library.problems() if each.severity != "note" and each.code != "shadowed-row"] == []
    assert not any(table.is_writable for member in library.members for table in library.tables(member))


def test_lazy_files_are_read_when_needed_and_may_be_missing(tmp_path):
    library = load(lite_install(tmp_path))
    next(tmp_path.glob("*_Bias_*Dijk_gfx942.dat")).unlink()
    selector = library.selector("MI300X", GemmType("NN", "f16"))
    assert selector.explain(TUNED).kernel is not None
    assert selector.explain(OTHER).headline == "unknown, because a table cannot be read"
    assert [each.table.label(each.solution) for each in find(library, "200")] == ["#0 48×64×32"]


def test_one_lazy_file_opens_alone(tmp_path):
    path = next(lite_install(tmp_path).glob("*_CU80_*"))
    assert load(path).summary()["gpus"] == {"gfx942:80": 1}
    assert explained(path, gpu="gfx942:80")[0] == 80


@pytest.mark.parametrize("is_lazy", [True, False])
def test_another_gpus_fallback_does_not_come_first(capsys, tmp_path, is_lazy):
    classic_install(tmp_path, is_lazy=is_lazy)
    single = GemmType("NN", "f32")
    assert explained(tmp_path, TUNED, single)[0] == 32
    assert explained(tmp_path, TUNED, single, "gfx90a:104")[0] == 16
    tile, asked = explained(tmp_path, Shape(257, 128, 512), single)
    assert (tile, len(asked)) == (8, 2)
    assert len(found_by(capsys, tmp_path, 0, "--device", "MI300X")) == 1
    assert len(found_by(capsys, tmp_path, "Cijk_Ailk_Bljk_SB_MT8x64x32")) == (1 if is_lazy else 2)


def test_a_compiled_decision_tree_answers_before_the_next_table(tmp_path):
    always = {"featureIdx": 0, "threshold": 1.0, "nextIdxLTE": -2, "nextIdxGT": -2}
    forest = {
        "type": "DecisionTree",
        "features": [{"type": "FreeSizeA"}],
        "trees": [{"tree": [always], "value": {"type": "Single", "index": 0}}],
    }
    solutions = [compiled_solution(0, 16, "Float"), compiled_solution(1, 32, "Float")]
    tables = problem_rows(forest, matching("Euclidean", {(1, 1, 1): 1}))
    library = {"type": "ProblemMap", "map": {OPERATION: tables}}
    path = pack(tmp_path / "TensileLibrary_gfx942.dat", {"solutions": solutions, "library": library})
    tile, asked = explained(path, kind=GemmType("NN", "f32"))
    assert tile == 16
    assert "(DecisionTree) answers" in asked[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (msgpack.packb({"solutions": [], "library": {"type": "Hardware", "rows": []}})[:-4], "damaged"),
        (zlib.compress(msgpack.packb({"solutions": list(range(999))}))[:-9], "damaged"),
        (zlib.compress(msgpack.packb([1]), 4), "is a map"),
        (msgpack.packb({"solutions": 7, "library": {}}), "not a compiled library"),
        (msgpack.packb({"solutions": [], "library": {"type": "Matching"}}), "not a compiled library"),
    ],
    ids=["cut short", "compressed and cut short", "a list", "wrong types", "no solutions"],
)
def test_a_damaged_compiled_file_is_reported_and_the_rest_load(tmp_path, content, message):
    (path := lite_install(tmp_path) / "TensileLibrary_lazy_gfx90a.dat").write_bytes(content)
    with pytest.raises(InputError, match=message):
        load(path)
    assert [each.path for each in load(tmp_path).quick_problems()] == [path]
    assert explained(tmp_path)[0] == 48


def test_a_library_that_expands_too_far_is_refused_before_it_takes_the_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(packed, "MAX_FILE_BYTES", 100_000_000)
    stream = zlib.compressobj(1)
    pieces = [stream.compress(bytes(10_000_000)) for _ in range(15)]
    (path := tmp_path / "TensileLibrary.dat.zlib").write_bytes(b"".join([*pieces, stream.flush()]))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="expands past the limit"):
            load(path)
        assert tracemalloc.get_traced_memory()[1] < 70_000_000
    finally:
        tracemalloc.stop()


@needs_shared
def test_every_solution_of_the_real_compiled_library_can_be_found(tmp_path):
    source = lzma.decompress((SHARED / "corpus" / "logic" / "tensile.compiled.KernelsLite.dat.xz").read_bytes())
    (path := tmp_path / "KernelsLite.dat").write_bytes(source)
    library, solutions = load(path), msgpack.unpackb(source, strict_map_key=False)["solutions"]
    tables = [table for member in library.members for table in library.tables(member)]
    assert {index for table in tables for index in table.solutions.numbers("GlobalIndex")} == {
        each["index"] for each in solutions
    }
    assert "duplicate-solution" not in {each.code for each in library.problems()}
    for solution in solutions[:: len(solutions) // 5]:
        assert {each.to_data()["name"] for each in find(library, str(solution["index"]))} == {solution["name"]}
        assert solution["index"] in [each.to_data()["global_index"] for each in find(library, solution["name"])]
