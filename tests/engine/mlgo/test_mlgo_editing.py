import difflib
import json
import random
import shutil
import subprocess

import numpy as np
import pytest

from gemmscope.app.documents.history import History
from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.domain.acl_configs import DATA_TYPES, FIELDS, GPUS, KINDS
from gemmscope.engine.domain.shape import Sizes
from gemmscope.engine.exports import EXPORT_FORMATS, SUBJECT_FORMATS
from gemmscope.engine.mlgo import edits
from gemmscope.engine.mlgo.conditions import FEATURES, OPERATORS, Condition
from gemmscope.engine.mlgo.drops import Config, Drop, NewBranch, Taken
from gemmscope.engine.mlgo.regions import regions
from gemmscope.engine.mlgo.simplify import simplified
from gemmscope.engine.mlgo.tree import Branch, Key
from gemmscope.engine.readers import parse
from support import TREE_SAMPLE, mlgo, random_tree

SPELLINGS = {
    "usual": lambda text: text,
    "crlf, indented": lambda text: text.replace(b"\n", b"\r\n  "),
    "one line": lambda text: text.replace(b"\n", b",").rstrip(b","),
    "token on each line": lambda text: text.replace(b", ", b"\n"),
    "no separators": lambda text: text.replace(b"]\n", b"]").replace(b"2\n", b"2 "),
}


def random_edit(draw, document):
    if not document.trees or draw.random() < 0.1:
        source = draw.choice([None, *document.trees])
        key = Key(draw.choice(GPUS), draw.choice(DATA_TYPES), source.key.kind if source else draw.choice(KINDS))
        return document.with_new_tree(key, source)
    tree = draw.choice(document.trees)
    other = draw.choice([tree, draw.choice(document.trees)])
    at, kind = draw.choice(list(tree.nodes)), tree.key.kind
    condition = Condition.of(draw.choice(list(FEATURES)), draw.choice(list(OPERATORS)), 10 ** draw.uniform(-9, 12))
    value = tuple(draw.choice([2, 3, 4, 4, 5, 8] if at < 3 else [0, 1, 1]) for at in range(len(FIELDS.get(kind, ()))))
    taken = Taken(document, edits.Subtree(other, draw.choice(list(other.nodes))))
    payload = draw.choice([NewBranch(condition.feature), Config(kind, value or "reshaped"), taken, taken, taken])
    if draw.random() < 0.7:
        return Drop(document, tree, payload, draw.choice(["swap", "move", "copy"])).apply(at, Shape(64, 64, 64))
    return draw.choice(
        [
            lambda: document.with_trees(edits.with_condition(tree, at, condition)),
            lambda: document.with_trees(edits.split(tree, at, condition)),
            lambda: document.with_trees(edits.collapsed(tree, at, keep_true=draw.random() < 0.5)),
            lambda: document.with_trees(simplified(tree)),
            lambda: document.without_tree(tree),
        ]
    )()


def contents(document):
    return {tree.id: (tree.key, dict(tree.nodes)) for tree in document.trees}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_any_edits_save_to_a_valid_file_and_undo_to_the_original(spelling, seed):
    draw, source = random.Random(seed), SPELLINGS[spelling](TREE_SAMPLE.read_bytes())
    history, applied = History(parse(source)), 0
    for _ in range(80):
        try:
            history.push(random_edit(draw, history.document), "edit")
        except InputError:
            continue
        applied += 1
        again = parse(history.document.to_bytes())
        assert again.is_sound, again.problems()[0]
        assert contents(again) == contents(history.document)
        assert not {"config-dropped", "config-crashes"} & {problem.code for problem in again.problems()}
    assert applied > 20
    history.step(-applied)
    assert history.document.to_bytes() == source


def test_an_edit_changes_only_its_own_lines():
    document = parse(TREE_SAMPLE.read_bytes().replace(b"4.5", b"04.50").replace(b"\n", b" \r\n"))
    tree = document.trees[0]

    def changes(edited):
        before, after = (each.to_bytes().decode().split("\n") for each in (document, document.with_trees(edited)))
        return [line for line in difflib.ndiff(before, after) if line[0] in "+-"]

    assert changes(edits.with_value(tree, 3, (2, 2, 2, 1, 0, 1, 0)))[1:] == [
        f"+ l, 3, {tree.key.kind}, [2,2,2,1,0,1,0] \r"
    ]
    assert len(changes(edits.swapped(tree, 2, 7))) == 4
    assert len(changes(edits.split(tree, 3, Condition.of("n", "<", 7)))) == 4


def test_moving_closes_the_gap_and_keeps_the_subtree():
    draw = random.Random(0)
    tree = parse(random_tree(draw, 15)).trees[0]
    for source in list(tree.nodes)[1:]:
        under = [at for at, _ in tree.walk(source)]
        for target in tree.nodes.keys() - under:
            result = edits.moved(tree, source, target)
            assert all(result.nodes[at] == tree.nodes[at] for at in under[1:])
            lost = len(list(tree.walk(target))) + (-len(under) if target in tree.path_to(source) else 1)
            assert len(result.nodes) == len(tree.nodes) - lost


