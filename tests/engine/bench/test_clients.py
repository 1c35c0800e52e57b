"""What we tell AMD's clients, and how they are reached."""

import json
import shlex
import subprocess
from dataclasses import replace

import pytest
from amd_client import SWITCHES, WITH_VALUE, options_of

from gemmscope.engine import InputError, load
from gemmscope.engine.bench.backend import physical_gpu
from gemmscope.engine.calls.commands import parse_command
from gemmscope.engine.domain.clients import CLIENTS, save_path, saved_paths
from gemmscope.engine.exports import EXPORT_FORMATS
from support import GRID_SAMPLE, NEAREST_SAMPLE, SHARED, needs_shared, run

REAL = SHARED / "corpus" / "workloads" / "real"
LITE = "hipblaslt-bench -m 96 -n 64 -k 128 --transA T --transB N"
CLASSIC = "rocblas-bench -m 96 -n 64 -k 128 --transposeA N --transposeB T"
FNUZ = "--a_type f8_fnuz_r --b_type bf8_fnuz_r --c_type f16_r --d_type f16_r"
LAUNCHERS = {
    "ssh": 'shift\nexec env -i HIPBLASLT_TUNING_FILE=precious PATH="$PATH" sh -c "$*"',
    "docker": 'shift 2\nexec env -i HIPBLASLT_TUNING_FILE=precious PATH="$PATH" "$@"',
}


@needs_shared
def test_the_stand_in_takes_only_the_real_clients_options():
    for name, real in json.loads((REAL / "client-options.json").read_text()).items():
        client = name.split()[0]
        assert set(WITH_VALUE[client].split()) <= set(real["takes a value"])
        assert set(SWITCHES[client].split()) <= set(real["takes none"])


@pytest.mark.parametrize(
    "command", ["rocblas-bench --norm_check 1", "rocblas-bench --verify", "hipblaslt-bench --scaleC --scaleD"]
)
def test_the_stand_in_refuses_what_the_real_clients_do(amd, command):
    finished = subprocess.run([*command.split(), "-m", "8", "-n", "8", "-k", "8"], capture_output=True, check=False)
    assert (finished.returncode, finished.stdout, amd.exists()) == (1, b"", False)


def exported_again(command):
    """Export a pick that was made for the command, and read the export."""
    asked, client = parse_command(command), command.split()[0].removeprefix("./")
    choice = replace(load(GRID_SAMPLE).selector().row_choice(0), shape=asked.shape, gemm_type=asked.gemm_type)
    line = EXPORT_FORMATS[client].text([choice]).splitlines()[-1]
    options_of(client, shlex.split(line.partition(client)[2]))
    return parse_command(line)


@pytest.mark.parametrize(
    "command",
    [
        f"{LITE} --alpha 0.125 --beta 1 --lda 136 --ldc 104 --ldd 112 --workspace 0",
        f"{LITE} --batch_count 3 --stride_a 0 --stride_b 9000",
        f"{LITE} {FNUZ} --scaleA 2 --scaleB 2 --scaleC --scaleD --amaxD --swizzleA",
        f"{LITE} --bias_vector --bias_type f32_r --activation_type gelu --use_e --aux_type bf16_r --scaleAlpha_vector",
        f"{LITE} --gradient --bias_vector --bias_source b",
        f"{LITE} --compute_input_typeA f8_r --compute_input_typeB f8_r",
        f"{LITE} -r f32_r --compute_type xf32_r --grouped_gemm",
        f"{CLASSIC} -f gemm -r f32_r --math_mode 1 --beta -0.5 --ldb 80",
        f"{CLASSIC} -f gemm_strided_batched -r f64_c --batch_count 1 --stride_a 20000",
        f"{CLASSIC} -f gemm_batched_ex -r f16_r --compute_type f32_r --batch_count 4 --flags 4 --outofplace",
    ],
)
def test_an_exported_command_is_the_call_that_was_asked_about(command):
    assert exported_again(command) == parse_command(command)


