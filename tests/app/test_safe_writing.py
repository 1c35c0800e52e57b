"""No command loses an edit or replaces one of its inputs."""

import gzip
import os
import shutil
import subprocess
import sys

import pytest

from gemmscope.engine import InputError, load
from gemmscope.engine.domain.devices import load_devices, save_devices
from gemmscope.engine.plumbing import files
from gemmscope.resources import SAMPLES
from support import GRID_SAMPLE, NEAREST_SAMPLE, SPARSE_SAMPLE, TREE_SAMPLE, run

RACER = """
import sys
from gemmscope.app.cli import main
for line in sys.stdin:
    status = main(["edit", sys.argv[1], "--set", sys.argv[2], "StaggerU", line.strip(), "-o", sys.argv[1]])
    print(f"status {status}", flush=True)
"""


def status_of(racer):
    return next(int(line.split()[1]) for line in racer.stdout if line.startswith("status "))


def test_an_edit_that_exits_0_is_never_lost_to_another_process(tmp_path):
    path = shutil.copy(GRID_SAMPLE, tmp_path / "logic.yaml")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with (
        subprocess.Popen([sys.executable, "-P", "-c", RACER, path, "0"], **pipes) as first,
        subprocess.Popen([sys.executable, "-P", "-c", RACER, path, "1"], **pipes) as second,
    ):
        for value in range(100, 130):
            for racer in (first, second):
                print(value, file=racer.stdin, flush=True)
            statuses = [status_of(first), status_of(second)]
            solutions = load(path).to_data()[5]
            assert 0 in statuses
            assert [solutions[each]["StaggerU"] == value for each in (0, 1)] == [status == 0 for status in statuses]
    assert os.listdir(tmp_path) == ["logic.yaml"]  # noqa: PTH208


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lib").mkdir()
    for name in ("lib/member.yaml", "base.yaml", "result.yaml"):
        shutil.copy(GRID_SAMPLE, name)
    (tmp_path / "link.yaml").symlink_to("lib/member.yaml")
    (tmp_path / "hard.yaml").hardlink_to("lib/member.yaml")
    (tmp_path / "dangling.csv").symlink_to("new.csv")
    (tmp_path / "log.csv").write_text("m,n,k\n100,200,300\n")
    return tmp_path


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        *(
            (f"{start} --device MI300X {member}", "would replace")
            for start, member in [
                ("export lib 64x64x64 -f csv", "-o lib/member.yaml"),
                ("export lib 64x64x64 -f csv", "-o link.yaml"),
                ("export lib 64x64x64 -f csv", "-o hard.yaml"),
                ("workload log.csv lib", "--tuning-config lib/member.yaml"),
                ("workload log.csv lib", "--bench-script link.yaml"),
                ("workload log.csv lib", "-o log.csv"),
                ("tune lib 8x8x8", "--fit lib/member.yaml"),
                ("export llvm 8x8x8 -f header --from lib", "-o link.yaml"),
            ]
        ),
        ("merge base.yaml result.yaml -o result.yaml", "would replace"),
        ("edit base.yaml --assign 1024x1024x4096 result.yaml:1 -o result.yaml", "would replace"),
        ("workload log.csv base.yaml --tuning-config new.csv --bench-script ./new.csv", "the same file"),
        ("workload log.csv base.yaml --tuning-config new.csv -o dangling.csv", "the same file"),
    ],
)
def test_an_output_never_replaces_an_input_or_another_output(capsys, folder, command, cause):
    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*.*") if path.is_file()}

    before = contents()
    status, _, error = run(capsys, *command.split())
    assert (status, cause in error) == (2, True), error
    assert contents() == before


@pytest.mark.parametrize(
    "command",
    [
        "merge base.yaml result.yaml -o base.yaml",
        "edit base.yaml --assign 1024x1024x4096 base.yaml:1 -o base.yaml",
        "export lib 64x64x64 -f csv --device MI300X -o lib/picks.csv",
    ],
)
def test_the_changed_file_itself_and_a_report_among_members_may_be_written(capsys, folder, command):
    assert [run(capsys, *command.split())[0] for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("sample", [GRID_SAMPLE, NEAREST_SAMPLE, SPARSE_SAMPLE, TREE_SAMPLE])
def test_a_gzipped_file_reads_as_the_plain_one(tmp_path, sample):
    (path := tmp_path / f"{sample.name}.gz").write_bytes(gzip.compress(sample.read_bytes()))
    assert load(path).to_bytes() == sample.read_bytes()


def test_a_gzipped_file_stays_gzipped_when_edited(capsys, tmp_path):
    (path := tmp_path / "logic.yaml.gz").write_bytes(gzip.compress(GRID_SAMPLE.read_bytes()))
    assert run(capsys, "edit", path, "--set", 0, "StaggerU", 123, "-o", path)[0] == 0
    assert b"StaggerU: 123" in gzip.decompress(path.read_bytes())
    assert "gfx942" in run(capsys, "info", "--header", path)[1]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda good: good[:-30], "cut short"),
        (lambda good: good[:-8] + bytes(8), "damaged"),
        (lambda good: gzip.compress(b"1 " * 10**6), "expands past the limit"),
    ],
)
def test_bad_gzip_is_named(tmp_path, monkeypatch, damage, cause):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 10**6)
    (path := tmp_path / "tree.gz").write_bytes(damage(gzip.compress(TREE_SAMPLE.read_bytes())))
    with pytest.raises(InputError, match=f"tree.gz.*{cause}"):
        load(path)


def test_an_export_never_replaces_an_included_rule_file(capsys, tmp_path):
    included = shutil.copy(next(SAMPLES.glob("*.td")), tmp_path / "rules.td")
    (tmp_path / "main.td").write_text('include "rules.td"\n')
    assert "would replace" in run(capsys, "export", tmp_path / "main.td", "-f", "rules-text", "-o", included)[2]


def test_a_device_table_edited_elsewhere_meanwhile_is_kept():
    seen = load_devices()
    save_devices(seen[1:], seen)
    with pytest.raises(InputError, match="another window"):
        save_devices(seen[:-1], seen)
    assert load_devices() == seen[1:]
