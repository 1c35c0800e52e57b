import random

import pytest

from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.domain.acl_configs import reshaped_positions
from gemmscope.engine.readers import parse
from support import TREE_SAMPLE, mlgo, random_tree

NODES = ["b, 0, var, m, <=, num, 10.0, 1, 2", "l, 1, gemm-type, reshaped", "l, 2, gemm-type, reshaped-only-rhs"]
CLEAN = mlgo(NODES)


def answer(document, shape, kind="gemm-type"):
    pick = document.select(shape, ip="g77", data_type="f32", kind=kind)
    return pick and pick.value


@pytest.mark.parametrize(
    ("test", "shape", "holds"),
    [
        ("m, <=, num, 16777216.", Shape(16777217, 1, 1), True),
        ("m, ==, num, 16777217.0000000001", Shape(16777218, 1, 1), True),
        ("m, ==, num, 16777217.", Shape(16777216, 1, 1), True),
        ("R_MN, ==, num, .33337", Shape(1, 3, 1), True),
        ("r_mn, <, num, 0.1", Shape(1, 10, 1), False),
        ("r_mnk, >=, num, 8.", Shape(4, 3, 6), True),
        ("workload, >, num, 1.5", Shape(3, 5, 999, 2), False),
        (f"k, <, num, {'9' * 60}.", Shape(1, 1, 2**32 - 1), True),
    ],
)
def test_queries_round_as_float32(test, shape, holds):
    document = parse(CLEAN.replace(b"m, <=, num, 10.0", test.encode()))
    assert (answer(document, shape) == "reshaped") == holds


@pytest.mark.parametrize(
    ("source", "code"),
    [
        (b"\xef\xbb\xbf" + CLEAN, "byte-order-mark"),
        (CLEAN.replace(b"10.0", b"10"), "threshold"),
        (CLEAN.replace(b"10.0", b"1e1"), "threshold"),
        (CLEAN.replace(b"l, 1", b"# why\nl, 1").replace(b"1, 2\n", b"1, 2 // so, [x]\n"), "comment"),
        (CLEAN.replace(b"\n", b"\r"), "cr-line-ends"),
        (CLEAN.replace(b"l, 2", b"l, 7, gemm-type, native\nl, 2"), "stray-node"),
        (CLEAN.replace(b"<heuristic, 0>", b"<heuristic 0>"), "syntax"),
        (b"\xef\xbb\xbf# a\r" + CLEAN.replace(b"10.0", b"10").replace(b"\n", b"\r"), "byte-order-mark"),
    ],
)
def test_near_misses_open_with_an_error_and_repair(source, code):
    document = parse(source)
    assert (document.problems()[0].severity, document.problems()[0].code) == ("error", code)
    assert answer(document, Shape(1, 1, 1)) is None
    assert document.to_bytes() == source
    assert document.repaired().to_bytes() == CLEAN


def test_every_fault_is_reported_with_its_place():
    nodes = ["b, 0, var, q, <=, num, 1., 1, 2", "l, 1, gemm-type, fastest", "b, 2, var, m, <, num, -1., 3, 4"]
    assert [(each.line, each.column) for each in parse(mlgo(nodes)).problems()] == [(9, 12), (10, 18), (11, 23)]


def test_a_node_cut_off_by_a_wrong_link_is_not_offered_for_removal():
    document = parse(CLEAN.replace(b"1, 2\n", b"1, 3\n"))
    assert {each.code for each in document.problems()} == {"missing-child", "stray-node"}
    assert not document.repair_offer


def test_a_long_chain_loads_and_fails_only_past_1001_comparisons():
    document = parse(random_tree(random.Random(0), 1500, chain=True))
    kind = document.trees[0].key.kind
    assert answer(document, Shape(1001, 1, 1), kind)
    assert answer(document, Shape(1002, 1, 1), kind) is None
    assert "too-deep" in {each.code for each in document.problems()}


