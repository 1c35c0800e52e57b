import copy
import itertools
import json
import random
import re

import numpy as np
import pytest
import yaml

from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.logic import edits
from gemmscope.engine.logic.edits import Solution, TakenRows
from gemmscope.engine.logic.merge import Merge
from gemmscope.engine.readers import parse
from support import dumped, logic, logic_data, run, solution


def kernel(depth=32, **parameters):
    """The list keeps the solution in block style."""
    return solution(DepthU=depth, WorkGroup=[16, 4, 1]) | parameters


def row(m, position, score=1.5, n=64, k=64):
    return [[m, n, 1, k], [position, score]]


def as_the_build_reads(source):
    """The event loader's rules, written apart from the engine's."""

    def value(node):
        if isinstance(node, yaml.SequenceNode):
            return list(map(value, node.value))
        if isinstance(node, yaml.MappingNode):
            return {value(key): value(item) for key, item in node.value}
        if (word := node.value.lower()) in ("true", "false"):
            return word == "true"
        if word in ("null", "~", "") and not node.style:
            return None
        try:
            return int(word) if word.lstrip("+-").isdigit() else float(word)
        except ValueError:
            return node.value

    return value(yaml.compose(source, yaml.CBaseLoader))


def exactly(data):
    """Tells 0 from 0.0 and false, which == does not."""
    return json.dumps(data, sort_keys=True)


class Model:
    """A file as plain data: each solution's effective parameters, the rows, and all the rest."""

    def __init__(self, source):
        data = as_the_build_reads(source)
        names = (5, 7, 12) if isinstance(data, list) else ("Solutions", "ExactLogic", "DefaultSolution")
        self.rest = dict(enumerate(data)) if isinstance(data, list) else data
        self.defaults = self.rest.get(names[2]) or {}
        self.solutions = [self.defaults | each for each in self.rest.pop(names[0])]
        self.indices = [each.pop("SolutionIndex") for each in self.solutions]
        self.rows = self.rest.pop(names[1]) or []

    def adopt(self, parameters):
        if exactly(parameters := self.defaults | parameters) not in map(exactly, self.solutions):
            self.solutions.append(parameters)
        return list(map(exactly, self.solutions)).index(exactly(parameters))

    def put(self, key, position, score=0.0):
        if not (found := [each for each in self.rows if each[0] == key]):
            self.rows.append([key, [position, score]])
        elif score or any(each[1][0] != position for each in found):
            for each in found:
                each[1] = [position, score]

    def drop_unused(self):
        used = sorted({position for _, (position, _) in self.rows})
        self.solutions = [self.solutions[position] for position in used]
        self.rows = [[key, [used.index(position), score]] for key, (position, score) in self.rows]


CHOICES = {
    "DepthU": [16, 32],
    "Alpha": [0.0, 2.5],
    "SourceSwap": [False, True],
    "WorkGroup": [[16, 4, 1], [8, 8, 1]],
    "ThreadTile": [[4, 4], list(range(70))],
    "Zone": ["two words", "x"],
    "Nested": [{"A": [1, 2], "B": [3]}, {"A": [4], "B": [5, 6]}],
}
SIZES = [8, 16, 32, 64, 128, 256]


