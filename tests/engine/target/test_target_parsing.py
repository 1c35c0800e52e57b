import json
import random
import subprocess
import sys

import pytest

from gemmscope.engine import InputError, load
from gemmscope.engine.readers import parse
from gemmscope.engine.target import parse_target
from gemmscope.engine.target.parser import json_text, option_string
from support import SHARED, needs_shared, run


@needs_shared
def test_answers_agree_with_upstream():
    result = subprocess.run([sys.executable, SHARED / "conformance.py", "targets"], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@needs_shared
def test_conversions_agree_with_upstream():
    for case in map(json.loads, (SHARED / "corpus/targets/expected.jsonl").read_text().splitlines()):
        if "config" in case:
            assert parse_target(case["target"]).to_data() == case["config"]
            assert parse_target(option_string(parse_target(json.dumps(case["config"])))).to_data() == case["config"]


def test_each_fact_names_its_rule():
    target = parse_target("llvm -keys=k -device=d -mcpu cortex-m55 -mattr='+fp64',+nomve")
    assert (target.keys, target.features) == (("k", "arm_cpu", "cpu", "d"), {"has_dsp": True, "has_mve": False})
    assert ("has_mve", "false", "+nomve appears in mattr") in target.facts()
    assert parse_target("raspberry-pi/4b-aarch64").features == {}


def test_awkward_values_survive_both_forms():
    draw = random.Random(0)

    def word():
        return "".join(draw.choices("a-=,'\\\" ", k=draw.randrange(6))).strip()

    for _ in range(300):
        data = {"kind": "llvm", "model": word(), "libs": [word() for _ in range(draw.randrange(3))], "fast-math": True}
        target = parse_target(json.dumps(data | {"host": data}))
        assert parse_target(option_string(target)) == target == parse_target(json_text(target))
    with pytest.raises(InputError, match="only JSON"):
        option_string(parse_target('{"kind": "llvm", "mcpu": " padded "}'))


def test_options_of_newer_releases_are_read_in_both_forms():
    target = parse_target("llvm -mcpu=znver3 -jit=orcjit -vector-width=256")
    assert target.to_data() == {"kind": "llvm", "mcpu": "znver3", "jit": "orcjit", "vector-width": 256}
    assert parse_target(option_string(parse_target(json_text(target)))) == target
    with pytest.raises(InputError, match="belongs to kind llvm"):
        parse_target("c -jit=orcjit")


@pytest.mark.parametrize(
    ("source", "place", "cause"),
    [
        (b"\n  llvm -mcup=x", (2, 8), "did you mean mcpu"),
        (b"llvn -mcpu=x", (1, 1), "not a kind"),
        (b"llvm -mcpu='x", (1, 12), "never closed"),
        (b"c -mcpu=x -mattr=+y", (1, 11), "belongs to kind llvm"),
        (b"llvm -num-cores=" + b"9" * 5000, (1, 6), "32-bit"),
        (b'{"kind": "llvm",\n "mattr": "+x"}', (2, 2), "array"),
        (b'{"kind": "llvm",\n}', (2, 1), "JSON syntax"),
        (b'{"kind": "c", "host": ' * 40 + b'"c"' + b"}" * 40, (1, 15), "nested"),
        (b"llvm -model=\xff", (1, None), "UTF-8"),
    ],
    ids=range(9),
)
def test_errors_name_place_and_cause(source, place, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse(source)
    if cause != "JSON syntax":  # Python releases point at different ends of a trailing comma.
        assert (caught.value.line, caught.value.column) == place


@pytest.mark.parametrize(
    ("options", "codes"),
    [
        ("-mcpu=cortex-m55", []),
        ("-mcpu=cortex-m55 -mattr=+nomve", ["ignored-by-llvm"]),
        ("-mcpu=cortex-m55 -mattr=+nomve,-mve", []),
        ("-mcpu=cortex-m55 -mattr=-dsp", ["features-differ"]),
        ("-mcpu=cortex-m55+nomve.fp", ["cpu-suffix", "features-differ"]),
        ("-mcpu=cortex-m52", ["unknown-to-tvm"]),
        ("-host='llvm -mcpu=cortex-m40'", ["unknown-cpu"]),
        ("-mcpu=cortex-m4 -mtriple=aarch64-linux-gnu", ["wrong-triple"]),
    ],
)
def test_warns_where_tvm_and_llvm_disagree(options, codes):
    assert [problem.code for problem in parse(f"llvm {options}".encode()).quick_problems()] == codes


def test_commands_take_a_typed_target_or_a_file(capsys, tmp_path):
    path = tmp_path / "board.json"
    assert run(capsys, "export", "llvm -mcpu=cortex-m4", "-f", "target-json", "-o", path)[0] == 0
    assert json.loads(run(capsys, "info", "--json", path)[1]) == load(path).summary()
    assert run(capsys, "export", path, "-f", "target-string")[1] == "llvm -mcpu=cortex-m4\n"
    assert "star-mc1" in run(capsys, "info", path, "--cores")[1]
    status, out, _ = run(capsys, "check", "llvm -mcpu=cortex-m4 -mattr=+wings")
    assert (status, "no feature +wings" in out) == (1, True)
    assert run(capsys, "info", "llvm -mcpu=")[0] == run(capsys, "export", path, "-f", "object")[0] == 2


def test_info_loads_neither_llvm_nor_qt():
    code = "import sys; from gemmscope.app.cli import main; main(['info', 'llvm']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-P", "-c", code], text=True).split()
    assert not {"llvmlite", "PySide6"} & {*modules}


def test_an_edit_keeps_the_byte_order_mark_and_the_line_end():
    edited = parse(b"\xef\xbb\xbfllvm -mcpu=cortex-m4\r\n").with_text("llvm -mcpu=cortex-m7")
    assert edited.to_bytes() == b"\xef\xbb\xbfllvm -mcpu=cortex-m7\r\n"
