"""Every export, from the window and from the command line."""

import gzip
import os
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from libraries import TUNED, write_logic
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage

from gemmscope.app.window.comparing import compare_with_older
from gemmscope.engine import Shape, load
from gemmscope.engine.exports import EXPORT_FORMATS, SUBJECT_FORMATS
from gemmscope.engine.requests.query import Query, choices_in
from gemmscope.resources import SAMPLES
from support import COMMAND, TREE_SAMPLE, dumped, logic_data, solution

LOG, LIBRARY = SAMPLES / "synthetic-llama.log", SAMPLES / "synthetic-library"
GFX942, GFX90A = SAMPLES / "synthetic-gfx942-bf16-TN.yaml", SAMPLES / "synthetic-gfx90a-f32-NN.yaml"
MEMBER = "gfx942/Equality/Cijk_Alik_Bljk_BBS_BH.yaml"
SHAPE, GPU = Shape(64, 32, 128), "MI300X (gfx942:304)"


def run(*arguments):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, check=False)


def written(output, *arguments):
    finished = run(*arguments, output)
    assert finished.returncode == 0, finished.stderr
    return output.read_bytes()


@pytest.fixture
def show(window, settle):
    def open_each(*paths):
        for path in paths:
            window.tabs.open(path)
            settle()
            if path.is_dir():
                window.view.query.gpus.setCurrentText(GPU)
                settle()

    return open_each


@pytest.fixture
def export(window, settle, answer_dialog):
    """Triggers an entry of the Export menu, or a command by its name, and gives what is then in the file."""

    def trigger(entry, path):
        answer_dialog(path, *["Yes"] if path.exists() else [])
        (window.menus.by_name[entry] if isinstance(entry, str) else entry).trigger()
        settle()
        return path.read_bytes()

    return trigger


def entries(window, *kinds):
    window.export_menu.aboutToShow.emit()
    offered = [action for action in window.export_menu.actions() if action.data()]
    return {action.data()[1]: action for action in offered if action.data()[0] in kinds}


def options_in_view(window):
    view = window.view
    match window.tab.document.kind:
        case "library":
            return [SHAPE, "--device", "MI300X", "--types", "bf16", "--transposes", "TN"]
        case "mlgo":
            return [
                SHAPE,
                "--ip",
                view.tree.key.ip,
                "--data-type",
                view.tree.key.data_type,
                "--kind",
                view.tree.key.kind,
            ]
        case "sparse":
            return ["--encoding", view.document.sites[view.site].aliases[0].removeprefix("#")]
        case _:
            return [SHAPE]


LOGIC_FORMATS = {"logic", "tuning", "hipblaslt-bench", "rocblas-bench", "csv", "json"}
FORMATS_OF = {
    GFX942: LOGIC_FORMATS,
    GFX90A: LOGIC_FORMATS,
    LIBRARY: LOGIC_FORMATS,
    TREE_SAMPLE: {"cpp", "tree-json", "csv", "json", *(name for name in EXPORT_FORMATS if name.startswith("tuner-"))},
    SAMPLES / "synthetic-encodings.mlir": {"attribute", "npz", "arrays-json", "ranking"},
    SAMPLES / "synthetic-rules.td": {"rules-text", "rules-json", "backward"},
    SAMPLES / "cortex-m55.target": {"object", "assembly", "header", "target-json", "target-string"},
}
DIFF_OPTIONS = {"diff-text": [], "diff-markdown": ["--markdown"], "diff-json": ["--json"]}
REPORT = "workload-markdown"


def test_no_format_is_left_out_of_these_tests():
    assert {*DIFF_OPTIONS, REPORT}.union(*FORMATS_OF.values()) == {*EXPORT_FORMATS, *SUBJECT_FORMATS}


@pytest.mark.parametrize("path", FORMATS_OF, ids=lambda path: path.name)
def test_the_window_and_the_command_write_the_same_bytes(window, settle, show, export, tmp_path, path):
    window.context.set_shape(SHAPE)
    show(path)
    compared = set()
    for tree in window.tab.document.trees if path == TREE_SAMPLE else [None]:
        if tree:
            window.view.show_tree(tree.id)
            settle()
        for name, action in entries(window, "choices", "subject").items():
            if name not in compared:
                ours = export(action, tmp_path / f"{name}.window")
                arguments = "export", path, *options_in_view(window), "--format", name, "--output"
                assert ours == written(tmp_path / f"{name}.command", *arguments), name
                compared.add(name)
    assert compared == FORMATS_OF[path]


