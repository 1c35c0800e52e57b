import gzip
import json
import re

import pytest
from libraries import OPERATION, compiled_solution, lite_install, matching, pack, problem_rows

from gemmscope.engine.logic.parts.kernel_name import KernelName
from support import SHARED, dumped, logic_data, needs_shared, run, solution

CLASSIC = "_MT64x64x32_MI16x16x4x1_SN_1LDSB0_ABV0_AF0EM1_ASEM1_FSSC10_GSU2_GSUASB_ISA942_K1_KLA_PGR2_WG64_4_1_WGMn16"
LITE = "_MT64x64x32_MI16x16x1_SN_LDSB0_AFEM1_AFEM1_GSUAMB_ISA942_K1_MIWT2_2_NTD4_PGR2_SK3_SKXCCM8_WG32_8_1"
HALF = {"HighPrecisionAccumulate": True, "ComputeDataType": 0}
INSTRUCTION = {"MatrixInstruction": [16, 16, 4, 1]}


def found(capsys, *arguments):
    return [each["solution"] for each in json.loads(run(capsys, "find", *arguments, "--json")[1])]


def written(path, solutions, dialect="lite", **problem):
    path.write_bytes(dumped(logic_data(solutions, [], "Equality", dialect=dialect, problem=HALF | problem)))
    return path


def test_a_name_gives_its_tile_instruction_and_split():
    classic, lite = KernelName.parse(f"void Cijk_Alik_Bljk_SB{CLASSIC}.kd"), KernelName.of(f"Cijk_Ailk_Bjlk_SB{LITE}")
    assert (classic.transposes, classic.tile, classic.instruction) == ("TN", (64, 64, 32), (16, 16, 4))
    assert (classic.split, classic.stream_k, classic.number("FSSC1"), classic.number("WGM")) == (2, None, 0, -16)
    assert (lite.transposes, lite.instruction, lite.split, lite.stream_k) == ("NT", (16, 16, None), None, 3)
    assert (classic.dialect, lite.dialect, lite.architecture) == ("classic", "lite", "gfx942")
    assert KernelName.parse("elementwise_kernel") is None


@pytest.mark.parametrize(
    ("head", "types"),
    [
        ("SB", "f32 f32 f32 f32"),
        ("S_B_Bias_HA_S", "f32 f32 f32 f32"),
        ("S_MX_B_UserArgs", "f32 f32 xf32 f32"),
        ("SB_HAS_SCD", "f32 f32 f32 f32"),
        ("B_BS_BH_Bias", "bf16 bf16 bf16 bf16"),
        ("HHS_BHRZ", "f16 f16 f16 f16"),
        ("4xi8II_BH", "i8x4 i8x4 i8x4 i32"),
        ("B8BH_BiasSB", "bf8 bf8 bf8 None"),
        ("F8NBS_BH", "f8 f8 f8 bf16"),
        ("F8B8HS_BH", "f8 bf8 f8/bf8 f16"),
        ("F8H_HSS_BH", "f8 f16 f16 f32"),
        ("B8F8BH_BiasSB", "bf8 f8 bf8/f8 None"),
    ],
)
def test_a_name_gives_its_types(head, types):
    name = KernelName.of(f"Cijk_Alik_Bljk_{head}{LITE}")
    assert f"{name.a_type} {name.b_type} {name.multiply_type} {name.output_type}" == types


@needs_shared
def test_every_name_in_the_real_profiles_is_read():
    texts = [gzip.decompress(path.read_bytes()).decode() for path in (SHARED / "corpus" / "traces").glob("mi3*.gz")]
    names = [KernelName.of(word) for text in texts for word in set(re.findall(r"Cijk_A\w+", text))]
    assert len(names) > 30
    for name in names:
        assert all([name.tile, name.a_type, name.output_type, name.dialect, name.architecture]), name