@needs_shared
@pytest.mark.parametrize("name", ["hipblaslt-mask32.log", "hipblaslt-f8-mask32.log", "rocblas-layer2.log"])
def test_real_calls_are_exported_as_they_were_logged(name):
    commands = [line for line in (REAL / name).read_text().splitlines() if "-bench " in line and " -k " in line]
    assert commands
    assert [exported_again(each)[:2] for each in commands] == [parse_command(each)[:2] for each in commands]


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("path", [GRID_SAMPLE, NEAREST_SAMPLE])
def test_exported_scripts_run(capsys, amd, client, path):
    script = run(capsys, "export", path, "512x512x512", "128x64x256x3", "--format", client)[1]
    subprocess.run(["sh", "-e"], input=script.encode(), check=True, capture_output=True)
    assert len(amd.read_text().splitlines()) == 2


@pytest.mark.parametrize(
    ("path", "option", "size"), [(GRID_SAMPLE, "--rotating", 512), (NEAREST_SAMPLE, "--flush_memory_size", 2**29)]
)
def test_a_cold_run_and_the_bandwidth_probe_leave_the_largest_cache(capsys, amd, path, option, size):
    found = json.loads(run(capsys, "bench", path, "256x256x256", "--cold", "--json")[1])
    calls = [options_of(found["backend"], line.split()[1:]) for line in amd.read_text().splitlines()]
    timed, probe = (next(call for call in calls if call["-m"] == m) for m in ("256", "32768"))
    assert int(timed[option]) == int(probe[option]) == size
    assert int(timed["--iters"]) * 3 * 256 * 256 * 2 > 256 << 20


@pytest.mark.parametrize("prefix", ["ssh gpu", "docker exec box", "ssh gpu {0}/docker exec box", "ssh a {0}/ssh b"])
def test_a_client_runs_behind_a_launcher(capsys, amd, tmp_path, monkeypatch, prefix):
    (folder := tmp_path / "launchers").mkdir()
    for name, body in LAUNCHERS.items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)
    (far := tmp_path / "far $side").mkdir()
    client = amd.with_name("hipblaslt-bench").rename(far / "hipblaslt-bench")
    monkeypatch.setenv("TENSILE_DB", awkward := "it's $(echo) * ; two  words")
    command = f"{folder}/{prefix.format(folder)} {shlex.quote(str(client))}"
    assert "hipblaslt-bench:1 " in run(capsys, "backends", "--set", "hipblaslt-bench", command)[1]
    assert saved_paths() == {"hipblaslt-bench": command}
    found = json.loads(run(capsys, "bench", GRID_SAMPLE, "1000x1000x1000", "--json")[1])
    assert (found["backend"], found["timings"][0]["median_s"]) == ("hipblaslt-bench", pytest.approx(1e-5))
    calls = (far / "log").read_text().splitlines()
    assert all(call.endswith(awkward) and "precious" not in call for call in calls)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("no-such-launcher host rocblas-bench", "first word"),
        ("env 'rocblas-bench", "closing quotation"),
        ("env 'nice rocblas-bench'", "word of its own"),
        ("env rocblas-bench --verify", "word of its own"),
    ],
)
def test_a_command_that_cannot_work_is_not_saved(command, cause):
    with pytest.raises(InputError, match=cause):
        save_path("rocblas-bench", command)
    assert saved_paths() == {}


def test_a_gpu_has_one_name_however_it_is_shown(monkeypatch):
    monkeypatch.setenv("ROCR_VISIBLE_DEVICES", "4,GPU-ab12,6")
    monkeypatch.setenv("HIP_VISIBLE_DEVICES", "2,1")
    assert [physical_gpu(number, is_hip=True) for number in (0, 1)] == ["gpu6", "gpuGPU-ab12"]
    assert physical_gpu(0, is_hip=False) == "gpu4"
