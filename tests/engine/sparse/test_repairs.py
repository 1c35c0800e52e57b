import json

import pytest

from gemmscope.engine.readers import parse
from support import TREE_SAMPLE, run

PRUNED = """// Keep: block2_4\r
#W = #sparse_tensor.encoding<{\r
  map = (block2_4, c) -> (block2_4 : dense, c floordiv 4 : dense, c mod 4 : FORMAT), // was: block2_4\r
  crdWidth = 8\r
}>\r
"""
OLD, NEW = (PRUNED.replace("FORMAT", name).encode() for name in ("block2_4", "structured[2, 4]"))
BEYOND_REPAIR = b'#B = #sparse_tensor.encoding<{ lvlTypes = ["unknown"] }>\n'


@pytest.mark.parametrize("name", ["block2_4", "compressed24"])
def test_an_old_level_format_is_repaired_and_nothing_else_changes(name):
    document = parse(PRUNED.replace("FORMAT", name).encode())
    assert [(problem.code, problem.line) for problem in document.problems()] == [("old-syntax", 3)]
    assert document.repair_offer
    assert document.repaired().to_bytes() == NEW
    assert not document.repaired().problems()


def test_edit_applies_the_repair(capsys, tmp_path):
    (path := tmp_path / "old.mlir").write_bytes(OLD)
    status, out, _ = run(capsys, "edit", path, "--fix", "old-syntax")
    assert (status, path.read_bytes()) == (0, OLD)
    assert "structured[2, 4]" in out
    for _ in range(2):
        assert run(capsys, "edit", path, "--fix", "old-syntax", "-o", path)[0] == 0
        assert path.read_bytes() == NEW


def test_edit_says_what_it_could_not_repair(capsys, tmp_path):
    (path := tmp_path / "old.mlir").write_bytes(OLD + BEYOND_REPAIR)
    (step,) = json.loads(run(capsys, "edit", path, "--fix", "old-syntax", "-o", path, "--json")[1])["steps"]
    assert path.read_bytes() == NEW + BEYOND_REPAIR
    assert "line 6" in step["warnings"][0]
    for change, words in (
        (["--fix", "old-syntax"], "no safe fix"),
        (["--fix", "typo"], "no safe fix"),
        (["--remove", "1x1x1"], "not a logic file"),
    ):
        status, _, err = run(capsys, "edit", path, *change, "-o", tmp_path / "new.mlir")
        assert (status, words in err, (tmp_path / "new.mlir").exists()) == (2, True, False)


def test_edit_repairs_a_heuristic_file_only_as_far_as_asked(capsys, tmp_path):
    sound = TREE_SAMPLE.read_bytes()
    (path := tmp_path / "a.mlgo").write_bytes(b"# Mine\n" + sound)
    status, _, err = run(capsys, "edit", path, "--fix", "flag", "-o", path)
    assert (status, "comment" in err) == (2, True)
    assert run(capsys, "edit", path, "--fix", "comment", "-o", path)[0] == 0
    assert path.read_bytes() == sound