def random_file(draw, *, with_repeats):
    choices, share = copy.deepcopy(CHOICES), draw.choice([copy.deepcopy, copy.copy, lambda value: value])
    choices["Nested"][0]["A"] = choices["WorkGroup"][0]
    defaults = {name: draw.choice(choices[name]) for name in draw.sample(list(choices), draw.choice([0, 3, 6]))}
    solutions = [
        {"SolutionIndex": position, "MacroTile0": 64, "MacroTile1": 64, "MIBlock": [1]}
        | {
            name: share(draw.choice(each))
            for name, each in choices.items()
            if name not in defaults or draw.random() < 0.4
        }
        for position in range(draw.choice([0, 1, 2, 4, 4]))
    ]
    sizes = (draw.choices if with_repeats else draw.sample)(SIZES, k=draw.choice([0, 1, 4, 4]) * bool(solutions))
    rows = [row(m, draw.randrange(len(solutions)), draw.choice([1.5, 7, 2.25e-05])) for m in sizes]
    data = logic_data(solutions, rows, draw.choice(["Equality", "GridBased"])) + [defaults] * bool(defaults)
    if draw.random() < 0.5:
        parts = {"ArchitectureName": "gfx942", "ProblemType": data[4], "LibraryType": data[11]}
        parts |= {"Solutions": solutions, "ExactLogic": rows or draw.choice([[], None])}
        parts |= {"DefaultSolution": defaults} if defaults else {}
        data = {"MinimumRequiredVersion": "5.0.0"} | dict(draw.sample(list(parts.items()), len(parts)))
    markers = draw.random() < 0.2
    source = dumped(
        data,
        default_flow_style=draw.choice([None, None, False]),
        sort_keys=draw.random() < 0.5,
        explicit_start=markers,
        explicit_end=markers,
    )
    if draw.random() < 0.4:
        source = re.sub(rb"- - (\[\d+, 64, 1, 64\])\n +- (\[.*\])", rb"- [\1, \2]", source)
    if draw.random() < 0.3:
        source = re.sub(rb"(\]|false|true)\n", rb"\1 # 12, [3]\n\n# note: 4\n", source)
    source = source.replace(b"\n", draw.choice([b"\n", b"\r\n"]))
    return source.rstrip() if draw.random() < 0.4 else source


def random_edit(draw, document, model):
    """Makes the same change in the model."""
    other = parse(random_file(draw, with_repeats=False))
    theirs = Model(other.to_bytes())
    donor, donors = draw.choice([(document, model), (other, theirs)])
    action = draw.choice(["assign", "reassign", "remove", "solutions", "rows", "set", "set", "drop", "merge"])

    def some(items):
        return draw.sample(range(len(items)), draw.randint(0, len(items)))

    if action in ("assign", "reassign") and donors.solutions:
        source = Solution(donor, draw.randrange(len(donors.solutions)))
        position = source.position if donor is document else model.adopt(donors.solutions[source.position])
        if action == "reassign" and model.rows:
            model.put(model.rows[at := draw.randrange(len(model.rows))][0], position)
            return edits.reassigned(document, at, source)
        for m in (sizes := draw.sample(SIZES, 2)):
            model.put([m, 64, 1, 64], position)
        return edits.assigned(document, [Shape(m, 64, 64) for m in sizes], source)
    if action == "remove":
        gone = some(model.rows)
        model.rows = [each for at, each in enumerate(model.rows) if at not in gone]
        return edits.without_rows(document, gone)
    if action == "solutions":
        for position in (taken := some(theirs.solutions)):
            model.adopt(theirs.solutions[position])
        return edits.with_solutions(document, [Solution(other, position) for position in taken])
    if action == "rows":
        for key, (position, _) in map(theirs.rows.__getitem__, taken := some(theirs.rows)):
            model.put(key, model.adopt(theirs.solutions[position]))
        return edits.with_rows(document, TakenRows(other, taken))
    if action == "set" and model.solutions:
        position, name = draw.randrange(len(model.solutions)), draw.choice(list(CHOICES))
        model.solutions[position] = model.solutions[position] | {name: (value := draw.choice(CHOICES[name]))}
        return edits.with_parameter(document, position, name, json.dumps(value))
    if action == "merge":
        kept, drops, before = some(theirs.rows), draw.random() < 0.5, copy.deepcopy(model.rows)
        for at, (key, (position, score)) in enumerate(theirs.rows):
            rivals = sorted((each[1] for each in before if each[0] == key), key=lambda each: -each[1])
            winners = rivals[-1:] if document.header.library_type == "GridBased" else rivals[:1]
            now = [exactly(model.solutions[solution]) for solution, _ in winners]
            if at not in kept and now != [exactly(theirs.solutions[position])]:
                model.put(key, model.adopt(theirs.solutions[position]), score)
        if drops:
            model.drop_unused()
        merge, kept_keys = Merge(document, other), [theirs.rows[at][0] for at in kept]
        return merge.edit({at for at, each in enumerate(merge.arrivals) if each.key in kept_keys}, drop_unused=drops)
    model.drop_unused()
    return edits.without_unused(document)


