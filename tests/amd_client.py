"""Stands in for hipblaslt-bench and rocblas-bench, printing their documented output.

Solution 501 is the fastest and 500 the library's pick. 502 is wrong, 666 crashes and 777 hangs.
An option that the real client lacks is refused.

An `install.json` beside the program replaces those solutions with an install's: its `architecture`, and `solutions`,
which gives each global index a name and a factor for the time. An index that it lacks is refused.
"""

import json
import os
import sys
import time
from pathlib import Path

_BOTH = """-m -n -k --lda --ldb --ldc --ldd --stride_a --stride_b --stride_c --stride_d --alpha --beta -f -r
    --a_type --b_type --c_type --d_type --compute_type
    --batch_count --iters --cold_iters --solution_index --device --workspace"""
WITH_VALUE = {
    "hipblaslt-bench": f"""{_BOTH} --transA --transB --compute_input_typeA --compute_input_typeB --algo_method
        --rotating --activation_type --bias_type --bias_source --aux_type
        --scaleA --scaleB --scaleC --scaleD --api_method""",
    "rocblas-bench": f"{_BOTH} --transposeA --transposeB --verify --algo --flags --math_mode --flush_memory_size",
}
SWITCHES = {
    "hipblaslt-bench": """--verify --any_stride --swizzleA --swizzleB --bias_vector --scaleAlpha_vector --amaxD --use_e
        --gradient --grouped_gemm --print_kernel_info""",
    "rocblas-bench": "--outofplace",
}


def options_of(client, arguments):
    options, words = {}, iter(arguments)
    for word in words:
        if word in SWITCHES[client].split():
            options[word] = ""
        elif word not in WITH_VALUE[client].split():
            sys.exit(f"Option {word} is not defined.")
        elif (value := next(words, "--")).startswith("--"):
            sys.exit(f"Missing required value for parameter {word}")
        else:
            options[word] = value
    return options


def solution(install, is_lite, index):
    """Its name and the factor for its time. rocBLAS counts from 1, and some releases negate that."""
    if install:
        return install["solutions"].get(str(index if is_lite else abs(index) - 1)) or sys.exit("No such solution.")
    if index == 666:
        os.abort()
    time.sleep(100 * (index == 777))
    return f"Cijk_Alik_Bljk_BBS_BH_MT{64 * (index - 499)}x64x32_SN_GSU1", 0.8 if index == 501 else 1


def report(options, is_lite, place, index, install):
    name, factor = solution(install, is_lite, index)
    m, n, k = (int(options[f"-{size}"]) for size in "mnk")
    microseconds = (5 + 2 * m * n * k / 4e8) * factor
    a, b = (options.get(f"--trans{side}" if is_lite else f"--transpose{side}", "N") for side in "AB")
    types = {f"{role}_type": options.get(f"--{role}_type", "f32_r") for role in ("a", "b", "c", "d", "compute")}
    columns = {"transA": a, "transB": b, "batch_count": options.get("--batch_count", 1), "m": m, "n": n, "k": k}
    columns |= {"alpha": 1, "beta": options.get("--beta", 0)}
    packed = {"lda": m if a == "N" else k, "ldb": k if b == "N" else n, "ldc": m}
    columns |= {name: options.get(f"--{name}", size) for name, size in packed.items()}
    if is_lite:
        columns |= types | {"bias_vector": int("--bias_vector" in options)}
    columns |= {f"{'hipblaslt' if is_lite else 'rocblas'}-Gflops": 2e-3 * m * n * k / microseconds, "us": microseconds}
    if "--verify" in options:
        columns["norm_error" if is_lite else "norm_error_1"] = 0.5 if index == 502 else 1e-7
    print((f"[{place}]:" if is_lite else "") + ",".join(columns))
    print("    " + ",".join(map(str, columns.values())))
    if "--print_kernel_info" in options:
        kernel = name.removesuffix("_GSU1")
        print(f"    --Solution index: {index}\n    --Solution name:  {name}\n    --kernel name:    {kernel}")


def main():
    program, words = Path(sys.argv[0]), sys.argv[1:]
    options, is_lite = options_of(program.name, words), "hipblaslt" in program.name
    variables = [value for name, value in os.environ.items() if name.startswith(("HIPBLASLT_TUNING", "TENSILE_"))]
    with program.with_name("log").open("a") as log:
        print(os.getpid(), *words, *variables, file=log)
    device, shown = options.get("--device", "0"), os.environ.get("HIP_VISIBLE_DEVICES", "0,1").split(",")
    print("hipBLASLt version: 1201\nhipBLASLt git version: 0123abcd" if is_lite else "rocBLAS version: 4.4.1")
    print(f"Query device success: there are {len(shown)} devices. (Target device ID is {device})")
    described = program.with_name("install.json")
    install = json.loads(described.read_text()) if described.exists() else {}
    gpu = install.get("architecture", "gfx942")
    print(f"Device ID {device} : Test GPU {device} {gpu}:sramecc+:xnack-\nwith 206.1 GB memory, max. SCLK 2100 MHz\n")
    every = list(map(int, install["solutions"])) if install else [500, 501, 502]
    chosen = every if options.get("--algo_method") == "all" else [int(options.get("--solution_index", every[0]))]
    for place, index in enumerate(chosen):
        report(options, is_lite, place, index, install)
    if len(chosen) > 1:
        print("Winner: ")
        best = min(chosen, key=lambda index: solution(install, is_lite, index)[1])
        report(options, is_lite, chosen.index(best), best, install)


if __name__ == "__main__":
    main()
