import json
import random

import pytest

from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.blas.document import RuleFile
from gemmscope.engine.blas.readable import routine_text, statements
from gemmscope.engine.blas.training import Training, kept_arrays
from gemmscope.engine.readers import parse
from gemmscope.resources import SAMPLES
from support import SHARED, needs_shared, run

SAMPLE = SAMPLES / "synthetic-rules.td"
TEXT = SAMPLE.read_text()
CORPUS = SHARED / "corpus" / "blas"
DOT_X, OLD_Y = "DiffeRet, $y, (Shadow $x)", 'input<"y">'


def errors_of(text):
    try:
        problems = RuleFile(text.encode()).quick_problems()
    except InputError as error:
        return [(error.line, error.message)]
    return [(each.line, each.message) for each in problems if each.severity == "error"]


def test_the_analysis_of_gemv():
    facts = load(SAMPLE).summary()["routines"]["gemv"]
    assert (facts["active"], facts["mutable"]) == (["alpha", "A", "x", "beta", "y"], ["y"])
    assert facts["related_lengths"]["x"] == ["transa", "n", "m"]
    assert facts["rules"][3]["uses"] == ["transa", "m", "n", "incy"]
    assert (facts["arg_users"]["x"], facts["arg_users"]["y"]) == (["alpha", "A"], [])


@needs_shared
@pytest.mark.parametrize("name", ["rules", "quirks"])
def test_the_analysis_equals_upstreams(name):
    expected = json.loads((CORPUS / f"{name}.expected.json").read_text())["routines"]
    assert load(CORPUS / f"{name}.td").summary()["routines"] == expected


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (DOT_X, "DiffeRet, $y, (Shadow $w)", "one argument, not $w"),
        (DOT_X, "DiffeRet, $w, (Shadow $x)", "neither an argument"),
        (DOT_X, "DiffeRet, $y, 1", "ConstantInt<1>"),
        (DOT_X, "DiffeRet, $y, (Adjoint $x)", "'Adjoint' is not declared"),
        (DOT_X, "DiffeRet, $y, (fp $x)", "not an operator"),
        (DOT_X, "DiffeRet, $y, (Shadow $x),", "expected a value"),
        (OLD_Y, 'input<"w">', "names no argument"),
        (OLD_Y, "input<3>", "is of type string, and is given the number 3"),
        (OLD_Y, 'input<!strconcat("y", "")>', "'!strconcat' is outside"),
        (OLD_Y, 'input<"y" # "">', "'#' is outside"),
        (OLD_Y, 'input<"y>', "not closed"),
        (OLD_Y, "(ld $A, $lda)", "takes 5 operands"),
        (OLD_Y, 'Char<"Q">', "is not one of"),
        ('mld<["m", "n"]>, vinc', 'mld<["m", "alpha"]>, vinc', "not [len, fp]"),
        ("(Op $n, $x, $incx, $y, $incy)", "(Op $n, $x, $incx, $x, $incy)", "$name of its own"),
        ("(Op $n, $x, $incx, $y, $incy)", "(Op $n, $x, $incx, $y)", "names 4 arguments"),
        ("def ld : MagicInst;", "let x = 1 in def ld : MagicInst;", "'let' is outside"),
        ("def ld : MagicInst;", "def Rows;", "already defined"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, cause):
    ((line, message),) = errors_of(TEXT.replace(old, new, 1))
    assert cause in message
    assert line == TEXT[: TEXT.index(old)].count("\n") + 1


def test_includes_are_read_in_place_and_their_faults_name_their_file(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "rules.td").write_text(TEXT.replace(OLD_Y, 'input<"w">'))
    (host := tmp_path / "host.td").write_text('def Op;\ninclude "inner/rules.td"\n')
    assert [each.path.name for each in load(host).quick_problems()] == ["rules.td"]
    (tmp_path / "inner" / "rules.td").write_text('include "../host.td"')
    with pytest.raises(InputError, match=r"rules\.td:1:9: .* form a loop"):
        load(host)
    (tmp_path / "inner" / "rules.td").unlink()
    with pytest.raises(InputError, match=r"host\.td:2:9: cannot include"):
        load(host)


