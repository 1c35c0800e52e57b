import re
import subprocess

import pytest
from emulation import needs

from gemmscope.engine import InputError
from gemmscope.engine.target.names import require_function_name
from support import run

TARGET = "llvm -mcpu=cortex-m55"


def is_accepted(name):
    try:
        require_function_name(name)
    except InputError:
        return False
    return True


@pytest.mark.parametrize("form", ["header", "object", "assembly"])
def test_a_keyword_is_refused_and_nothing_is_written(capsys, tmp_path, form):
    status, _, err = run(capsys, "export", TARGET, "4x4x4", "--name", "int", "-f", form, "-o", tmp_path / "out")
    assert (status, (tmp_path / "out").exists()) == (2, False)
    assert "named int, which is a keyword" in err


def test_reserved_names_are_refused_and_ordinary_ones_are_not():
    taken = "class restrict xor _Bool __aeabi_fmul a__b int8_t INT32_MAX size_t main linux memset fmaf printf a-b é"
    assert not list(filter(is_accepted, taken.split()))
    ordinary = "gemm gemm_t dot layer1 integer Int a workspace string_gemm sine matmul conv top int8_gemm"
    assert all(map(is_accepted, ordinary.split()))


@needs("gcc", "g++")
@pytest.mark.parametrize(("compiler", "language"), [("gcc", "c"), ("g++", "c++")])
def test_every_word_that_the_header_brings_in_is_refused_or_compiles(compiler, language):
    def compiled(source, *options):
        return subprocess.run([compiler, "-x", language, *options, "-"], input=source, capture_output=True, text=True)

    include = "#include <stdint.h>\n"
    words = set(re.findall(r"\b[A-Za-z_]\w*", compiled(include, "-E", "-dD", "-P").stdout))
    assert "int8_t" in words
    declarations = "".join(f"void {word}(const float *a, void *b);\n" for word in filter(is_accepted, words))
    result = compiled(include + declarations, "-fsyntax-only", "-Werror")
    assert result.returncode == 0, result.stderr