def probes(draw, tree):
    """Random shapes, and shapes on and beside every threshold."""
    shapes = [[int(2 ** draw.uniform(0, 13)) for _ in range(3)] + [draw.choice([1, 2, 9])] for _ in range(600)]
    for node in tree.nodes.values():
        for _ in range(12 * isinstance(node, Branch)):
            feature, _, at = node.condition
            m, n, k, b = draw.choice(shapes)
            n, k = draw.choice([(n, k), (1000, 1000)])
            axis, size = {
                "m": (0, at), "n": (1, at), "k": (2, at), "b": (3, at), "r_mn": (0, at * n), "r_mk": (0, at * k),
                "r_nk": (1, at * k), "r_mnk": (0, at * n / k), "workload": (0, at * 20 / n / b),
            }[feature]  # fmt: skip
            for step in (-1, 0, 1):
                shapes.append([m, n, k, b])
                shapes[-1][axis] = max(1, round(size) + step)
    return np.array(shapes)


def answers(tree, shapes):
    return [None if leaf < 0 else tree.value(leaf) for leaf in tree.leaves_for(Sizes(*shapes.T.astype(float))).tolist()]


@pytest.mark.parametrize("seed", range(12))
def test_simplify_shrinks_and_never_changes_an_answer(seed):
    draw = random.Random(seed)
    tree = parse(random_tree(draw, 127)).trees[0]
    shapes, smaller = probes(draw, tree), simplified(tree)
    assert answers(smaller, shapes) == answers(tree, shapes)
    assert len(smaller.nodes) < len(tree.nodes)
    assert all(region for _, _, region in regions(smaller))


def test_simplify_merges_equal_leaves_across_two_tests():
    nodes = ["b, 0, var, m, <, num, 10., 1, 2", "b, 2, var, m, <, num, 20., 3, 4", "l, 4, gemm-type, native"]
    tree = simplified(parse(mlgo(nodes + [f"l, {at}, gemm-type, reshaped" for at in (1, 3)])).trees[0])
    assert (len(tree.nodes), str(tree.nodes[0].condition)) == (3, "m < 20")


def test_edits_stop_at_acls_limits():
    chain = parse(random_tree(random.Random(0), 1001, chain=True)).trees[0]
    with pytest.raises(InputError, match="1001 comparisons"):
        edits.split(chain, 0, Condition.of("n", "<", 2))
    for threshold in ("-1", "nan", "1,5", ""):
        with pytest.raises(InputError, match="threshold"):
            Condition.of("m", "<", threshold)


@pytest.mark.skipif(not shutil.which("g++"), reason="g++ is not installed")
@pytest.mark.parametrize("case", ["balanced", "too deep", "families"])
def test_exported_cpp_agrees_with_select(case, tmp_path):
    draw = random.Random(1)
    document = (
        load(TREE_SAMPLE)
        if case == "families"
        else parse(random_tree(draw, 1003 if case == "too deep" else 63, chain=case == "too deep"))
    )
    tree = document.trees[case == "families"]
    (tmp_path / "tree.h").write_bytes(SUBJECT_FORMATS["cpp"].content(document.selector(tree)))
    function = "mlgo_" + "_".join(tree.key).replace("-", "_")
    printed = "*leaf" if case == "families" else "leaf->m0 << leaf->n0"
    (tmp_path / "main.cpp").write_text(f"""
        #include <iostream>
        #include "tree.h"
        int main() {{
            for (unsigned m, n, k, b; std::cin >> m >> n >> k >> b;)
                if (auto leaf = {function}(m, n, k, b)) std::cout << {printed} << "\\n"; else std::cout << "None\\n";
        }}""")
    subprocess.run(["g++", "-std=c++17", "-O1", "-Wall", "-Werror", "main.cpp"], cwd=tmp_path, check=True)
    shapes = probes(draw, tree)
    output = subprocess.check_output(tmp_path / "a.out", input=" ".join(map(str, shapes.flat)), text=True).split()
    assert output == [
        f"{value[0]}{value[1]}" if isinstance(value, tuple) else str(value) for value in answers(tree, shapes)
    ]
    pick = document.select(Shape(*shapes[-1]), **tree.key._asdict())
    assert (pick and pick.value) == answers(tree, shapes[-1:])[0]


def test_json_and_tuner_exports():
    document = load(TREE_SAMPLE)
    selector, shape = document.selector(document.trees[0]), Shape(2, 64, 32, 3)
    nodes = json.loads(SUBJECT_FORMATS["tree-json"].content(selector))["nodes"]
    assert nodes[0] == {"id": 0, "feature": "m", "operator": "<=", "threshold": 4.5, "if_true": 1, "if_false": 6}
    choices = [selector.choice(leaf, shape) for leaf in (3, 4)]
    assert EXPORT_FORMATS["tuner-shapes"].text(choices) == "2,64,32,3\n"
    assert EXPORT_FORMATS["tuner-reshaped-only-rhs"].text(choices) == "1,2,8,4,1,1,0\n1,2,16,8,1,1,0\n"
    with pytest.raises(InputError, match="cannot hold"):
        EXPORT_FORMATS["tuner-native"].text(choices)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_naming_the_gpu_changes_only_its_name(spelling):
    source = SPELLINGS[spelling](TREE_SAMPLE.read_bytes())
    misnamed = parse(source.replace(b"g77", b"Mali-G77"))
    assert misnamed.with_gpu_renamed("Mali-G77", "g77").to_bytes() == source
    with pytest.raises(InputError, match="already has a tree"):
        misnamed.with_new_tree(Key("g77", "f16", "gemm-type")).with_gpu_renamed("Mali-G77", "g77")