def test_a_comparison_is_exported_as_the_command_prints_it(window, settle, show, export, answer_dialog, tmp_path):
    old, new = shutil.copy(LIBRARY / MEMBER, tmp_path / "old.yaml"), SAMPLES / "synthetic-retune.yaml"
    show(new)
    answer_dialog(old)
    compare_with_older(window.tabs)
    settle()
    ours = {name: export(action, tmp_path / f"{name}.out") for name, action in entries(window, "subject").items()}
    assert ours == {name: run("diff", old, new, *options).stdout for name, options in DIFF_OPTIONS.items()}
    check_pictures(window, export, tmp_path, {"map"})
    assert export(entries(window, "subject")["diff-text"], old) == (LIBRARY / MEMBER).read_bytes()


def check_pictures(window, export, folder, expected):
    pictures = entries(window, "picture")
    assert set(pictures) >= expected
    for place, (name, action) in enumerate(pictures.items()):
        image = QImage.fromData(export(action, folder / f"{place}.png"))
        colours = {image.pixel(x, y) for x in range(0, image.width(), 3) for y in range(0, image.height(), 3)}
        assert len(colours) > 4, name
        assert ElementTree.fromstring(export(action, folder / f"{place}.svg")).findall(".//{*}g/*"), name


@pytest.mark.parametrize("path", FORMATS_OF, ids=lambda path: path.name)
def test_every_picture_of_a_view_is_exported(window, show, export, tmp_path, path):
    show(path)
    check_pictures(window, export, tmp_path, set(window.view.pictures()))


def test_the_pictures_and_tables_of_measurements_are_exported(window, settle, show, export, tmp_path):
    window.context.set_shape(SHAPE)
    show(TREE_SAMPLE)
    window.benchmark()
    settle()
    sweep(window, settle)
    window.drawer.dock.hide()
    check_pictures(window, export, tmp_path, {"benchmark", "roofline", "sweep", "sweep's roofline"})
    for suffix in (".csv", ".json"):
        ours = export("Export results", tmp_path / f"window{suffix}")
        assert ours == written(tmp_path / f"command{suffix}", "tune", "--stored", 1, "--output")


def sweep(window, settle):
    window.sweeper.ask_for_sweep(shapes={SHAPE: 1})
    window.sweeper.form.fields["Candidates"].setChecked(False)
    window.sweeper.form.fields["Search"].setValue(2)
    window.sweeper.form.accept()
    settle()


WORKLOAD_EXPORTS = {
    "Export: Table as CSV": ("--output", ".csv"),
    "Export: Table as JSON": ("--output", ".json"),
    "Export: Tuning config for the worst": ("--tuning-config", ".yaml"),
    "Export: Bench script for the worst": ("--bench-script", ".sh"),
}


@pytest.mark.parametrize(
    ("grouping", "terms", "is_open"),
    [("GEMMs", "", False), ("GEMMs", "N<=16", True), ("Families", "K=4096", True)],
)
def test_a_workloads_exports_are_for_the_file_in_front_and_the_filter(
    window, settle, show, export, tmp_path, grouping, terms, is_open
):
    show(LOG, GFX90A)
    window.workload_panel.grouping.setCurrentText(grouping)
    window.workload_panel.table.filter.setText(terms)
    window.drawer.dock.setVisible(is_open)
    show(GFX942)
    arguments = "workload", LOG, GFX942, "--filter", terms, *(["--families"] if grouping == "Families" else [])
    for entry, (option, suffix) in WORKLOAD_EXPORTS.items():
        ours = export(entry, tmp_path / f"window{suffix}")
        assert ours == written(tmp_path / f"command{suffix}", *arguments, option), entry


def test_a_workloads_report_is_the_commands(window, show, export, tmp_path):
    show(GFX942, LOG)
    ours = export(entries(window, "subject")[REPORT], tmp_path / "window.md")
    assert ours == written(tmp_path / "command.md", "workload", LOG, GFX942, "--output")