def doubling(count, body):
    return "class C0<dag d> { dag x = d; }\n" + "".join(body.format(at + 1, at) for at in range(count))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("def a { dag d = " + "(Op " * 5000, "nest more than"),
        ("def a { " + "list<" * 5000, "nest more than"),
        (doubling(500, "class C{}<dag d> : C{}<d>;"), "nest more than"),
        (doubling(20, "class C{}<dag d> : C{}<(Op d, d)>;") + "def a : C20<(Op)>;", "20,000 nodes"),
        (doubling(40, "class C{0}<dag d> : C{1}<d>, C{1}<d>;") + "def a : C40<(Op)>;", "expand to over"),
        ("def a { dag d = (Op); } def Op;", "used before it is declared"),
    ],
    ids=range(6),
)
def test_runaway_files_are_refused(text, cause):
    assert cause in errors_of(text)[0][1]


@pytest.mark.parametrize("saved", [lambda text: "\ufeff" + text, lambda text: text.replace("\n", "\r\n")])
def test_other_editors_files_read_the_same(saved, tmp_path):
    (path := tmp_path / "règles.td").write_bytes(saved(TEXT).encode())
    assert load(path).summary() == load(SAMPLE).summary()


def test_damaged_files_give_a_document_or_an_input_error():
    draw, words, opened = random.Random(7), TEXT.split(" "), 0
    for _ in range(150):
        damaged, at = list(words), draw.randrange(len(words))
        damaged[at] = draw.choice(["", *draw.sample(words, 3)])
        try:
            document = RuleFile(" ".join(damaged).encode())
        except InputError:
            continue
        opened += bool(document.summary()) + len(document.quick_problems()) >= 1
        for routine in document.routines.values():
            assert routine_text(routine).startswith(routine.name)
            kept_arrays(routine, Shape(2, 3, 4), "TN", "f32")
    assert opened > 10


def test_rules_read_as_calls():
    gemv = load(SAMPLE).routines["gemv"]
    assert statements(gemv.rules[3].dag) == ["dot((transa is N ? m : n), old y, dy)"]


def test_the_arrays_that_gemm_keeps():
    kept = kept_arrays(load(SAMPLE).routines["gemm"], Shape(2, 3, 5, 7), "TN", "f64")
    assert [(each.name, each.sides, each.size, each.needed_by, each.is_always_copied) for each in kept] == [
        ("A", (5, 2), 560, ["alpha", "B"], False),
        ("B", (5, 3), 840, ["alpha", "A"], False),
        ("C", (2, 3), 336, ["beta"], True),
    ]


def test_backward_gemms_join_a_log_with_their_forward_calls_and_types():
    log = load(SAMPLES / "synthetic-llama.log")
    grown = Training(load(SAMPLE), [Shape(28672, 64, 4096)], "TN").added_to(log)
    added = [(str(each.shape), str(each.kind), each.calls) for each in grown.entries[len(log.entries) :]]
    assert added == [("4096x28672x64", "bf16 NT", 19200), ("4096x64x28672", "bf16 NN", 19200)]


def test_a_backward_gemm_is_not_taken_for_a_later_shapes_forward_one():
    rules, shapes = load(SAMPLE), [Shape(2, 3, 4), Shape(4, 2, 3)]
    together = Training(rules, shapes, "TT").added_to(None)
    assert sum(each.calls for each in together.entries) == 6


def test_a_log_keeps_its_problems_when_backward_gemms_join_it():
    source = (SAMPLES / "synthetic-llama.log").read_bytes()
    log = parse(source + b"hipblaslt-bench -m 0 -n 1 -k 1\n")
    assert log.problems()
    assert Training(load(SAMPLE), [Shape(2, 3, 4)], "TN").added_to(log).problems() == log.problems()


def test_check_verifies(capsys, tmp_path):
    (path := tmp_path / "wrong.td").write_text(TEXT.replace(DOT_X, "DiffeRet, $x, (Shadow $x)"))
    status, out, _ = run(capsys, "check", path)
    assert status == 1
    assert "dot, reverse rule for x" in out
