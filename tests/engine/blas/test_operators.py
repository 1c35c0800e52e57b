import random
import re
from contextlib import suppress

import pytest

from gemmscope.engine import InputError, Shape
from gemmscope.engine.blas.document import RuleFile
from gemmscope.engine.blas.numeric.verify import verify
from gemmscope.engine.blas.training import Training, kept_arrays
from gemmscope.resources import SAMPLES
from support import run

SAMPLE = (SAMPLES / "synthetic-rules.td").read_text()
DECLARATIONS = (
    SAMPLE[: SAMPLE.index("// The result is x . y")]
    + """
class For<string i, bit first> { string idx = i; bit offset = first; }
class FirstUse<string flag> { string var = flag; }
class Binop<string opcode> { string s = opcode; }
class BIntrinsic<string function> { string s = function; }
class IntMatchers<list<string> keys, list<string> values> { list<string> before = keys; list<string> after = values; }
class DiagUpdateSPMV<string note>; class CopyLowerToUpper<string note>; class MemcpyMatAdd<bit clears>;
def Add : Binop<"Add">; def Not : Binop<"Not">; def ISelect : Binop<"Select">; def BFDiv : Binop<"FDiv">;
def BSqrt : BIntrinsic<"sqrt">; def same : IntMatchers<["1"], ["1"]>;
def ShadowNoInc : MagicInst; def First : MagicInst; def Lookup : MagicInst; def LoadLookup : MagicInst;
def is_left : MagicInst; def is_lower : MagicInst; def is_nonunit : MagicInst; def is_zero : MagicInst;
"""
)
DOT = '(BlasCall<"dot"> $n, $x, (Shadow $x))'
OPERAND_COUNTS = {
    **dict.fromkeys(["Shadow", "ShadowNoInc", "First", "Not", "BSqrt", "same"], (1,)),
    **dict.fromkeys(["is_left", "is_lower", "is_nonunit", "is_zero"], (1,)),
    **dict.fromkeys(["Add", "BFDiv", 'FirstUse<"f">'], (2,)),
    **dict.fromkeys(["Lookup", "LoadLookup"], (3, 4)),
    "Rows": (1, 3),
    "ISelect": (3,),
    "ld": (5,),
    "Concat": range(8),
    'BlasCall<"dot">': range(1, 8),
    "AssertingInactiveArg": (0,),
}
BOTH = "reverse forward"
STATEMENTS = {
    'FrobInnerProd<"">': ((4,), "$x", BOTH),
    'CopyLowerToUpper<"">': ((4,), "$x", BOTH),
    'DiagUpdateSPMV<"">': ((6,), "$x", BOTH),
    "MemcpyMatAdd<1>": (range(1, 8), "$x", BOTH),
    'BlasCall<"dot">': (range(1, 8), "$x", BOTH),
    "AssertingInactiveArg": ((0,), "$x", BOTH),
    "Seq<>": (range(8), DOT, BOTH),
    'FirstUse<"f">': ((1,), DOT, BOTH),
    'For<"i", 0>': ((2,), DOT, "reverse"),
    "DiffeRet": ((0,), DOT, "reverse"),
    "FAdd<>": (range(8), DOT, "forward"),
    "BFDiv": ((2,), DOT, "forward"),
    "BSqrt": ((1,), DOT, "forward"),
}
OPERATORS = sorted({*OPERAND_COUNTS, *STATEMENTS})


def source(reverse=DOT, forward=DOT):
    signature = '(Op $n, $x, $incx), [], [len, vinc<["n"]>]'
    return f"{DECLARATIONS}def nrm2 : CallBlasPattern<{signature}, [{reverse}], {forward}>;"


def errors(**rules):
    return [each.message for each in RuleFile(source(**rules).encode()).problems() if each.severity == "error"]


def applied(operator, operands):
    return f"({operator} {', '.join(operands)})"


@pytest.mark.parametrize("operator", OPERATORS)
def test_the_counts_that_an_operator_takes_as_an_operand(operator):
    rules = [f'(BlasCall<"scal"> {applied(operator, ["$x"] * count)})' for count in range(8)]
    accepted = [count for count, rule in enumerate(rules) if not errors(reverse=rule)]
    assert accepted == list(OPERAND_COUNTS.get(operator, ()))


