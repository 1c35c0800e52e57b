"""Damaged copies of our own samples: each gives a document that works, or an `InputError`."""

import io
import json
import random
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import msgpack
import numpy as np
import pytest
from libraries import classic_install, lite_install

from gemmscope import resources
from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.diff.document import compare
from gemmscope.engine.domain.shape import Sizes
from gemmscope.engine.library.document import Library
from gemmscope.engine.logic.document import LogicFile
from gemmscope.engine.mlgo.document import HeuristicFile
from gemmscope.engine.readers import parse
from gemmscope.engine.workload.document import model_workload

SAMPLES = Path(next(iter(resources.__path__))) / "samples"
SHAPES = Shape(256, 128, 512), Shape(1, 7, 100_000, 3)
NUMBERS = [*b"0 -1 1 2147483648 9223372036854775807 1e308 1e999 nan .nan .inf 0.5".split(), b"9" * 30, b"9" * 5000]
WORDS = [*b"null true [] {} [[1]] '' \" x *a [ ( < , : - \xff \xc2\xb2".split(), b"", b"[" * 2000, b"(" * 2000]
VALUES = [None, True, -1, 0, 2**31, 2**64 - 1, 0.5, 1e308, float("nan"), "", "x", b"x", [], {}, [[1]], [0], {"a": 1}]
BENCH = b"hipblaslt-bench --api_method c -m 64 -n 32 -k 16 --transA T --transB N --batch_count 2 --a_type f16_r\n"


def saved(save, *arrays, **named):
    save(file := io.BytesIO(), *arrays, **named)
    return file.getvalue()


SEEDS = {path.name: path.read_bytes() for path in sorted(SAMPLES.glob("*.*"))} | {
    "grid.yaml": next(SAMPLES.glob("*/gfx942_80cu/*/*.yaml")).read_bytes(),
    "equality.yaml": min(SAMPLES.glob("*/gfx942/Equality/*.yaml")).read_bytes(),
    "shapes.csv": b"M,N,K,batch,calls,us,a_type\n64,32,16,1,5,1.5,f16\n128,128,128,2,1,20,bf16\n",
    "tunable.csv": b"Validator,PT_VERSION,2.5.0\nGemmTunableOp_Half_TN,tn_64_32_16,Gemm_Hipblaslt_12,0.03\n",
    "bench.log": BENCH + b"rocblas-bench -f gemm -r f32_r --transposeA N -m 8 -n 8 -k 8 --solution_index 3\n",
    "sparse.mtx": b"%%MatrixMarket matrix coordinate real symmetric\n4 4 3\n1 1 1.5\n3 2 2\n4 4 -1\n",
    "dense.mtx": b"%%MatrixMarket matrix array integer general\n2 2\n1\n0\n3\n4\n",
    "plain.tns": b"1 1 1 1.5\n2 3 1 2\n4 4 2 -1\n",
    "extended.tns": b"# extended FROSTT format\n3 2\n4 4 2\n1 1 1 1.5\n2 3 1 2\n",
    "json.target": b'{"kind": "llvm", "mcpu": "cortex-a76", "mattr": ["+neon"], "num-cores": 4, "keys": ["cpu"]}',
    "array.npy": saved(np.save, np.eye(3)),
    "csr.npz": saved(np.savez_compressed, format="csr", shape=[2, 2], data=[1.0], indices=[1], indptr=[0, 1, 1]),
}
CONFIG = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4, "num_key_value_heads": 2}
CONFIG |= {"intermediate_size": 128, "vocab_size": 1000, "model_type": "llama", "torch_dtype": "bfloat16"}


def mutated(source, draw):
    for _ in range(draw.choice((1, 1, 2, 3))):
        how, at = draw.randrange(10), draw.randrange(len(source) + 1)
        if how < 7 and (found := list(re.finditer(rb"\b\d[\d.]*" if how < 4 else rb"\w+|\[[^][]*\]|\S", source))):
            start, end = draw.choice(found).span()
            new = draw.choice(NUMBERS if how < 3 else WORDS) if how < 6 else draw.choice(found)[0]
            source = source[:start] + new + source[end:]
        elif how == 7 and (lines := source.splitlines(keepends=True)):
            row = draw.randrange(len(lines))
            lines[row : row + draw.randrange(3)] = draw.choices(lines, k=draw.randrange(2))
            source = b"".join(lines)
        else:
            source = source[:at] + draw.randbytes(1) + source[at + 1 :] * (draw.random() < 0.8)
    return source


def mutated_value(root, draw):
    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
            yield value, key
            yield from places(value[key])

    owner, key = draw.choice(list(places(root)))
    if draw.random() < 0.15:
        del owner[key]
    else:
        owner[key] = draw.choice(VALUES)
    return root


def selectors(document):
    if isinstance(document, LogicFile):
        yield document.selector()
    elif isinstance(document, HeuristicFile):
        yield from map(document.selector, document.trees)
    elif isinstance(document, Library):
        yield from (document.selector(route.gpu, route.kind) for route in document.routes[:4])


