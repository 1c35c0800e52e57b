"""Block-style files can be edited however the reader had to read them."""

import pytest

from gemmscope.engine import InputError, Shape
from gemmscope.engine.logic import edits
from gemmscope.engine.logic.edits import Solution
from gemmscope.engine.logic.patching.draft import Draft
from gemmscope.engine.readers import parse
from support import dumped, logic, logic_data, solution


def data():
    solutions = [solution(DepthU=depth, Note="NOTE", WorkGroup=[16, 4, 1]) for depth in (16, 32, 64)]
    return logic_data(solutions, [[[m, 64, 1, 64], [at, at + 0.5]] for at, m in enumerate([8, 16, 32])], "Equality")


def with_shared_rows():
    shared = data()
    shared[7][2][1] = shared[7][1][1]
    return dumped(shared)


def as_mapping():
    parts = data()
    head = {"ArchitectureName": "gfx942", "ProblemType": parts[4], "LibraryType": "Equality"}
    return head | {"Solutions": parts[5], "ExactLogic": parts[7]}


PLAIN = dumped(data())
SCORES = [
    b"0.00045871558189128754",
    b"1234567890123456789012",
    b"1234567890123456789012.5",
    b"1.00000000000000000001e-05",
]
LAYOUTS = {
    **{score.decode(): PLAIN.replace(b"2.5]", score + b"]") for score in SCORES},
    "a size of 19 digits": PLAIN.replace(b"[32, 64, 1, 64]", b"[32, 64, 1, 64, 1, 1, 1, 1000000000000000000]"),
    "digits in a comment": PLAIN.replace(b"2.5]", b"2.5] # 12345678901234567890"),
    "a directive": b"%YAML 1.1\n---\n" + PLAIN,
    "a block scalar": PLAIN.replace(b"NOTE", b"|\n      text"),
    "a quoted key": PLAIN.replace(b"DepthU", b"'DepthU'"),
    "an anchor given twice": PLAIN.replace(b"NOTE", b"&same x"),
    "a comment after the end": PLAIN + b"...\n# end\n",
    "an indented root": b"".join(b"  " + line for line in PLAIN.splitlines(keepends=True)),
    "an indented mapping": b"".join(b" " + line for line in dumped(as_mapping()).splitlines(keepends=True)),
    "a dash on its own line": PLAIN.replace(b"\n- - ", b"\n-\n  - "),
    "a version below its dash": b"-\n " + PLAIN[1:],
    "shared rows": with_shared_rows(),
    "indented by four": dumped(data(), indent=4),
    "indented by eight": dumped(data(), indent=8),
    "a mapping indented by four": dumped(as_mapping(), indent=4),
}


def parts(document):
    found, key = document.to_data(), document.fields.key
    return found[key("Solutions")], found[key("ExactLogic")]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_edit_works_in_any_block_style_layout(layout):
    document = parse(LAYOUTS[layout])
    solutions, rows = parts(document)
    after = edits.assigned(document, [Shape(16, 64, 64)], Solution(document, 0)).after
    assert parts(after) == (solutions, [rows[0], [rows[1][0], [0, 0.0]], rows[2]])
    after = edits.with_parameter(document, 1, "DepthU", "8").after
    assert parts(after) == ([solutions[0], solutions[1] | {"DepthU": 8}, solutions[2]], rows)
    after = edits.without_unused(edits.without_rows(document, [0]).after).after
    assert [parts(after)[0][at] for _, (at, _) in parts(after)[1]] == [solutions[at] for _, (at, _) in rows[1:]]
    donor = logic([solution(DepthU=128, WorkGroup=[8, 8, 1])], [])
    after = edits.assigned(document, [Shape(64, 64, 64)], Solution(donor, 0)).after
    assert (after.select(Shape(64, 64, 64)).parameters["DepthU"], parts(after)[1][:3]) == (128, rows)
    assert parts(edits.without_rows(document, range(3)).after) == (solutions, [])


def test_a_problem_type_indented_by_four_is_edited_in_place():
    draft = Draft(parse(dumped(data(), indent=4, default_flow_style=False)))
    draft.root_values["ProblemType"] = {"TransposeB": "true"}
    assert draft.done("Change").after.header.problem_type.transposes == "NT"


@pytest.mark.parametrize("score", SCORES)
def test_a_long_score_keeps_its_spelling_and_value(score):
    document = parse(LAYOUTS[score.decode()])
    assert document.table.scores[2] == float(score)
    assert score in edits.without_unused(edits.without_rows(document, [0]).after).after.to_bytes()


def test_a_size_beyond_64_bits_is_still_refused():
    with pytest.raises(InputError, match="64 bits"):
        parse(PLAIN.replace(b"[32, 64", b"[9223372036854775808, 64"))


def test_an_edit_that_would_reach_other_values_is_refused():
    source = PLAIN.replace(b"NOTE", b"&same a", 1).replace(b"NOTE", b"*same", 1).replace(b"NOTE", b"&same b")
    with pytest.raises(InputError, match="other values"):
        edits.with_parameter(parse(source), 0, "Note", "c")