@pytest.mark.parametrize("mode", ["reverse", "forward"])
@pytest.mark.parametrize("operator", OPERATORS)
def test_the_counts_that_an_operator_takes_as_a_statement(operator, mode):
    counts, operand, modes = STATEMENTS.get(operator, ((), "$x", ""))
    for around in ("{}", "(Seq<> {})"):
        rules = [around.format(applied(operator, [operand] * count)) for count in range(8)]
        accepted = [count for count, rule in enumerate(rules) if not errors(**{mode: rule})]
        assert accepted == (list(counts) if mode in modes else [])


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ('(BlasCall<"scal"> (Shadow))', "Shadow takes 1 operand, not 0"),
        (f"(Concat {DOT})", "Concat is an operand, and a statement"),
        ("(Seq<> $x)", "$x is an operand, and a statement"),
        ('(For<"i", 0> $n, $x)', "$x is an operand, and a statement"),
        (f'(For<"i", 0> $i, {DOT})', "neither an argument nor a loop's counter"),
        (f'(For<"i", 0> $n, (For<"i", 0> $n, {DOT}))', "give it another name"),
        ('(BlasCall<"scal"> (BlasCall<"scal"> $n))', "returns no number"),
        ('(BlasCall<"scal"> (Shadow $n))', "$n has no shadow"),
        ('(BlasCall<"scal"> (same ConstantInt<1>))', "takes the $name of one argument"),
        ('(BlasCall<"scal"> input<"n">)', "an array or a real number"),
        ('(BlasCall<"scal"> Alloca<2>)', "must be Alloca<1>"),
        ('(Seq<["t", "cube", "n"]>)', "has no size"),
        ('(Seq<["t"]>)', "has no size"),
        ('(Seq<["t", "product", "n"]>)', "needs 2 argument names"),
    ],
)
def test_check_names_the_fault_and_its_line(rule, cause, capsys, tmp_path):
    (path := tmp_path / "rules.td").write_text(text := source(reverse=rule))
    status, out, _ = run(capsys, "check", path)
    assert status != 0
    assert cause in out
    assert f":{len(text.splitlines())}:" in out


def test_a_forward_rule_that_the_generator_skips_has_only_warnings():
    [problem] = RuleFile(source(reverse="(InactiveArg)", forward="(Shadow)").encode()).problems()
    assert problem.severity == "warning"


def test_a_rule_for_a_routine_without_active_arguments():
    text = f"{DECLARATIONS}def f : CallBlasPattern<(Op $n), [], [len], [(InactiveArg)], (InactiveArg)>;"
    assert "it has none" in RuleFile(text.encode()).problems()[0].message


def mutated(text, draw):
    """Most mutants are still TableGen, so that they reach the analysis and the evaluator."""
    start = text.index("def dot")
    leaves = re.findall(r'\$\w+|\w+<"\w*">(?=[,)])|ConstantInt<\d>', text[start:])
    made = applied(draw.choice(OPERATORS), draw.choices([*leaves, DOT], k=draw.randrange(6)))
    pattern, replacements = draw.choice(
        [
            (r"\$\w+", [*draw.sample(leaves, 2), made]),
            (r"(?<=\()\w+(<[^<>]*>)?(?= )", OPERATORS),
            (r"\([^()]*\)", [made]),
            (r"\([^()]*(\([^()]*\)[^()]*)+\)", [made]),
            (r", \$\w+|\$\w+(?=\))", [""]),
            (r'"\w*"', re.findall(r'"\w*"', text[start:])),
            (r"\[[^][]*\]", ["[]", '["x"]', "[len]"]),
            (r"\b\d+\b", ["0", "-1", "9223372036854775807"]),
        ]
    )
    found = draw.choice(list(re.compile(pattern).finditer(text, start)))
    return text[: found.start()] + draw.choice(replacements) + text[found.end() :]


def exercised(text, before):
    """Use the file in every way, and return how many changed routines could be verified."""
    document = RuleFile(text.encode())
    assert document.summary()["routine_count"] == len(document.routines)
    document.readable()
    for routine in document.routines.values():
        kept_arrays(routine, Shape(2, 3, 4), "TN", "f32")
    changed = [each for each in document.sound.values() if spelling(each) not in before]
    document.problems_with(verify(changed))
    Training(document, [Shape(2, 3, 4)], "TN").records()
    return len(changed)


def spelling(routine):
    return str((routine.summary(), *(str(rule.dag) for rule in routine.rules), str(routine.forward)))


def test_no_mutant_gives_a_traceback():
    text, draw, verified = DECLARATIONS + SAMPLE[SAMPLE.index("def dot") :], random.Random(3), 0
    before = set(map(spelling, RuleFile(text.encode()).routines.values()))
    for _ in range(120):
        with suppress(InputError):
            verified += exercised(mutated(text, draw), before)
    assert verified > 10