def exercise(read, original=None):
    try:
        document = read()
    except InputError:
        return
    with suppress(InputError):
        json.dumps(document.summary(), allow_nan=False)
    with suppress(InputError):
        document.quick_problems()
        if document.kind in ("logic", "library", "mlgo", "sparse", "tensor"):  # The others' checks are slow.
            document.problems()
            document.workspace().repaired()
    with suppress(InputError):
        for selector in selectors(document):
            selector.kernels_for(Sizes.stack(SHAPES))
            for shape in (*SHAPES, selector.typical_shape()):
                selector.facts(kernel := selector.explain(shape).kernel, shape)
                if kernel is not None:
                    with suppress(InputError):
                        selector.choice(kernel, shape).record()
                        selector.choice(kernel, shape).recipe()
            for colouring in selector.colourings():
                selector.paint(Sizes.stack(SHAPES), colouring)
    if original:
        with suppress(InputError):
            compare(original, document).summary()


def file_cases(name, folder):
    original = parse(SEEDS[name])
    return lambda draw: exercise(lambda: parse(mutated(SEEDS[name], draw)), original)


def folder_cases(name, folder):
    makers = {"lite": lite_install, "classic": classic_install}
    makers["logic"] = lambda folder: shutil.copytree(SAMPLES / "synthetic-library", folder)
    makers[name](folder := folder / "bibliothèque 库")
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    original = load(SAMPLES / "synthetic-library")

    def case(draw):
        source = (path := draw.choice(files)).read_bytes()
        by_value = name != "logic" and draw.random() < 0.9
        root = by_value and mutated_value(msgpack.unpackb(source, strict_map_key=False), draw)
        path.write_bytes(msgpack.packb(root) if by_value else mutated(source, draw))
        try:
            exercise(lambda: load(folder), original)
            exercise(lambda: load(path))
        finally:
            path.write_bytes(source)

    return case


def config_cases(name, folder):
    def case(draw):
        (path := folder / name).write_bytes(mutated(json.dumps(CONFIG).encode(), draw))
        exercise(lambda: model_workload(path, [1, 64]))

    return case


CASES = dict.fromkeys(SEEDS, file_cases) | dict.fromkeys(("lite", "classic", "logic"), folder_cases)
CASES["config.json"] = config_cases


@pytest.mark.parametrize("name", CASES)
def test_damage_gives_a_document_or_an_input_error(name, tmp_path):
    case = CASES[name](name, tmp_path)
    for seed in range(8):
        case(random.Random(seed))


MENTIONS = b"llvm -mcpu=x|class X;|ProblemType|tensor<4xf32>|<header>|hipblaslt-bench -m 1|%%MatrixMarket".split(b"|")


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("equality.yaml", b"# "),
        ("synthetic-rules.td", b"// "),
        ("synthetic-encodings.mlir", b"// "),
        ("shapes.csv", b"# "),
        ("plain.tns", b"# "),
        ("bench.log", b""),
        ("bench.log", b"Traceback (most recent call last):\n  "),
        ("bench.log", b"1 2 ranks\n"),
    ],
)
def test_a_mention_of_another_kind_does_not_steal_a_file(name, start):
    for mention in MENTIONS:
        assert parse(start + mention + b"\n" + SEEDS[name]).kind == parse(SEEDS[name]).kind


def test_a_column_may_have_the_name_of_a_logic_key():
    assert parse(b"ProblemType,M,N,K\ntensor<f16>,8,8,8\n").kind == "workload"


@pytest.mark.parametrize("number", [b"1e308", b"9" * 400])
@pytest.mark.parametrize("key", [b"GlobalSplitU", b"MacroTile0", b"DepthU"])
def test_huge_parameters_do_not_overflow(key, number):
    source, count = re.subn(key + rb": \d+", key + b": " + number, SEEDS["equality.yaml"])
    assert count
    exercise(lambda: parse(source))


def test_huge_sizes_do_not_overflow():
    source, count = re.subn(rb"(- - \[)\d+", rb"\g<1>9223372036854775807", SEEDS["equality.yaml"])
    assert count
    exercise(lambda: parse(source), parse(SEEDS["equality.yaml"]))
    with pytest.raises(InputError):
        parse(SEEDS["array.npy"].replace(b"(3, 3), }" + b" " * 29, b"(3, " + b"9" * 30 + b"), }"))


@pytest.mark.parametrize("command", ["info {0}", "info {0} --json", "edit {0} --assign 64x64x64 0 -o {0}"])
def test_a_full_disk_is_reported_and_loses_nothing(command, tmp_path):
    pytest.importorskip("resource")
    (path := tmp_path / "mon fichier é.yaml").write_bytes(SEEDS["equality.yaml"])
    program = (
        "import resource, sys; from gemmscope.app.cli import main; "
        "resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)); sys.exit(main())"
    )
    arguments = [sys.executable, "-BPc", program, *(word.format(path) for word in command.split())]
    with (tmp_path / "output").open("wb") as output:
        done = subprocess.run(arguments, stdout=output, stderr=subprocess.PIPE, text=True, timeout=30)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "File too large" in done.stderr
    assert path.read_bytes() == SEEDS["equality.yaml"]
    assert not list(tmp_path.glob("*.tmp"))
