import json

import pytest

from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.blas.backward import BackwardGemm, backward_gemms
from gemmscope.engine.blas.document import RuleFile
from gemmscope.engine.blas.numeric.verify import verify
from gemmscope.engine.blas.operand_counts import count_warnings
from gemmscope.engine.plumbing.progress import CancelledError, observed_by
from gemmscope.resources import SAMPLES
from support import SHARED, needs_shared

CORPUS = SHARED / "corpus/blas"
SOURCE = (
    (SAMPLES / "synthetic-rules.td")
    .read_text(encoding="utf-8")
    .replace(
        "def Rows :",
        """class For<string i, bit first> { string idx = i; bit offset = first; }
    class MemcpyMatAdd<bit clears> { bit zero = clears; }
    def uplo : BLASType<1, 0>;
    def First : MagicInst;
    def Rows :""",
    )
)
AXPY_X = '(BlasCall<"axpy"> $n, $alpha, (Shadow $y), (Shadow $x))'
GEMM_C = '/* C     */ (BlasCall<"lascl">'


def edited(old="", new=""):
    assert old in SOURCE
    return RuleFile(SOURCE.replace(old, new, 1).encode())


def planted(name, old="", new=""):
    return edited(old, new).sound[name]


def line_of(text):
    return SOURCE[: SOURCE.index(text)].count("\n") + 1


def failing(report):
    return {(each.routine, each.mode, each.argument, each.storage) for each in report.failures}


def test_the_sample_is_right_in_column_major():
    routines = list(edited().sound.values())
    assert {key: outcome for key, outcome in verify(routines).outcomes.items() if outcome != "ok"} == {
        ("gemm", "reverse", "alpha"): "wrong in row-major",
        ("gemm", "reverse", "beta"): "wrong in row-major",
        ("gemm", "forward", "beta"): "refused",
    }
    assert not any(map(count_warnings, routines))


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        (AXPY_X.replace("$alpha", 'Constant<"1">'), "finite differences give"),
        (AXPY_X.replace("$n", "ConstantInt<9>"), "access outside a buffer: element 8 of the shadow of y"),
        (AXPY_X.replace("$n", "ConstantInt<4000000000>"), "access outside a buffer"),
        (AXPY_X.replace("$alpha, ", ""), "axpy is given 5 operands and takes 6"),
        (AXPY_X.replace("$alpha", "$n"), "alpha of axpy must be a real number"),
        (AXPY_X.replace("$alpha", 'Constant<"one">'), "is not a number"),
        (AXPY_X.replace("$alpha", "DiffeRet"), "has no value"),
        (AXPY_X.replace("$n", "(Rows $n, $n, $n)"), "must be a flag"),
        (AXPY_X.replace("axpy", "axpie"), "not a known"),
        (AXPY_X.replace("(Shadow $x)", "$x"), "axpy overwrites x"),
        (f'(For<"i", 0> ConstantInt<4000000000>, {AXPY_X})', "runs too long"),
        (f'(For<"i", 0> ConstantInt<9000>, (For<"j", 0> ConstantInt<9000>, {AXPY_X}))', "runs too long"),
        ('(Seq<["t", "vector", "n"]> (BlasCall<"copy"> $n, use<"t">, ConstantInt<1>, (Shadow $x)))', "uninitialised"),
        ('(For<"i", 0> ConstantInt<99>, (Seq<["t", "product", "i", "i"]>))', "out of all proportion"),
    ],
)
def test_a_faulty_rule_is_a_failure_with_its_reason(rule, reason):
    report = verify([planted("axpy", AXPY_X, rule)])
    assert failing(report) == {("axpy", "reverse", "x", storage) for storage in ("in_place", "cached")}
    assert report.outcomes["axpy", "reverse", "x"] == "wrong"
    failure = report.failures[0]
    assert reason in failure.reason
    assert (failure.call, failure.place.line) == ("axpy(n=1, incx=1, incy=1)", line_of(AXPY_X))


def test_the_smallest_call_has_a_stride_only_if_the_fault_needs_one():
    rule = AXPY_X.replace("(Shadow $y)", "(First (Shadow $y)), ConstantInt<1>")
    assert verify([planted("axpy", AXPY_X, rule)]).failures[0].call == "axpy(n=2, incx=2, incy=3)"


def test_exchanged_sizes_of_a_copy_fail_only_when_it_is_cached():
    report = verify([planted("gemm", "(ld $B, $transb, $ldb, $n, $k)", "(ld $B, $transb, $ldb, $k, $n)")])
    [failure] = [each for each in report.failures if each.storage != "row_major"]
    assert (failure.argument, failure.storage) == ("alpha", "cached")
    assert failure.call == "gemm(layout=col, transa=N, transb=N, m=1, n=1, k=2, lda=1, ldb=2, ldc=1)"
    assert "it calls gemm with ldb = 1, but that needs to be at least 2" in failure.reason


def test_rules_that_are_right_alone_are_also_tried_together():
    # The extra term is skipped unless both shadows exist.
    old = '(FAdd<> (BlasCall<"dot"> $n, (Shadow $x), $y), (BlasCall<"dot"> $n, (Shadow $y), $x))'
    both = '(BlasCall<"dot"> $n, (Shadow $x), (Shadow $y))'
    [failure] = verify([planted("dot", old, f"{old[:-1]}, {both})")]).failures
    assert (failure.mode, failure.argument) == ("forward", "y")
    assert "x and y active together" in failure.reason


