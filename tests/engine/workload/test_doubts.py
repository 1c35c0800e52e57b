"""What a reader cannot be sure of is named, and does not become a figure."""

import gzip

import pytest

from gemmscope.engine import load
from gemmscope.engine.readers import parse
from gemmscope.resources import SAMPLES
from support import SHARED, needs_shared, run


def test_a_command_that_is_commented_out_is_no_call():
    script = b"#!/bin/sh\n# hipblaslt-bench -m 777 -n 2 -k 3\nhipblaslt-bench -m 1 -n 2 -k 3\n"
    assert [str(entry.shape) for entry in parse(script).entries] == ["1x2x3"]


@pytest.mark.parametrize(("doubtful", "clear", "us"), [("1,250", "2,250.5", 2250.5), ("1.250", "2,5", 2.5)])
def test_a_time_whose_mark_disagrees_with_its_column_is_not_guessed(doubtful, clear, us):
    table = parse(f"M;N;K;us\n1;2;3;{doubtful}\n4;5;6;{clear}\n".encode())
    assert [entry.seconds for entry in table.entries] == [None, pytest.approx(us / 1e6)]
    assert [problem.code for problem in table.problems()] == ["unread-time"]


def test_a_last_row_that_is_cut_off_is_left_out():
    table = parse(b"M,N,K,us\n128,256,512,10\n128,256,51")
    assert (len(table.entries), [problem.code for problem in table.problems()]) == (1, ["cut-off"])


def test_calls_that_borrow_a_time_are_counted():
    assert "999 calls have no time" in " ".join(parse(b"M,N,K,us,calls\n1,2,3,10,1\n1,2,3,,999\n").reading.notes)


@needs_shared
@pytest.mark.parametrize(("ending", "ranks"), [(b"", 1), (b"\n", 2)])
def test_only_a_true_copy_of_a_rank_is_left_out(tmp_path, ending, ranks):
    trace = (SHARED / "corpus/reports/profile-torch-trace.json").read_bytes()
    (tmp_path / "rank.json").write_bytes(trace)
    (tmp_path / "rank.json.gz").write_bytes(gzip.compress(trace + ending))
    assert load(tmp_path).summary()["call_count"] == ranks * parse(trace).summary()["call_count"]


def test_a_workload_names_the_release_and_calls_to_the_other_library(capsys, tmp_path):
    (log := tmp_path / "calls.log").write_text("rocblas-bench -f gemm_ex -m 64 -n 64 -k 64 --transposeA T -r bf16_r\n")
    table = tmp_path / "table.csv.gz"
    printed = run(capsys, "workload", log, SAMPLES / "synthetic-library", "--device", "MI300X", "-o", table)[1]
    assert "ROCm 6.4, which is assumed" in printed
    assert "1 GEMM is a call to rocBLAS" in printed
    assert b"bf16" in gzip.decompress(table.read_bytes())
