"""Tables of shapes, and AITER's and gradlib's tuned tables."""

from pathlib import Path

import pytest

from gemmscope.app.cli import main
from gemmscope.engine.plumbing.errors import InputError
from gemmscope.engine.readers import load, parse
from gemmscope.engine.workload.document import Workload
from gemmscope.engine.workload.sources.source import ReadOptions

AITER = """gfx,cu_num,M,N,K,bias,dtype,outdtype,scaleAB,libtype,solidx,us,kernelName,tflops
gfx942,304,8,512,256,False,torch.bfloat16,torch.bfloat16,False,hipblaslt,71,9,Cijk_slow,1
gfx942,304,8,512,256,False,torch.bfloat16,torch.bfloat16,False,hipblaslt,72,5,Cijk_fast,1
gfx942,80,8,512,256,False,torch.bfloat16,torch.bfloat16,False,asm,3,20,tiny,1
gfx942,80,16,512,256,True,torch.bfloat16,torch.float32,False,triton,0,inf
"""


def read(text: str) -> Workload:
    workload = parse(text.encode())
    assert isinstance(workload, Workload)
    return workload


def shapes(workload: Workload) -> list[str]:
    return [str(entry.shape) for entry in workload.entries]


def test_aiter_rows_keep_their_gpu_and_their_winner() -> None:
    workload = read(AITER)
    assert [
        (str(each.shape), str(each.kind), str(each.gpu), each.seconds, each.global_index, each.kernel_names)
        for each in workload.entries
    ] == [
        ("512x8x256", "bf16 TN", "gfx942:304", 5e-6, 72, ("Cijk_fast",)),
        ("512x8x256", "bf16 TN", "gfx942:80", 20e-6, None, ("asm: tiny",)),
        ("512x16x256", "bf16→f32 TN +bias", "gfx942:80", None, None, ("triton",)),
    ]
    assert [(each.code, each.line) for each in workload.problems()] == [("unread-time", 5)]


def test_gradlib_gives_tokens_as_n_and_times_in_milliseconds() -> None:
    (entry,) = read("M,N,K,libtype,solidx,soltimes,indtype\n512,8,256,hipblaslt,9,0.5,torch.float16\n").entries
    assert (str(entry.shape), str(entry.kind), entry.seconds, entry.global_index) == ("512x8x256", "f16 TN", 5e-4, 9)


def test_an_untuned_list_is_known_by_its_name(tmp_path: Path) -> None:
    (path := tmp_path / "a4w4_blockscale_untuned_gemm.csv").write_text("M,N,K\n8,512,256\n")
    workload = load(path)
    assert isinstance(workload, Workload)
    assert [(str(each.shape), each.kind.a_type) for each in workload.entries] == [("512x8x256", "f4")]


@pytest.mark.parametrize(
    "text",
    [
        "# Shapes\n\n| K | M | N |\n|--:|:-:|---|\n| 7 | **5** | `6` |\n\nAnd:\n\n|a|b|c|\n|-|-|-|\n|1|2|3|\n",
        "M | N | K\n--- | --- | ---\n5 | 6 | 7\n",
        "M  N  K  time (us)\n-- -- -- ---\n5  6  7  1.5\n",
        "K_dim,M_dim,N_dim\n7,5,6\n",
        "Shapes\nM,N,K\n5,6,7\n",
        "7B model\n5,6,7\n",
    ],
)
def test_each_layout_gives_the_same_gemm(text: str) -> None:
    assert shapes(read(text)) == ["5x6x7"]


def test_spaced_numbers_with_no_header_are_a_tensor() -> None:
    assert parse(b"# M N K value\n1 2 3 4\n2 2 3 5\n").kind == "tensor"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("rows,inner,columns\n5,7,6\n", 1, "name the columns"),
        ("MxKxN\n5x7x6\n", 1, "name the columns"),
        ("5,6,seven\n8,8,8\n", 1, "K must be a number"),
        ("5x6xseven\n8x8x8\n", 1, "not a shape"),
        ("M N K calls us\n5 6 7 1 2\n5 6 7 2\n", 3, "4 of 5 columns"),
    ],
)
def test_what_would_need_a_guess_is_refused_at_its_line(text: str, line: int, words: str) -> None:
    with pytest.raises(InputError, match=words) as caught:
        read(text)
    assert caught.value.line == line


def test_a_table_accounts_for_its_columns_and_its_order() -> None:
    workload = read("name,M,N,K,num_calls,TFLOPS\nqkv,5,6,7,3,1\n")
    used, ignored, order = workload.reading.notes
    assert used == "Columns used: name (as layer), M, N, K and num_calls (as calls)."
    assert ignored == "Columns ignored: TFLOPS."
    assert "order of the file" in order
    assert (workload.entries[0].layer, workload.entries[0].calls) == ("qkv", 3)


@pytest.mark.parametrize(("text", "shape"), [("M,N,K\n5,6,7\n", "6x5x7"), (AITER, "8x512x256")])
def test_m_and_n_can_be_swapped(text: str, shape: str) -> None:
    assert shapes(Workload.read(text.encode(), None, ReadOptions(swaps_m_and_n=True)))[0] == shape


@pytest.mark.parametrize("time", ["1450.25", "1450,25", "1.450,25", "1,450.25", "1 450,25"])
def test_a_time_may_group_its_thousands(time: str) -> None:
    assert read(f"M;N;K;us\n5;6;7;{time}\n").entries[0].seconds == pytest.approx(1450.25e-6)


def test_a_bad_time_costs_only_itself() -> None:
    workload = read("M,N,K,us\n5,6,7,failed\n8,8,8,2\n")
    assert [entry.seconds for entry in workload.entries] == [None, 2e-6]
    assert [(each.code, each.line) for each in workload.problems()] == [("unread-time", 2)]


@pytest.mark.parametrize(("column", "calls", "seconds"), [("run", 2, 20e-6), ("solution", 1, 10e-6)])
def test_repeats_add_up_and_rivals_keep_the_fastest(column: str, calls: int, seconds: float) -> None:
    (entry,) = read(f"M,N,K,{column},us\n5,6,7,1,30\n5,6,7,2,10\n").entries
    assert (entry.calls, entry.seconds) == (calls, pytest.approx(seconds))


@pytest.mark.parametrize(
    "text",
    [
        AITER,
        "layer,M,N,K,bias,calls,us\nqkv,5,6,7,1,3,2.5\nup,5,6,7,0,2,\n",
        "M,N,K,transposes\n5,6,7,TN\n",
        "hipblaslt-bench -m 64 -n 8 -k 32 --transA T --lda 40 --beta 1 --a_type f8_r --b_type bf8_r --c_type f16_r"
        " --d_type f16_r --scaleA 1 --scaleB 1 --bias_vector --activation_type relu\n"
        "hipblaslt-bench -m 64 -n 8 -k 32 -r f32_r --compute_type xf32_r --batch_count 3\n",
    ],
)
def test_an_export_reads_back_to_the_same_gemms(text: str, tmp_path: Path) -> None:
    def gemms(workload: Workload) -> set[tuple[object, ...]]:
        return {
            (each.shape, str(each.kind), str(each.kind.call), each.calls, each.seconds, each.gpu, each.layer)
            for each in workload.entries
        }

    (given := tmp_path / "given.txt").write_text(text)
    assert main(["workload", str(given), "-o", str(table := tmp_path / "table.csv")]) == 0
    assert gemms(read(table.read_text())) == gemms(read(text))
