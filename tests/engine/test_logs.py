"""Logs as programs, launchers and terminals leave them."""

import random
from collections import Counter

import pytest

from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.calls.commands import parse_command
from gemmscope.engine.readers import parse
from support import SHARED, needs_shared

REAL = SHARED / "corpus" / "workloads" / "real"
TYPES = "--a_type {t}_r --b_type {t}_r --c_type {t}_r --d_type {t}_r --compute_type f32_r"
HEADER = "transA,transB,batch_count,m,n,k,a_type,hipblaslt-Gflops,us"
FORMS = {
    "hipblaslt command": "hipblaslt-bench --api_method c -m {m} -n {n} -k {k} --lda {k}  --transA T --transB N "
    f"--batch_count {{b}} {TYPES} --algo_method index --solution_index 12 --activation_type none",
    "continued command": "hipblaslt-bench -m {m} -n {n} \\\n  -k {k} --transA T \\\n  --batch_count {b} -r {t}_r",
    "hipblaslt profile": "- {{ function: matmul, M: {m}, N: {n}, K: {k}, transA: T, transB: N, batch_count: {b}, "
    "a_type: {t}_r, call_count: 1 }}",
    "hipblaslt trace": "[2026-01-01 00:00:00][HIPBLASLT][7][Trace][rocblaslt_matmul] "
    "A=0xa0 Adesc=[type={T} rows={k} cols={m} ld={k}] B=0xb0 Bdesc=[type={T} rows={k} cols={n} ld={k}] "
    "C=0xc0 Cdesc=[type={T} rows={m} cols={n} ld={m}] D=0xc0 Ddesc=[type={T} rows={m} cols={n} ld={m} batch_count={b}] "
    "computeDesc=[computeType=COMPUTE_32F transA=OP_T transB=OP_N epilogue=EPILOGUE_DEFAULT] alpha=1 beta=0 stream=0",
    "rocblas command": "./rocblas-bench -f gemm_batched_ex --transposeA T --transposeB N -m {m} -n {n} -k {k} "
    f"--batch_count {{b}} {TYPES} --flags 0",
    "rocblas trace": "rocblas_gemm_batched_ex,T,N,{m},{n},{k},1,0xa0,{t}_r,{k},0xb0,{t}_r,{k},0,0xc0,{t}_r,{m},"
    "0xc0,{t}_r,{m},{b},f32_r,0,0,none,atomics_allowed",
    "tunable": "GemmStridedBatchedTunableOp_{torch}_TN,tn_{m}_{n}_{k}_B_{b}",
    "result": f"[0]:{HEADER}\n    T,N,{{b}},{{m}},{{n}},{{k}},{{t}}_r,1,25.5",
}
SPELLINGS = [{"t": "f16", "T": "R_16F", "torch": "Half"}, {"t": "bf16", "T": "R_16BF", "torch": "BFloat16"}]
PREFIXES = ["", "[rank{}]: ", "[1,{}]<stdout>:", "\x1b[36m(Worker pid=4{})\x1b[0m ", "{}: ", "12:00:0{}.250 | "]


def written(form, m=96, n=8, k=64):
    return FORMS[form].format(m=m, n=n, k=k, b=1, **SPELLINGS[0])


def read(*lines):
    return parse("".join(f"{line}\n" for line in lines).encode())


def rows(workload):
    return [(str(each.shape), str(each.kind), each.calls) for each in workload.entries]


def random_log(form, draw):
    """The text, and each GEMM with the offsets at which its own text starts and ends."""
    text, gemms, prefix = "", [], draw.choice(PREFIXES)
    shapes = [Shape(*(draw.randint(1, 9000) for _ in "mnk"), draw.randint(1, 40)) for _ in range(3)]
    for _ in range(draw.randint(2, 6)):
        shape, spelling, own = draw.choice(shapes), draw.choice(SPELLINGS), prefix.format(draw.randrange(8))
        lines = FORMS[form].format(m=shape.m, n=shape.n, k=shape.k, b=shape.batch, **spelling).split("\n")
        on, off = draw.choice([("", ""), ("\x1b[1;32m", "\x1b[0m")])
        start, text = len(text), text + "\n".join(f"{own}{on}{line}{off}" for line in lines)
        gemms.append(((shape, spelling["t"], "TN", False), start, len(text) - len(off)))
        shares_line = len(lines) == 1 and prefix[:1] in "[" and draw.random() < 0.2
        text += "" if shares_line else draw.choice(["\n", "\r\n", "\nstep 3, loss: 0.5\n"])
    return text + "\n", gemms


@pytest.mark.parametrize("form", FORMS)
def test_a_log_gives_back_its_gemms_or_a_warning(form):
    for seed in range(150):
        text, gemms = random_log(form, draw := random.Random(f"{form} {seed}"))
        for cut in (len(text), draw.randrange(gemms[0][2] + 5, len(text) + 5)):
            workload, found = parse(text[:cut].encode()), Counter()
            for entry in workload.entries:
                found[entry.shape, entry.kind.a_type, entry.kind.transposes, entry.kind.activation] += entry.calls
            whole = Counter(gemm for gemm, _, end in gemms if end <= cut)
            begun = Counter(gemm for gemm, start, _ in gemms if start < cut)
            may_differ = cut < len(text) and workload.problems()
            assert found in (whole, begun) or may_differ, (seed, text[:cut])