def test_an_override_file_is_the_commands(window, settle, show, answer_dialog, tmp_path):
    call = "GemmTunableOp_BFloat16_TN,tn_64_8_32_ld_32_32_64,Gemm_Hipblaslt_7,0.01\n"
    (log := tmp_path / "results.csv").write_text(call)
    show(LOG)
    window.drawer.dock.hide()
    show(log)
    window.menus.by_name["Export: Override file"].trigger()
    settle()
    window.retuning.form.fields["hipBLASLt's git version"].setText("abc123")
    window.retuning.form.fields["For"].setCurrentIndex(0)
    answer_dialog(tmp_path / "window.txt")
    window.retuning.form.accept()
    settle()
    arguments = "overrides", log, "--format", "hipblaslt-6.4", "--git-version", "abc123", "--output"
    assert (tmp_path / "window.txt").read_bytes() == written(tmp_path / "command.txt", *arguments)


@pytest.mark.parametrize("entry", WORKLOAD_EXPORTS)
def test_a_bad_filter_refuses_the_export(window, settle, show, entry):
    show(LOG, GFX942)
    panel = window.workload_panel
    panel.table.filter.setText("Nonsense<3")
    panel.grouping.setCurrentText("Families")
    settle()
    assert not len(panel.table.view.table_model.rows)
    window.menus.by_name[entry].trigger()
    settle()
    assert "no column is named Nonsense" in window.banner.message.text()


def test_after_save_as_everything_names_the_new_file(window, settle, show, export, answer_dialog, tmp_path):
    window.context.set_shape(SHAPE)
    show(LOG, GFX942)
    window.choose()
    answer_dialog(new := tmp_path / "renamed.yaml")
    window.tabs.save(ask_path=True)
    settle()
    ours = export(entries(window, "choices")["json"], tmp_path / "window.json")
    assert ours == written(tmp_path / "command.json", "export", new, SHAPE, "--format", "json", "--output")
    assert str(new).encode() in export("Export: Tuning config for the worst", tmp_path / "search.yaml")


def test_a_sweep_takes_the_new_name_even_after_undo(window, settle, show, answer_dialog, tmp_path):
    show(TREE_SAMPLE)
    document = window.view.document
    window.view.commit(document.without_tree(document.trees[-1]), "Remove tree")
    answer_dialog(tmp_path / "renamed.mlgo")
    window.tabs.save(ask_path=True)
    assert not window.tab.is_modified
    window.tabs.step_history(-1)
    settle()
    sweep(window, settle)
    assert "renamed.mlgo" in window.context.results.sweep.title


@pytest.mark.parametrize("victim", ["member", "link", "closed log"])
def test_no_export_replaces_an_input(window, show, export, tmp_path, victim):
    library, log = shutil.copytree(LIBRARY, tmp_path / "library"), shutil.copy(LOG, tmp_path / "calls.log")
    os.link(library / MEMBER, tmp_path / "link.png")
    show(log)
    window.tabs.close_current()
    show(library)
    path, entry = {
        "member": (library / MEMBER, "Export: Tuning config for the worst"),
        "link": (tmp_path / "link.png", entries(window, "picture")["map"]),
        "closed log": (log, "Export: Table as CSV"),
    }[victim]
    before = path.read_bytes()
    assert export(entry, path) == before
    assert "would replace" in window.banner.message.text()


def test_a_gzipped_file_is_saved_gzipped(window, show, tmp_path):
    (path := tmp_path / "trees.mlgo.gz").write_bytes(gzip.compress(TREE_SAMPLE.read_bytes()))
    show(path)
    document = window.view.document
    window.view.commit(edited := document.without_tree(document.trees[-1]), "Remove tree")
    window.tabs.save()
    assert gzip.decompress(path.read_bytes()) == edited.to_bytes()


def test_a_change_made_while_save_asks_is_asked_about_too(window, show, answer_dialog, tmp_path):
    show(path := shutil.copy(TREE_SAMPLE, tmp_path / "trees.mlgo"))
    document = window.view.document
    window.view.commit(document.without_tree(document.trees[-1]), "Remove tree")
    path.write_text("first")

    QTimer.singleShot(0, lambda: path.write_text("second"))  # Events next run while the question is open.
    questions = answer_dialog("Overwrite", "Cancel")
    window.tabs.save()
    assert (len(questions), path.read_text(), window.tab.is_modified) == (2, "second", True)


