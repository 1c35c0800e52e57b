"""Helpers for tests that link kernels into programs and run them."""

import shutil

import pytest


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {' and '.join(programs)}")


def llvm_globals(arrays):
    return "".join(
        f'@{name} = global [{len(data)} x i8] c"' + "".join(f"\\{byte:02x}" for byte in data) + '", align 16\n'
        for name, data in arrays.items()
    )


def aarch64_start(calls, output):
    """llvmlite has no assembler for other machines, so system calls are opcodes in an array."""
    return f"""
    ; mov x8, 64; svc 0; mov x0, 0; mov x8, 93; svc 0
    @write_and_exit = constant [5 x i32] [i32 u0xD2800808, i32 u0xD4000001, i32 u0xD2800000, i32 u0xD2800BA8,
        i32 u0xD4000001], section ".text.system", align 4
    define void @_start() nounwind {{
        {calls}
        call void @write_and_exit(i64 1, {output})
        unreachable
    }}"""