@pytest.mark.parametrize(("clears", "outcome"), [(1, "ok"), (0, "wrong")])
def test_adding_one_matrix_to_another(clears, outcome):
    source = f"""{SOURCE}
    def lacpy : CallBlasPattern<(Op $layout, $uplo, $m, $n, $A, $lda, $B, $ldb), ["B"],
      [cblas_layout, uplo, len, len, mld<["m", "n"]>, mld<["m", "n"]>],
      [(MemcpyMatAdd<0> $layout, $uplo, $m, $n, (Shadow $A), (Shadow $B)),
       (MemcpyMatAdd<{clears}> $layout, $uplo, $m, $n, (Shadow $B), (Shadow $B))],
      (AssertingInactiveArg)>;"""
    outcomes = verify([RuleFile(source.encode()).sound["lacpy"]]).outcomes
    assert (outcomes["lacpy", "reverse", "A"], outcomes["lacpy", "reverse", "B"]) == ("ok", outcome)


@pytest.mark.parametrize(
    ("name", "old", "new", "why"),
    [
        ("inner", "def dot", "def inner", "no reference for inner"),
        ("axpy", '$incy), ["y"], [len', "$incy), [], [len", "signature differs"),
        ("dot", "$incy), [], [len", '$incy), ["y"], [len', "which writes nothing"),
        ("axpy", AXPY_X, AXPY_X.replace("axpy", "gbmv"), "no reference for gbmv"),
    ],
)
def test_what_cannot_be_checked_says_why(name, old, new, why):
    report = verify([planted(name, old, new)])
    assert not report.failures
    assert report.outcomes[name, "reverse", "x"].startswith("not verified: ")
    assert why in report.outcomes[name, "reverse", "x"]


def test_a_written_arrays_broken_rule_is_not_blamed_on_the_others():
    report = verify([planted("gemm", GEMM_C, f"{GEMM_C} $m,")])
    assert {each.argument for each in report.failures if each.storage != "row_major"} == {"C"}
    assert report.outcomes["gemm", "reverse", "A"] == "not verified: the reverse rule for C fails in the same pass"


def test_a_rule_that_is_always_wrong_is_one_problem():
    problems = edited(GEMM_C, f"{GEMM_C} $m,").problems()
    assert [each.code for each in problems if each.line == line_of(GEMM_C)] == ["operand-count", "wrong-derivative"]


def test_a_routine_that_was_not_verified_does_not_pass_in_silence():
    [note] = [each for each in edited("def dot", "def inner").problems() if each.code == "not-verified"]
    assert (note.severity, note.line) == ("note", line_of("def dot"))
    assert note.message == "inner is not verified for x and y: there is no reference for inner"


def test_progress_rises_and_can_cancel():
    fractions = []
    with observed_by(fractions.append):
        verify([planted("dot"), planted("axpy")])
    assert [each for each in fractions if each is not None] == [0, 0.25, 0.5, 0.75, 1]

    def cancel(fraction):
        raise CancelledError

    with observed_by(cancel), pytest.raises(CancelledError):
        verify([planted("dot")])


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        (AXPY_X.replace("$alpha, ", ""), "operand-count"),
        (AXPY_X.replace("$n", "(Rows $n, $n, (Concat $n, $n))"), "operand-count"),
        (AXPY_X.replace("axpy", "axpie"), "unknown-call"),
    ],
)
def test_calls_are_checked_without_running_them(rule, code):
    [warning] = count_warnings(planted("axpy", AXPY_X, rule))
    assert (warning.severity, warning.code, warning.line) == ("warning", code, line_of(AXPY_X))


@pytest.mark.parametrize(
    ("transposes", "for_a", "for_b"),
    [("NN", "mkn NT", "knm TN"), ("NT", "mkn NN", "nkm TN"), ("TN", "kmn NT", "knm NN"), ("TT", "kmn TT", "nkm TT")],
)
def test_backward_gemms(transposes, for_a, for_b):
    shape = Shape(2**32 - 1, 2**31, 7, 3)
    assert backward_gemms(planted("gemm"), shape, transposes) == [
        BackwardGemm(name, Shape(*(getattr(shape, size) for size in text[:3]), 3), text[4:])
        for name, text in (("A", for_a), ("B", for_b))
    ]


def test_backward_gemms_of_a_broken_rule_name_its_line():
    with pytest.raises(InputError, match=r"rule for C .* operand count") as caught:
        backward_gemms(planted("gemm", GEMM_C, f"{GEMM_C} $m,"), Shape(2, 3, 4), "NN")
    assert caught.value.line == line_of(GEMM_C)
    with pytest.raises(InputError, match="not of dot"):
        backward_gemms(planted("dot"), Shape(2, 3, 4), "NN")


@needs_shared
def test_the_corpus_rules():
    report = verify(list(load(CORPUS / "rules.td").sound.values()))
    expected = {
        (routine, mode, argument): outcome
        for routine, modes in json.loads((CORPUS / "rules.expected.json").read_text())["numeric"].items()
        for mode, arguments in modes.items()
        for argument, outcome in arguments.items()
    }
    assert report.outcomes == {
        key: "refused" if each == "refused" else "wrong in row-major" if "fails" in each.values() else "ok"
        for key, each in expected.items()
    }


@needs_shared
def test_the_planted_faults():
    for name, case in json.loads((CORPUS / "planted/expected.json").read_text()).items():
        wanted = {(f["routine"], f["mode"], f["argument"], f["storage"]) for f in case["numeric_failures"]}
        report = verify([load(CORPUS / "planted" / name).sound[name.partition("-")[0]]])
        assert {each for each in failing(report) if each[3] != "row_major"} == wanted