GRID = LIBRARY, "--device", "MI300X", "--types", "bf16", "--transposes", "TN"


@pytest.mark.parametrize("options", [("--colour", "Tile fill"), ("--axes", "n", "k"), ("--theme", "dark")])
def test_an_option_changes_a_librarys_shot(tmp_path, options):
    # With one GPU and one kind of GEMM, the options leave the query as it was.
    common = "shot", LIBRARY / "gfx942_80cu", "--size", "400x300"
    assert written(tmp_path / "a.png", *common, "-o") != written(tmp_path / "b.png", *common, *options, "-o")


def test_a_librarys_shot_follows_the_generation(tmp_path):
    (library := tmp_path / "library").mkdir()
    rows = [[[64, 64, batch, k], [place, 1.0]] for place, (batch, k) in enumerate([(1, 100), (1, 1000), (16, 100)])]
    solutions = [solution(SolutionIndex=place, DepthU=8 << place) for place in range(3)]
    (library / "grid.yaml").write_bytes(dumped(logic_data(solutions, rows)))
    common = "shot", library, "--device", "MI300X", "--shape", "64x64x100", "--axes", "k", "batch", "--generation"
    assert written(tmp_path / "a.png", *common, "6.4", "-o") != written(tmp_path / "b.png", *common, "2024", "-o")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((GFX942, "--types", "f8"), "--types does not apply"),
        ((GFX942, "--since", GFX942, "--generation", "2024"), "--generation does not apply"),
        ((*GRID, "--colour", "Nonsense"), "is not among"),
        ((TREE_SAMPLE, "--device", "MI300X"), "--device does not apply"),
        ((TREE_SAMPLE, "--axes", "n", "k"), "--view map"),
        ((TREE_SAMPLE, "--size", "300x200"), "drawn whole"),
        ((SAMPLES / "synthetic-encodings.mlir", "--colour", "red"), "only colouring"),
        ((SAMPLES / "synthetic-rules.td", "--workload", LOG), "--workload does not apply"),
    ],
)
def test_shot_refuses_an_option_that_it_cannot_honour(tmp_path, arguments, message):
    finished = run("shot", *arguments, "-o", tmp_path / "shot.png")
    assert message in finished.stderr.decode()
    assert (finished.returncode, (tmp_path / "shot.png").exists()) == (2, False)


def test_a_shot_replaces_none_of_its_inputs(tmp_path):
    log = shutil.copy(LOG, tmp_path / "log.svg")
    assert b"would replace" in run("shot", GFX942, "--workload", log, "-o", log).stderr
    assert load(log).entries


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def two_tables(tmp_path):
    for tile, kind in ((16, "Equality"), (32, "GridBased")):
        write_logic(tmp_path / "library" / kind / "table.yaml", tile, kind)
    return tmp_path / "library"


@pytest.mark.parametrize("name", ["logic", "tuning"])
def test_picks_from_several_files_export_as_several(window, settle, show, answer_dialog, tmp_path, two_tables, name):
    inputs = files_in(two_tables)
    arguments = "export", two_tables, TUNED, SHAPE, "--device", "MI300X", "--types", "f16", "--format", name, "--output"
    assert len(run(*arguments, tmp_path / "picks.yaml").stdout.splitlines()) == 2
    files = files_in(tmp_path / "picks")
    assert files.keys() == inputs.keys()
    assert all(path.partition("/")[0].encode() in content for path, content in files.items())
    assert b"would replace" in run(*arguments, two_tables).stderr

    show(two_tables)
    choices = choices_in(window.tab.document, Query(device="MI300X", types="f16"), [TUNED, SHAPE])
    window.context.chosen.add(choices)
    (precious := tmp_path / "taken" / "GridBased" / "table.yaml").parent.mkdir(parents=True)
    precious.write_text("precious")
    for output in ("window.yaml", "library.yaml", "taken.yaml"):
        answer_dialog(tmp_path / output)
        entries(window, "choices")[name].trigger()
        settle()
    assert (files_in(tmp_path / "window"), files_in(two_tables)) == (files, inputs)
    assert files_in(tmp_path / "taken") == {"GridBased/table.yaml": b"precious"}
