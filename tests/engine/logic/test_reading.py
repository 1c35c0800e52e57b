import json
import random

import pytest
import yaml

from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.logic.document import LogicFile
from gemmscope.engine.logic.peek import read_header
from gemmscope.engine.logic.yaml import cuts as yaml_cuts
from gemmscope.engine.readers import parse
from support import GRID_SAMPLE, dumped, logic, logic_data, solution

SOLUTIONS = [
    solution(WorkGroup=[16, 4, 1], Nested={"A": 1, "B": [1, 2], "C": {"D": "x y"}}, Long=list(range(60))),
    solution(MacroTile0=128, WorkGroup=[16, 4, 1], Name="two words", Empty=""),
    solution(DepthU=64, Limits={0: 1}),
]
ROWS = [[[128, 64, 1, 32], [0, 1.5]], [[256, 64, 1, 32, 256, 256, 256, 32], [1, 0]], [[512, 8, 2, 64], [2, 7.0e-05]]]
LIST = logic_data(SOLUTIONS, ROWS)
MAPPING = {
    "MinimumRequiredVersion": "5.0.0",
    "ArchitectureName": "gfx942",
    "CUCount": 80,
    "ProblemType": LIST[4],
    "DefaultSolution": {"DepthU": 16, "GlobalSplitU": 1},
    "Solutions": SOLUTIONS,
    "ExactLogic": ROWS,
    "LibraryType": "GridBased",
}
LAYOUTS = {
    "flow leaves": dumped,
    "all block": lambda data: dumped(data, default_flow_style=False),
    "all flow": lambda data: dumped(data, default_flow_style=True),
    "wide indent": lambda data: dumped(data, indent=4),
    "markers": lambda data: b"# licence\n" + dumped(data, explicit_start=True, explicit_end=True),
    "crlf and bom": lambda data: b"\xef\xbb\xbf" + dumped(data).replace(b"\n", b"\r\n"),
    "cr": lambda data: dumped(data).replace(b"\n", b"\r"),
    "comments": lambda data: dumped(data).replace(b"]\n", b"] # 12, [3]\n\n# note: 4\n"),
    "no last line end": lambda data: dumped(data).rstrip(),
    "json": lambda data: json.dumps(data, indent=1).encode(),
}