@pytest.mark.parametrize("seed", range(6))
def test_after_any_edits_the_saved_bytes_are_the_edited_document(seed):
    draw = random.Random(seed)
    for _ in range(15):
        source = random_file(draw, with_repeats=True)
        document, model = parse(source), Model(source)
        for _ in range(8):
            edit = random_edit(draw, document, model)
            story = f"{edit.name} of\n{document.to_bytes().decode()}\n{edit.preview()}"
            try:
                document = edit.after
            except InputError as error:
                pytest.fail(f"{error} after {story}")
            saved = Model(text := document.to_bytes())
            assert exactly(as_the_build_reads(text)) == exactly(document.to_data()), story
            for part in ("solutions", "rows", "rest"):
                assert exactly(getattr(saved, part)) == exactly(getattr(model, part)), story
            assert saved.indices == list(range(len(saved.solutions))), story
            assert text.count(b"\r\n") == text.count(b"\n") * (b"\r\n" in source), story


def changed_lines(edit):
    pairs = zip(edit.before.to_bytes().splitlines(), edit.after.to_bytes().splitlines(), strict=True)
    return [(old.decode().strip(), new.decode().strip()) for old, new in pairs if old != new]


@pytest.fixture
def base():
    return logic([kernel(16), kernel(32), kernel(64)], [row(64, 0), row(128, 1), row(256, 1)])


def test_reassigning_a_size_changes_one_line_and_clears_its_score(base):
    edit = edits.assigned(base, [Shape(128, 64, 64)], Solution(base, 2))
    assert changed_lines(edit) == [("- [1, 1.5]", "- [2, 0.0]")]
    assert edit.preview().splitlines()[1:] == ["-    - [1, 1.5]", "+    - [2, 0.0]"]
    assert edits.reassigned(base, 1, Solution(base, 1)).after.to_bytes() == base.to_bytes()


def test_a_new_size_has_leading_dimensions_where_the_table_has():
    document = logic([kernel()], [[[8, 8, 1, 8, 8, 8, 8, 8], [0, 1.0]]], problem={"TransposeA": True})
    after = edits.assigned(document, [Shape(16, 32, 64)], Solution(document, 0)).after
    assert after.to_data()[7][1] == [[16, 32, 1, 64, 16, 16, 64, 64], [0, 0.0]]


def test_of_two_copied_rows_for_one_size_the_last_counts():
    ours = logic([kernel(16)], [row(64, 0)], "Euclidean")
    rows = [row(64, 0), row(64, 1), row(128, 0), [[128, 64, 2, 64], [1, 1.5]]]
    after = edits.with_rows(ours, TakenRows(logic([kernel(32), kernel(16)], rows), range(4))).after
    assert [position for _, (position, _) in after.to_data()[7]] == [0, 0]


@pytest.mark.parametrize("kind", ["GridBased", "Euclidean"])
def test_an_assigned_size_wins_in_a_table_that_ignores_the_batch(kind):
    document, shape = logic([kernel(16), kernel(32)], [row(64, 0)], kind, dialect="classic"), Shape(64, 64, 64, 4)
    assert edits.assigned(document, [shape], Solution(document, 1)).after.select(shape).solution == 1


def test_a_solution_is_not_assigned_a_size_that_it_cannot_run():
    document = logic([kernel(AssertFree0ElementMultiple=8)], [])
    with pytest.raises(InputError, match="cannot run"):
        edits.assigned(document, [Shape(7, 8, 8)], Solution(document, 0))