@pytest.mark.parametrize("form", ["hipblaslt command", "hipblaslt profile", "hipblaslt trace", "rocblas command"])
def test_a_cut_call_is_left_out_with_a_warning(form):
    whole = written(form)
    workload = parse(f"{whole}\n{whole[: whole.index('64') + 1]}".encode())
    assert [(each.shape, each.calls) for each in workload.entries] == [(Shape(96, 8, 64), 1)]
    assert [(each.code, each.line) for each in workload.problems()] == [("unread-call", 2)]


@pytest.mark.parametrize(
    "option", ["--activation_type nonesuch", "--bias_vector maybe", "--scaleA big", "--swizzleA 7"]
)
def test_an_unknown_value_is_a_warning_and_never_on(option):
    workload = read(call := written("hipblaslt command"), f"{call} {option}")
    assert rows(workload) == [("96x8x64", "f16 TN", 1)]
    assert repr(option.split()[1]) in workload.problems()[0].message


def test_a_call_logged_in_three_forms_counts_once():
    command, trace, profile = (written(f"hipblaslt {form}") for form in ("command", "trace", "profile"))
    workload = read(command, trace, command, trace, profile.replace("count: 1 }", "count: 2 }"))
    assert rows(workload) == [("96x8x64", "f16 TN", 2)]


def test_rays_note_is_a_warning():
    workload = read(written("hipblaslt command") + " [repeated 7x across cluster]")
    assert rows(workload) == [("96x8x64", "f16 TN", 1)]
    assert "RAY_DEDUP_LOGS" in workload.problems()[0].message


def test_a_grouped_command_keeps_every_gemm_or_is_refused():
    command = "hipblaslt-bench --grouped_gemm -m 5 -n 6 -k 7 -m 8 -n 9 -k 10"
    assert rows(read(command)) == [("5x6x7", "f16 NN +grouped", 1), ("8x9x10", "f16 NN +grouped", 1)]
    with pytest.raises(InputError, match=r"groups 5x6x7.*8x9x10"):
        parse_command(command)


def test_interleaved_ranks_keep_their_own_kernels_and_only_rivals_are_dropped():
    def result(rank, m, time, index):
        parts = (
            f"[0]:{HEADER}",
            f"  T,N,1,{m},8,64,f16_r,1,{time}",
            f"--Solution index: {index}",
            f"--kernel name: K{index}",
        )
        return [f"[rank{rank}] {part}" for part in parts]

    mixed = [line for pair in zip(result(0, 96, 10, 1), result(1, 32, 50, 2), strict=True) for line in pair]
    entries = read(*mixed, *result(0, 96, 30, 1), *result(1, 32, 40, 3)).entries
    assert [(each.calls, round(each.seconds * 1e6), each.global_index, each.kernel_names) for each in entries] == [
        (2, 20, 1, ("K1",)),
        (1, 40, 3, ("K3",)),
    ]


@pytest.mark.parametrize(
    ("winner", "expected"),
    [
        ("Gemm_Hipblaslt_41", ("hipblaslt", 41, ())),
        ("Gemm_Rocblas_41", ("rocblas", 40, ("TunableOp Gemm_Rocblas_41",))),
        ("Default", ("", None, ("TunableOp Default",))),
    ],
)
def test_a_tunableop_time_stays_with_its_winner(winner, expected):
    workload = read(f"GemmTunableOp_Half_TN,tn_5_6_7,{winner},0.5,BLAS_PARAMS: - {{ function: matmul, M: 5, beta: 1 }}")
    (entry,) = workload.entries
    assert (entry.library, entry.global_index, entry.kernel_names) == expected
    assert (entry.calls, entry.seconds, entry.kind.call.beta, workload.problems()) == (1, 0.0005, 1, [])


def test_a_list_of_tests_gives_every_combination():
    lines = ["Definitions:", "- &sizes [{M: 1, N: 2, K: 3}, {M: 4, N: 5, K: 6}]", "Tests:", "- function: matmul"]
    lines += ["  a_type: bf16_r", "  matrix_size: *sizes", "  transA: [N, T]", "  transB: N"]
    assert rows(read(*lines)) == [(shape, f"bf16 {a}N", 1) for shape in ("1x2x3", "4x5x6") for a in "NT"]
    with pytest.raises(InputError, match="included files are not read"):
        read(*lines, "  precision: *real_precisions")
    with pytest.raises(InputError, match="holds itself"):
        read(*lines, "  more: &loop [*loop]")


def test_a_programs_own_yaml_does_not_make_its_log_a_list_of_tests():
    assert rows(read("- name: llama", "Tests: 3 passed", written("hipblaslt profile"))) == [("96x8x64", "f16 TN", 1)]


@needs_shared
def test_real_logs():
    def gemms(name):
        workload = load(REAL / name)
        assert workload.problems() == []
        return sorted(rows(workload))

    assert gemms("rocblas-layer1.log") == gemms("rocblas-layer2.log") == gemms("rocblas-layer4.log")
    assert gemms("hipblaslt-mask32.log") == gemms("hipblaslt-mask64.log") == gemms("hipblaslt-mask128.log")
    assert gemms("hipblaslt-grouped.log") == [("32x16x64", "f16 NN +grouped", 1), ("96x64x128", "f16 NN +grouped", 1)]
    assert load(REAL / "hipblaslt-mask128.log").entries[0].kernel_names[0].startswith("Cijk_Alik_Bljk_HHS")
    assert gemms("rocblas-result-f64.txt") == [("96x64x128", "NN", 1)]
    assert any("--log_datatype" in note for note in load(REAL / "rocblas-result-f64.txt").reading.notes)