@pytest.mark.parametrize("data", [LIST, MAPPING], ids=["list", "mapping"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_reads_alike(layout, data):
    source = LAYOUTS[layout](data)
    document = parse(source)
    assert document.to_data() == data
    assert document.to_bytes() == source
    assert document.select(Shape(200, 64, 32)).solution == 1


def outcome(source, read):
    try:
        document = LogicFile.read(source, None, read)
    except InputError as error:
        return error.message, error.line
    # Only PyYAML counts a stray CR or line separator as a line.
    lines = [] if b"\r" in source or not source.isascii() else [*document.solutions.lines, *document.rows.lines]
    return "accepted", repr(document.to_data()), lines


@pytest.mark.parametrize("seed", range(6))
def test_cutting_never_changes_the_result(seed, monkeypatch):
    monkeypatch.setattr(yaml_cuts, "_CHUNK_LINES", [16, 100, 10_000][seed % 3])
    draw = random.Random(seed)
    pieces = [
        *"\"'[]{}#:,-?|>\t\r\n 7.",
        "\n  ",
        "\n    ",
        "- ",
        ": ",
        "&a ",
        "*a",
        "\n...\n",
        "\n---\n",
        "\u2028",
        " #",
    ]
    accepted = 0
    for _ in range(500):
        source = LAYOUTS[draw.choice(["flow leaves", "all block", "comments", "markers"])](draw.choice([LIST, MAPPING]))
        for _ in range(draw.randint(1, 3)):
            at = draw.randrange(len(source))
            at = draw.choice([at, source.find(b"\n", at) + 1, source.find(b": ", at) + 2])
            source = source[:at] + draw.choice(pieces).encode() + source[at + draw.choice([0, 0, 1, 2]) :]
        whole = outcome(source, yaml_cuts.read_root_whole)
        assert outcome(source, yaml_cuts.read_root) == whole, source
        accepted += len(whole) == 3
    assert accepted > 25


@pytest.mark.parametrize("layout", ["flow leaves", "all block", "markers", "crlf and bom", "comments"])
@pytest.mark.parametrize("data", [LIST, MAPPING], ids=["list", "mapping"])
def test_usual_layouts_are_cut(layout, data, monkeypatch):
    monkeypatch.delattr(yaml_cuts, "read_root_whole")
    assert len(parse(LAYOUTS[layout](data)).rows) == 3


@pytest.mark.parametrize(
    ("text", "value"),
    [("TRUE", True), ("'true'", True), ("'4'", 4), ("''", ""), ("'null'", "null"), ("~", None), ("010", 10),
     ("0x1F", "0x1F"), ("1_000", 1000.0), ("7e-05", 7e-05), (".inf", ".inf"), ("4.33.0", "4.33.0"), ("--5", "--5")],
)  # fmt: skip
def test_scalars_are_typed_as_the_event_loader_types_them(text, value):
    found = parse(dumped(logic_data([solution(Probe="X")], [])).replace(b": X", b": " + text.encode())).to_data()
    assert repr(found[5][0]["Probe"]) == repr(value)


def test_defaults_fill_what_a_solution_omits():
    assert parse(dumped(MAPPING)).solutions.parameters(0).items() >= {"DepthU": 32, "GlobalSplitU": 1}.items()


@pytest.mark.parametrize(("dialect", "codes"), [("classic", []), ("lite", ["alias"])])
def test_aliases_resolve_and_are_an_error_only_for_lite(dialect, codes):
    shared = [16, 16, 1]
    document = logic([solution(WorkGroup=shared), solution(WorkGroup=shared)], [], dialect=dialect)
    assert b"*id001" in document.to_bytes()
    assert document.solutions.parameters(1)["WorkGroup"] == shared
    assert [problem.code for problem in document.problems() if problem.severity != "note"] == codes


def test_header_is_read_without_the_solutions(tmp_path):
    path = tmp_path / "broken.yaml"
    path.write_bytes(GRID_SAMPLE.read_bytes().replace(b"DepthU: 64", b"DepthU: [64"))
    assert read_header(path) == load(GRID_SAMPLE).header
    with pytest.raises(InputError, match="syntax"):
        load(path)


def test_rows_that_name_no_solution_are_flagged_and_never_picked():
    document = logic([solution()], [[[64, 64, 1, 64], [5, 0.0]], [[128, 64, 1, 64], [0, 0.0]]])
    (problem,) = document.problems()
    assert (problem.severity, problem.code) == ("error", "no-such-solution")
    assert "[64, 64, 1, 64]" in document.lines.text(problem.line - 1, 100)
    assert document.select(Shape(64, 64, 64)).row == 1


BOMB = "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("source", "cause", "line"),
    [
        (b"", "empty", 1),
        (b"ProblemType\n\0\1", "binary", 2),
        (b"name: x\n", "not a Tensile logic file", 1),
        ("ProblemType: 1".encode("utf-16"), "UTF-16", 1),
        (b"# ProblemType\n", "only comments", 1),
        (b"a: 1\nProblemType: \xff\n", "not UTF-8", 2),
        (b"GlobalParameters: {MinimumRequiredVersion: 4}\nBenchmarkProblems: []\n", "tuning config", 2),
        (b"ProblemType: " + b"[" * 100_000, "limit of 100", 1),
        (f"ProblemType: &a0 x\n{BOMB}".encode(), "aliases expand", 8),
        (b"ProblemType: &a [*a]", "no finished anchor", 1),
        (dumped(logic_data([1], [])), "must be a mapping", 6),
        (dumped(logic_data([], [[[1, 2], [0, 0]]])), "4 or 8 numbers", 8),
        (dumped(logic_data([], [[[1, 2, 3, 10**20], [0, 0]]])), "64 bits", 8),
        (dumped(LIST) + b"---\n- 1\n", "second YAML document", dumped(LIST).count(b"\n") + 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_file_line_and_cause(source, cause, line, tmp_path):
    (path := tmp_path / "bad").write_bytes(source)
    with pytest.raises(InputError, match=cause) as caught:
        load(path)
    assert (caught.value.path, caught.value.line) == (path, line)


def test_a_file_cut_short_anywhere_is_refused():
    source = dumped(logic_data(SOLUTIONS, ROWS, problem={"UseBias": 0}))
    for length in range(len(source) - 1):
        with pytest.raises(InputError):
            parse(source[:length])


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.yaml").open("wb") as file:
        file.truncate(10**9 + 1)
    with pytest.raises(InputError, match="limit of 1 GB"):
        load(path)


def test_sample_agrees_with_a_general_yaml_reader():
    assert load(GRID_SAMPLE).to_data() == yaml.load(GRID_SAMPLE.read_bytes(), yaml.CSafeLoader)
