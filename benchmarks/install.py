"""From opening a compiled library's folder to a first pick, against only unpacking the table that answers.

.venv/bin/python benchmarks/install.py FOLDER

FOLDER holds the .dat files of hipBLASLt for gfx90a.
"""

import gc
import sys

import msgpack
from harness import Report, medians

from gemmscope.engine import load

CALL = "hipblaslt-bench -m 6000 -n 100 -k 4000 --transA T --transB N -r f32_r --bias_vector"


def first_pick(folder: str) -> object:
    (pick,) = load(folder).select_calls([CALL], device="gfx90a:110")
    return pick.path, pick.name, pick.global_index


def unpack(packed: bytes) -> None:
    gc.disable()
    msgpack.unpackb(packed, strict_map_key=False)
    gc.enable()


def main(folder: str) -> int:
    packed, report = first_pick(folder)[0].read_bytes(), Report()
    ours, bare = medians(lambda: first_pick(folder), lambda: unpack(packed), rounds=11)
    what = f"a first pick from a {len(packed) / 1e6:.1f} MB table: {ours * 1e3:.0f} ms against {bare * 1e3:.0f} ms"
    report.at_most(what, ours / bare, 3, "× unpackb")
    return report.missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