def with_value(old, text):
    document = parse(dumped(logic_data([kernel(Probe="X")], [])).replace(b": X", f": {old} # why".encode()))
    return edits.with_parameter(document, 0, "Probe", text)


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [("false", "1", "true"), ("0", "true", "1"), ("1.0", "2", "2.0"), ("4", "8.0", "8"), ("a", "b", "b"),
     ("[1.0, 2.0]", "[3, 4, 5]", "[3.0, 4.0, 5.0]"), ("'4'", "5", "'5'"), ("{A: false}", "{A: 1}", "{A: true}")],
)  # fmt: skip
def test_a_parameter_keeps_its_type_and_its_comment(old, text, new):
    assert changed_lines(with_value(old, text)) == [(f"Probe: {old} # why", f"Probe: {new} # why")]


@pytest.mark.parametrize(
    ("old", "text"), [("false", "2"), ("4", "1.5"), ("4", "x"), ("a", "4"), ("[1]", "1"), ("4", "[1"), ("4", "")]
)
def test_a_value_of_another_type_is_refused(old, text):
    with pytest.raises(InputError, match=r"must stay|not one YAML value"):
        with_value(old, text)


def test_a_changed_parameter_warns_of_what_it_leaves_stale():
    document = logic([kernel(LoopUnroll=32, SolutionNameMin="Cijk_MT64x64x32")], [])
    derived, name = edits.with_parameter(document, 0, "DepthU", "64").warnings
    assert "LoopUnroll may now be stale" in derived
    assert "SolutionNameMin" in name
    assert "derives LoopUnroll" in edits.with_parameter(document, 0, "LoopUnroll", "8").warnings[0]
    assert not edits.with_parameter(document, 0, "DepthU", "32").warnings


def test_an_anchor_that_is_used_outside_the_solutions_is_written_out():
    data = logic_data([kernel(), kernel(64)], [row(64, 1)], dialect="classic")
    data[5][0]["Order"] = data[6]
    assert edits.without_unused(parse(dumped(data))).after.to_data()[6] == [2, 3, 0, 1]


def test_an_added_grid_size_says_which_shapes_it_captures():
    document = logic(
        [kernel(16), kernel(32)], [row(m, 0, n=n, k=k) for m, n, k in itertools.product([8, 16], repeat=3)]
    )
    m, n, k = np.meshgrid(*[np.arange(1, 25)] * 3)
    for shape, words, captured in [
        (Shape(12, 8, 8), "M 9–12, any N and any K", (m > 8) & (m <= 12)),
        (Shape(8, 20, 8), "M 1–8, N ≥ 17 and any K", (m <= 8) & (n > 16)),
        (Shape(16, 8, 12), "M ≥ 9, N 1–8 and K 10–13", (m > 8) & (n <= 8) & (k >= 10) & (k <= 13)),
    ]:
        edit = edits.assigned(document, [shape], Solution(document, 1))
        (line,) = edits.captured(edit)
        assert words in line
        assert (edit.after.select_many(m=m, n=n, k=k) == captured).all()
    many = edits.assigned(document, [Shape(100 + each, 8, 8) for each in range(30)], Solution(document, 1))
    assert "10 more sizes" in edits.captured(many)[-1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"problem": {"TransposeA": True}}, "problem type"),
        ({"problem": {"DataType": 7}}, "problem type"),
        ({"architecture": "gfx90a"}, "architecture"),
        ({"dialect": "classic"}, "dialect"),
    ],
)
def test_nothing_moves_between_unlike_files(base, options, cause):
    other = logic([kernel()], [row(8, 0)], **options)
    with pytest.raises(InputError, match=cause):
        edits.with_solutions(base, [Solution(other, 0)])
    with pytest.raises(InputError, match=cause):
        edits.with_rows(base, TakenRows(other, [0]))
    with pytest.raises(InputError, match=cause):
        Merge(base, other)


def test_a_flow_style_file_is_refused():
    document = parse(dumped(logic_data([kernel()], [row(8, 0)]), default_flow_style=True))
    with pytest.raises(InputError, match="block-style"):
        edits.without_rows(document, [0])


