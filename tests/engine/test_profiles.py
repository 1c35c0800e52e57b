"""PyTorch, rocprof and TraceLens profiles."""

import gzip
import json
import random

import pytest

from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.plumbing.progress import CancelledError, observed_by
from gemmscope.engine.workload.document import read_workload
from gemmscope.engine.workload.sources.profiles import streams
from gemmscope.engine.workload.sources.source import ReadOptions

KERNEL = "Cijk_Alik_Bljk_BBS_BH_Bias_HA_S_SAV_UserArgs_MT64x32x64_MI16x16x1_SN"
OTHER_KERNEL = KERNEL.replace("MT64x32", "MT32x32")
DEVICE = {"name": "AMD Instinct MI300X VF", "numSms": 304, "computeMajor": 9, "computeMinor": 4, "warpSize": 64}
X, W = ([96, 256], [256, 1]), ([256, 128], [1, 256])
SCALAR = ([], [])
SECRET = "hipblaslt-bench -m hunter2 -n 1 -k 1"


def event(category, name, number, duration=10, **arguments):
    return {"ph": "X", "cat": category, "name": name, "ts": 100 * number, "dur": duration, "args": arguments}


def operator(number, name="aten::mm", tensors=(X, W), values=None):
    inputs = {"Input Dims": [each[0] for each in tensors], "Input Strides": [each[1] for each in tensors]}
    inputs |= {"Input type": ["c10::BFloat16"] * len(tensors), "Concrete Inputs": values or [""] * len(tensors)}
    return event("cpu_op", name, number, 50, **{"External id": number}, **(inputs if tensors else {}))


def launch(number, name=KERNEL):
    link = {"External id": number, "correlation": number}
    return event("cuda_runtime", "hipExtModuleLaunchKernel", number, kernel=name, **link)


def call(number, *arguments, duration=10, **options):
    kernel = event("kernel", KERNEL, number, duration, correlation=number, grid=[6 * 256, 3, 1], block=[256, 1, 1])
    return [operator(number, *arguments, **options), launch(number), kernel]


def saved(path, events, **keys):
    text = json.dumps({**keys, "deviceProperties": [DEVICE], "traceEvents": events}).encode()
    path.write_bytes(gzip.compress(text) if path.suffix == ".gz" else text)
    return path


@pytest.mark.parametrize("name", ["trace.json", "trace.json.gz"])
def test_calls_add_up_with_their_kernel_split_and_gpu(tmp_path, name):
    events = [*call(1), *call(2, duration=30), event("kernel", "softmax", 3, 60)]
    workload = load(saved(tmp_path / name, events[::-1]))
    (entry,) = workload.entries
    assert (entry.shape, str(entry.kind), entry.calls, entry.split) == (Shape(128, 96, 256), "bf16 TN", 2, 3)
    assert (entry.kernel_names, entry.gpu.name) == ((KERNEL,), "MI300X")
    assert (entry.seconds, workload.reading.gpu_seconds) == pytest.approx((20e-6, 100e-6))


@pytest.mark.parametrize(
    ("name", "tensors", "values", "shape", "kind"),
    [
        ("aten::mm", [([96, 256], [1, 96]), ([256, 128], [128, 1])], None, "128x96x256", "bf16 NT"),
        ("aten::mm", [X, W, ([96, 128], [1, 96])], None, "96x128x256", "bf16 TN"),
        ("aten::mm", [X, W, SCALAR], ["", "", "6"], "128x96x256", "bf16→f32 TN"),
        ("aten::bmm", [([4, 9, 8], [72, 8, 1]), ([4, 8, 1], [8, 1, 8])], None, "9x1x8x4", "bf16 TN"),
        ("aten::addmm", [([128], [1]), X, W, SCALAR, SCALAR], None, "128x96x256", "bf16 TN +bias"),
        ("aten::addmm", [([96, 128], [128, 1]), X, W, SCALAR, SCALAR], None, "128x96x256", "bf16 TN"),
        ("aiter::gemm_a16w16", [X, ([128, 256], [256, 1]), SCALAR], None, "128x96x256", "bf16 TN"),
    ],
)
def test_operators_become_column_major_calls(tmp_path, name, tensors, values, shape, kind):
    (entry,) = load(saved(tmp_path / "trace.json", call(1, name, tensors, values))).entries
    assert (str(entry.shape), str(entry.kind)) == (shape, kind)


