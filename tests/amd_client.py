"""Stands in for hipblaslt-bench and rocblas-bench, printing their documented output.

Solution 501 is the fastest and 500 the library's pick. 502 is wrong, 666 crashes and 777 hangs.
"""

import os
import sys
import time
from pathlib import Path

words = sys.argv[1:]
options = dict(zip(words, [*words[1:], ""], strict=True))
with Path(sys.argv[0]).with_name("log").open("a") as log:
    print(os.getpid(), *words, os.environ.get("HIPBLASLT_TUNING_FILE", ""), file=log)
is_lite, device = "hipblaslt" in Path(sys.argv[0]).name, options.get("--device", "0")
print("hipBLASLt version: 1201\nhipBLASLt git version: 0123abcd" if is_lite else "rocBLAS version: 4.4.1")
print(f"Query device success: there are 2 devices. (Target device ID is {device})")
print(f"Device ID {device} : Test GPU {device} gfx942:sramecc+:xnack-\nwith 206.1 GB memory, max. SCLK 2100 MHz\n")
m, n, k = (int(options[f"-{size}"]) for size in "mnk")
is_checked = "--verify" in options or "--norm_check" in options
chosen = [500, 501, 502] if options.get("--algo_method") == "all" else [int(options.get("--solution_index", 500))]


def report(place, index):
    if index == 666:
        os.abort()
    time.sleep(100 * (index == 777))
    microseconds = (5 + 2 * m * n * k / 4e8) * (0.8 if index == 501 else 1)
    columns = {"transA": "T", "transB": "N", "batch_count": options.get("--batch_count", 1), "m": m, "n": n, "k": k}
    columns |= {"alpha": 1, "beta": 0, "lda": k, "ldb": k, "ldc": m}
    columns |= {f"{role}_type": options.get(f"--{role}_type", "f32_r") for role in ("a", "b", "c", "d", "compute")}
    columns |= {f"{'hipblaslt' if is_lite else 'rocblas'}-Gflops": 2e-3 * m * n * k / microseconds, "us": microseconds}
    if is_checked:
        columns["norm_error" if is_lite else "norm_error_1"] = 0.5 if index == 502 else 1e-7
    print(f"[{place}]:" * is_lite + ",".join(columns))
    print("    " + ",".join(map(str, columns.values())))
    if "--print_kernel_info" in options:
        name = f"Cijk_Alik_Bljk_BBS_BH_MT{64 * (index - 499)}x64x32_SN"
        print(f"    --Solution index: {index}\n    --Solution name:  {name}_GSU1\n    --kernel name:    {name}")


for place, index in enumerate(chosen):
    report(place, index)
if len(chosen) > 1:
    print("Winner: ")
    report(1, 501)