@pytest.fixture
def files(tmp_path, base):
    result = logic([kernel(16), kernel(128)], [row(64, 0), row(128, 1, 9.0), row(256, 1, 1.0), row(512, 1, 3.0)])
    for name, document in (("base", base), ("result", result)):
        (tmp_path / f"{name}.yaml").write_bytes(document.to_bytes())
    return tmp_path / "base.yaml", tmp_path / "result.yaml"


@pytest.mark.parametrize(
    ("options", "depths"),
    [
        ([], [16, 128, 128, 128]),
        (["--conflicts", "base"], [16, 32, 32, 128]),
        (["--conflicts", "score"], [16, 128, 32, 128]),
        (["--conflicts", "base", "--take", "256x64x64"], [16, 32, 128, 128]),
        (["--keep", "128x64x64", "--keep", "512x64x64", "--drop-unused"], [16, 32, 128]),
    ],
)
def test_merge_takes_a_choice_for_each_conflict(files, capsys, options, depths):
    status, out, _ = run(capsys, "merge", *files, *options, "--json", "-o", files[0])
    assert (status, json.loads(out)["unchanged_count"]) == (0, 1)
    assert [each["state"] for each in json.loads(out)["sizes"]] == ["conflict", "conflict", "new"]
    data = load(files[0]).to_data()
    assert [data[5][position]["DepthU"] for _, (position, _) in data[7]] == depths
    assert len(data[5]) == 4 - ("--drop-unused" in options)


def test_without_an_output_the_commands_only_preview(files, base, capsys):
    for arguments in (["merge", *files], ["edit", files[0], "--assign", "512x64x64", 0]):
        status, out, _ = run(capsys, *arguments)
        assert (status, files[0].read_bytes()) == (0, base.to_bytes())
        assert "captures M ≥ 257" in out
        assert "Nothing was written" in out


def test_edit_makes_its_steps_in_order(files, capsys):
    steps = ["--assign", "128x64x64", f"{files[1]}:1", "--remove", "64x64x64", "--fix", "unused-solution"]
    assert run(capsys, "edit", files[0], *steps, "--set", 0, "DepthU", 8, "-o", files[0])[0] == 0
    data = load(files[0]).to_data()
    assert (data[5], data[7]) == ([kernel(8), kernel(128, SolutionIndex=1)], [row(128, 1, 0.0), row(256, 0)])


def test_edit_removes_from_a_range_file_what_it_added(tmp_path, capsys):
    source = dumped(logic_data([kernel()], [[[8, 16, 1, 32, 1, 1, 1, -1], [0, 0.0]]], "Range"))
    (path := tmp_path / "range.yaml").write_bytes(source)
    assert run(capsys, "edit", path, "--assign", "8x16x32", 0, "--remove", "8x16x32", "-o", path)[0] == 0
    assert path.read_bytes() == source


@pytest.mark.parametrize(
    "step",
    [["--remove", "1x1x1"], ["--assign", "8x8x8", "9"], ["--assign", "8x8x8", "x"], ["--set", "0", "Absent", "1"],
     ["--set", "0", "DepthU", "wide"], ["--fix", "infinite-score"]],
)  # fmt: skip
def test_a_step_that_fails_writes_nothing(files, base, capsys, step):
    status, _, error = run(capsys, "edit", files[0], "--remove", "64x64x64", *step, "-o", files[0])
    assert (status, files[0].read_bytes()) == (2, base.to_bytes())
    assert "base.yaml" in error


@pytest.mark.parametrize(("kind", "dialect"), [("GridBased", "lite"), ("Equality", "lite"), ("Euclidean", "classic")])
def test_a_file_with_rival_rows_merges_into_itself_unchanged(kind, dialect):
    rows = [row(64, 0, 1.0), row(64, 1, 2.0), [[64, 64, 8, 64], [0, 0.5]], row(128, 0)]
    document = logic([kernel(16), kernel(128)], rows, kind, dialect=dialect)
    assert Merge(document, document).edit().after is document