def test_a_launch_without_an_id_belongs_to_the_innermost_operator_of_its_thread(tmp_path):
    outer, inner = operator(1, "aten::linear") | {"dur": 900}, operator(2) | {"dur": 200}
    ended, elsewhere = operator(3, "aten::empty") | {"dur": 1}, operator(4, "aten::add") | {"ts": 340, "tid": 7}
    events = [event("cuda_runtime", "hipLaunchKernel", 3.5, correlation=9), event("kernel", KERNEL, 9, correlation=9)]
    assert load(saved(tmp_path / "trace.json", [outer, inner, ended, elsewhere, *events])).entries[0].calls == 1


def test_kernels_without_shapes_are_listed_with_reasons(tmp_path):
    events = [*call(1, tensors=()), *call(2, "aten::miopen_convolution"), event("kernel", KERNEL, 3)]
    workload = load(saved(tmp_path / "trace.json", events))
    reasons = {kernel.reason for kernel in workload.reading.shapeless}
    assert reasons == {"recorded without shapes", "convolution", "launched before recording began"}
    assert "record_shapes=True" in workload.problems()[0].message


def test_a_replay_is_joined_to_its_capture_only_where_that_is_certain(tmp_path):
    kernels = [event("kernel", name, 2 + at, correlation=7) for at, name in enumerate([KERNEL, OTHER_KERNEL])]
    replay = saved(tmp_path / "replay.json", [event("cuda_runtime", "hipGraphLaunch", 1, correlation=7), *kernels])
    assert [kernel.reason for kernel in load(replay).reading.shapeless] == ["graph replay"] * 2
    small = [([8, 256], [256, 1]), W]
    graph = [operator(1), launch(1), operator(2, tensors=small), launch(2, OTHER_KERNEL)]
    options = ReadOptions(capture=saved(tmp_path / "capture.json", graph))
    joined = read_workload(replay, options)
    assert {entry.shape.n: entry.kernel_names for entry in joined.entries} == {96: (KERNEL,), 8: (OTHER_KERNEL,)}
    assert not joined.reading.shapeless
    saved(options.capture, [*graph, operator(3), launch(3), operator(4), launch(4, OTHER_KERNEL)])
    unsure = read_workload(replay, options)
    assert (unsure.entries, unsure.problems()[0].code) == ([], "capture-mismatch")


def test_a_folder_of_ranks_is_one_workload(tmp_path):
    for name in ("rank0.json", "rank0.json.gz", "rank1.json.gz"):
        saved(tmp_path / name, call(1))
    shares = []
    with observed_by(shares.append):
        assert [entry.calls for entry in load(tmp_path).entries] == [2]
    assert [share for share in shares if share] == [0.5, 1]


@pytest.mark.parametrize("first_key", ["metadata", "traceName", "environment"])
def test_every_cut_is_refused_without_quoting_metadata(tmp_path, first_key):
    path = saved(tmp_path / "trace.json", call(1), **{first_key: {"command": SECRET}})
    whole = path.read_bytes()
    assert "hunter2" not in repr(load(path).reading)
    for end in range(1, len(whole)):
        path.write_bytes(whole[:end])
        with pytest.raises(InputError) as caught:
            load(path)
        assert "hunter" not in str(caught.value)
        assert end < 2 or "cut short" in str(caught.value)