def test_damaged_files_give_a_document_or_an_input_error():
    draw, source, opened = random.Random(0), TREE_SAMPLE.read_bytes()[:1800] + b"\n</heuristic>", 0
    for _ in range(400):
        at, other = draw.randrange(len(source)), draw.randrange(len(source))
        try:
            document = parse(
                source[:at] + source[other : other + draw.choice([0, 1, 9])] + source[at + draw.choice([0, 1, 30]) :]
            )
        except InputError:
            continue
        opened += bool(document.problems())
        for tree in document.trees:
            document.selector(tree).explain(Shape(9, 9, 9))
    assert opened > 300


@pytest.mark.parametrize(
    ("nodes", "options", "code"),
    [
        (["l, 0, gemm-type, reshaped"], {"ip": "G77"}, "unknown-gpu"),
        (["l, 0, gemm-type, native"], {}, "unused-answer"),
        (["l, 0, gemm-type, reshaped"], {"data_type": "qasymm8"}, "unused-answer"),
        (["l, 0, K, [1,2,2]"], {"kind": "gemm-config-native"}, "unused-tree"),
        (["l, 0, K, [5,4,4,1,1,0,0,0,0]"], {"kind": "gemm-config-reshaped"}, "config-dropped"),
        (["l, 0, K, [4,1,4,1,1,0,0,1,0]"], {"kind": "gemm-config-reshaped"}, "config-crashes"),
        (["l, 0, K, [4,4,3,1,0,1,1]"], {"kind": "gemm-config-reshaped-only-rhs"}, "config-dropped"),
        (["l, 0, K, [0,4,4,1,0,1,0]"], {"kind": "gemm-config-reshaped-only-rhs"}, "config-crashes"),
        (
            ["l, 0, K, [4,4,4,1,0,0,0]"],
            {"kind": "gemm-config-reshaped-only-rhs", "data_type": "qasymm8"},
            "config-crashes",
        ),
        (
            ["b, 0, var, n, <, num, 32., 1, 2", "l, 1, K, [4,4,4,8,0,1,0]", "l, 2, K, [4,4,4,8,0,1,0]"],
            {"kind": "gemm-config-reshaped-only-rhs"},
            "config-clamped",
        ),
        (
            [NODES[0], "b, 1, var, r_mn, >, num, 11., 3, 4", *(f"l, {at}, gemm-type, reshaped" for at in (2, 3, 4))],
            {},
            "unreachable-leaf",
        ),
    ],
)
def test_checks(nodes, options, code):
    document = parse(mlgo([node.replace("K", options.get("kind", "")) for node in nodes], **options))
    assert [problem.code for problem in document.problems()] == [code]


def test_what_really_runs():
    document = load(TREE_SAMPLE)

    def runs(shape, data_type="f16", **options):
        outcome = document.selector(document.tree("g77", data_type, "gemm-type"), **options).outcome(shape)
        return outcome.family, outcome.config and tuple(outcome.config.values())

    assert runs(Shape(1, 6, 512)) == ("reshaped-only-rhs", (1, 2, 16, 3, 1, 1, 0))
    assert runs(Shape(1, 6, 512), constant_rhs=False) == ("native", (1, 2, 16))
    assert runs(Shape(1, 6, 512), "qasymm8") == ("native", (1, 2, 16))
    handed_back = parse(mlgo(["l, 0, gemm-type, native"]))
    outcome = handed_back.selector(handed_back.trees[0]).outcome(Shape(8, 8, 8))
    assert outcome.family is None
    assert "built-in" in outcome.steps[0]


@pytest.mark.parametrize(
    ("interleaved", "transposed", "memory"),
    [(False, False, "abefcdgh"), (True, False, "abcdefgh"), (False, True, "aebfcgdh"), (True, True, "aecgbfdh")],
)
def test_reshaped_layout(interleaved, transposed, memory):
    positions = reshaped_positions(2, 2, 2, interleaved=interleaved, k_contiguous=transposed)
    assert ["".join(memory[at] for at in row) for row in positions.T] == ["abcd", "efgh"]
