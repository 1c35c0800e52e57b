"""The shape bar, the command line and tables read a typed shape alike."""

import json

import pytest
from PySide6.QtCore import Qt

from gemmscope.engine import InputError, Shape
from gemmscope.engine.readers import parse
from gemmscope.resources import SAMPLES
from support import GRID_SAMPLE, run

FORMS = {
    "128,256,512": Shape(128, 256, 512),
    "128,256,512,2": Shape(128, 256, 512, 2),
    "4096, 1, 4096": Shape(4096, 1, 4096),
    "4,096, 1, 4,096": Shape(4096, 1, 4096),
    "4096×1×4096": Shape(4096, 1, 4096),
    "4,096 x 1 x 14,336": Shape(4096, 1, 14336),
    "(64, 32, 16)": Shape(64, 32, 16),
    "m=4096 n=1 k=4096": Shape(4096, 1, 4096),
    "K=4k, N=7, M=1.5k, batch=3": Shape(1536, 7, 4096, 3),
    "4kx1x4K": Shape(4096, 1, 4096),
}


def type_in(qtbot, window, axis, text):
    field = window.shape_bar.fields[axis]
    field.selectAll()
    field.insert(text)
    qtbot.keyClick(field, Qt.Key.Key_Return)
    return window.context.shape


@pytest.mark.parametrize(("text", "shape"), FORMS.items())
def test_each_form_gives_one_shape_everywhere(qtbot, window, capsys, text, shape):
    assert type_in(qtbot, window, "n", text) == shape
    assert parse(f'shape,calls\n"{text}",2\n'.encode()).entries[0].shape == shape
    for words in ([text], text.split()):
        answers = json.loads(run(capsys, "select", GRID_SAMPLE, *words, "8x8x8", "--json")[1])
        assert [answer["shape"] for answer in answers] == [str(shape), "8x8x8"]


@pytest.mark.parametrize(("text", "size"), [("4k", 4096), ("4,096", 4096), ("1,000,000", 10**6), (" 77 ", 77)])
def test_one_size_changes_only_its_own_field(qtbot, window, text, size):
    before = window.context.shape
    assert type_in(qtbot, window, "k", text) == Shape(before.m, before.n, size)
    assert parse(f'm,n,k\n1,2,"{text}"\n'.encode()).entries[0].shape == Shape(1, 2, size)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("16,384, 128, 512", "could be 16384x128x512 or 16x384x128x512"),
        ("4,096,1,4,096", "not a shape"),
        ("64,64", "one whole number"),
        ("m=4 n=4", "lacks K"),
        ("m=4 n=4 k=4 m=5", "M twice"),
        ("1.000", "could be 1 or 1000"),
        ("0.3k", "whole number"),
    ],
)
def test_an_ambiguous_or_partial_form_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        Shape(1, 1, 1).retyped("m", text)


@pytest.mark.parametrize("path", [GRID_SAMPLE, SAMPLES / "synthetic-library"], ids=["file", "library"])
def test_a_pasted_command_becomes_the_query_until_it_is_forgotten(qtbot, window, view, path):
    type_in(qtbot, window, "m", "hipblaslt-bench -m 6144 -n 64 -k 4096 --transA T -r bf16_r --beta 1 --workspace 0")
    if bar := getattr(view, "query", None):
        bar.set_gpu(view.document.gpu("MI300X"))
    qtbot.waitUntil(lambda: "a workspace of 0 MiB" in str(view.answer))
    assert (view.answer.shape, "beta 1" in str(view.answer)) == (Shape(6144, 64, 4096), True)
    (bar or view).call.button.click()
    qtbot.waitUntil(lambda: "a workspace of 128 MiB" in str(view.answer))