def test_events_after_long_metadata_are_found(tmp_path):
    assert load(saved(tmp_path / "trace.json", call(1), environment=f"{SECRET}\n" * 50_000)).entries[0].calls == 1


def test_pieces_may_end_anywhere(tmp_path, monkeypatch):
    draw = random.Random(5)
    texts = ["".join(draw.choices(['"', "\\", "}, {", "]", "[", "é"], k=9)) for _ in range(60)]
    events = [each for at, text in enumerate(texts, 1) for each in (*call(at), event("x", text, at, a=[{}, {}]))]
    path = saved(tmp_path / "trace.json", events, metadata={"list": [{text: text} for text in texts]})
    for size in (7, 100, 1000, 9000):
        monkeypatch.setattr(streams, "PIECE_BYTES", size)
        assert load(path).entries[0].calls == 60


def test_the_limit_holds_after_decompression_and_reading_can_be_cancelled(tmp_path, monkeypatch):
    def cancel(_):
        raise CancelledError

    path = saved(tmp_path / "trace.json.gz", call(1), metadata=" " * 100_000)
    with observed_by(cancel), pytest.raises(CancelledError):
        load(path)
    monkeypatch.setattr(streams, "MAX_PROFILE_BYTES", 50_000)
    with pytest.raises(InputError, match="over the limit"):
        load(path)


DISPATCH = {"start_timestamp": 5, "end_timestamp": 2005, "dispatch_info": {"kernel_id": 1, "agent_id": {"handle": 2}}}
PROCESS = {
    "buffer_records": {"hip_api": [{}], "kernel_dispatch": [DISPATCH] * 2},
    "kernel_symbols": [{"kernel_id": 1, "formatted_kernel_name": KERNEL}, {"kernel_id": 2, "kernel_name": "gemm"}],
}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"rocprofiler-sdk-tool": [PROCESS]}),
        f'"Kernel_Name","Start_Timestamp","End_Timestamp"\n"{KERNEL}.kd",0,1000\n"{KERNEL}",1000,4000\n',
        f"Index,KernelName,BeginNs,EndNs\r\n0,{KERNEL} [clone .kd],0,1000\r\n1,{KERNEL},0,3000\r\n",
        f'Name,Calls,TotalDurationNs\n{KERNEL},2,4000\n"add<a, b>",1,7\n',
    ],
)
def test_rocprof_gives_names_and_times(tmp_path, text):
    (path := tmp_path / "results").write_text(text)
    assert [kernel[:3] for kernel in load(path).reading.shapeless] == [(KERNEL, 2, 4e-6)]


def test_a_row_of_totals_is_no_kernel(tmp_path):
    (path := tmp_path / "stats.csv").write_text(f"Name,Calls,TotalDurationNs\n{KERNEL},2,4000\nTotal,2,4000\n")
    assert load(path).reading.gpu_seconds == 4e-6


def test_a_trace_behind_other_text_reaches_no_other_reader(tmp_path):
    path = saved(tmp_path / "trace.json", call(1), metadata=SECRET)
    path.write_text(f"saved:\n{path.read_text()}")
    with pytest.raises(InputError, match="not valid JSON near byte 0"):
        load(path)


def test_tracelens_rows_are_exchanged_and_a_bad_one_is_named(tmp_path):
    heading = "name,param: M,param: N,param: K,param: dtype_A_B,param: transpose,Kernel Time (µs)_sum,name_count\n"
    row = """aten::mm,96,128,256,"('c10::Half', 'c10::Half')","(True, False)",50,4\n"""
    (path := tmp_path / "GEMM.csv").write_text(heading + row + row.replace("Half", "Quarter"), encoding="utf-8")
    workload = load(path)
    (entry,) = workload.entries
    assert (str(entry.shape), str(entry.kind), entry.calls, entry.seconds) == ("128x96x256", "f16 TN", 4, 12.5e-6)
    assert [problem.line for problem in workload.problems()] == [3]