def test_a_digit_in_a_parameters_name_is_not_its_value(tmp_path, capsys):
    solutions = [solution(ForceStoreSC1=value, GlobalSplitU=2, **INSTRUCTION) for value in (True, False)]
    path = written(tmp_path / "a.yaml", solutions, "classic")
    assert found(capsys, path, f"Cijk_Ailk_Bljk_HHS_BH{CLASSIC}") == [1]
    assert found(capsys, path, f"Cijk_Ailk_Bljk_HHS_BH{CLASSIC}".replace("FSSC10", "FSSC11")) == [0]
    assert found(capsys, path, f"Cijk_Ailk_Bljk_HHS_BH{CLASSIC}".replace("ISA942", "ISA90a")) == []
    assert found(capsys, path, f"Cijk_Ailk_Bljk_HHS_BH{LITE}") == []


@pytest.mark.parametrize(
    ("head", "solutions"),
    [("HHS_BH_Bias", [0]), ("H_HS_BH_Bias", [0]), ("HHS_BH", []), ("HSS_BH_Bias", []), ("HHS_BH_Bias_SAV", [])],
)
def test_a_name_matches_only_its_own_problem_type(tmp_path, capsys, head, solutions):
    path = written(tmp_path / "a.yaml", [solution(**INSTRUCTION)], UseBias=1)
    assert found(capsys, path, f"Cijk_Ailk_Bljk_{head}{LITE}") == solutions


def test_what_the_build_decides_afresh_is_not_held_against_a_solution(tmp_path, capsys):
    path = written(tmp_path / "a.yaml", [solution(PreloadKernArgs=True, NonTemporal=0, **INSTRUCTION)])
    assert found(capsys, path, f"Cijk_Ailk_Bljk_HHS_BH{LITE}_NTn1_PKA0") == [0]


def test_a_hand_written_kernel_matches_only_by_its_whole_name(tmp_path, capsys):
    plain = "Cijk_Ailk_Bljk_HHS_BH_MT64x64x32"
    names = ["", f"Custom_{plain}_mine", "Custom_short_gfx942", "DGEMM_mine"]
    path = written(tmp_path / "a.yaml", [solution(CustomKernelName=name) for name in names])
    assert [found(capsys, path, name) for name in (plain, *names[1:])] == [[0], [1], [2], [3]]
    assert [found(capsys, path, name) for name in (f"Custom_{plain}", "Custom_short")] == [[], []]


def test_a_compiled_library_gives_the_very_name_or_else_its_like_from_another_build(tmp_path, capsys):
    tails = [LITE, LITE.replace("_K1", "_K1_LDSTI0"), LITE.replace("NTD4", "NTD0")]
    solutions = [
        compiled_solution(index, 64, "Half") | {"name": f"Cijk_Ailk_Bljk_HHS_BH{tail}"}
        for index, tail in enumerate(tails)
    ]
    library = problem_rows(matching("Equality", {(8, 8, 1, 8 + index): index for index in range(3)}))
    path = pack(tmp_path / f"TensileLibrary_{OPERATION}_gfx942.dat", {"solutions": solutions, "library": library})
    assert found(capsys, path, f"Cijk_Ailk_Bljk_HHS_BH{LITE}") == [0]
    assert found(capsys, path, f"Cijk_Ailk_Bljk_H_HS_BH{LITE}".replace("_K1", "_K1_DTLA0")) == [0, 1]
    assert found(capsys, path, f"Cijk_Ailk_Bljk_HHS_BH{LITE}"[:-5] + "...") == [0, 1]


def test_several_names_are_answered_each_in_turn(tmp_path, capsys):
    folder, name = lite_install(tmp_path), "Cijk_Ailk_Bljk_HHS_BH_MT48x64x32_SN_GSU1"
    status, out, _ = run(capsys, "find", folder, f'"{name}",12,0.5\n"Custom_absent",3,0.1', 303, "--json")
    answers = [(each["query"], [one["global_index"] for one in each["solutions"]]) for each in json.loads(out)]
    assert (status, answers) == (1, [(name, [200]), ("Custom_absent", []), ("303", [303])])
    assert run(capsys, "find", folder, name, 303)[0] == 0
    assert "neither a global index nor a name" in run(capsys, "find", folder, name, "what")[2]
