import random
import time
from dataclasses import replace

import pytest

from gemmscope.engine import InputError
from gemmscope.engine.readers import parse
from gemmscope.engine.sparse import parse_encoding
from gemmscope.engine.sparse.mlir import edits
from gemmscope.engine.sparse.presets import name_of, presets


def attribute(body):
    return f"#sparse_tensor.encoding<{{ {body} }}>"


def random_expression(draw, depth, *, symbolic=False):
    if depth == 0 or draw.random() < 0.2:
        return draw.choice(["p", "q", "2", "3", "4", "1", "0", *([] if symbolic else ["i", "j", "i"])])
    operator = draw.choice(["+", "-", "+", "*", "floordiv", "ceildiv", "mod"])
    left = random_expression(draw, depth - 1, symbolic=symbolic)
    right = random_expression(draw, depth - 1, symbolic=symbolic or operator not in "+-")
    return f"{draw.choice(['', '', '-'])}({left} {operator} {right})"


def evaluate(text, **values):
    return eval(text.replace("floordiv", "//").replace("mod", "%"), values)


@pytest.mark.parametrize("seed", range(4))
def test_simplifying_keeps_an_expressions_value(seed):
    draw, compared = random.Random(seed), 0
    for _ in range(300):
        text = random_expression(draw, 4).replace("ceildiv", "floordiv")
        encoding = parse_encoding(attribute(f"map = [p, q](i, j) -> ({text} : dense, j : dense)"))
        values = {name: draw.randint(1, 50) for name in "ijpq"}
        try:
            expected = evaluate(text, **values)
        except ZeroDivisionError:
            continue
        # Python and MLIR differ on a negative modulus.
        if "mod" not in text or (" - " not in text and "-(" not in text):
            compared += 1
            assert evaluate(encoding.expression_text(encoding.levels[0].expression), **values) == expected, text
    assert compared > 50


@pytest.mark.parametrize(
    ("value", "printed"),
    [
        ("0.1 : f16", "9.997550e-02 : f16"),
        ("0.123456703 : f32", "0.123456702 : f32"),
        ("1234567.0 : f32", "0x4996B438 : f32"),
        ("1.0e99 : f32", "0x7F800000 : f32"),
        ("-0.0", "-0.000000e+00 : f64"),
        ("255 : i8", "-1 : i8"),
        ("255 : ui8", "255 : ui8"),
    ],
)
def test_values_print_as_mlir_prints_them(value, printed):
    assert str(parse_encoding(attribute(f"map = (i) -> (i : dense), explicitVal = {value}")).explicit_value) == printed


@pytest.mark.parametrize(
    ("body", "underlined", "advice"),
    [
        ("map = (i) -> (i : compresed)", "compresed", "did you mean compressed"),
        ("map = (i) -> (k : dense)", "k", "use i"),
        ("map = (i) -> (i / 2 : dense)", "/", "write floordiv"),
        ("map = (i, j) -> (i : dense, j : singleton)", "j : singleton", "must follow a compressed"),
        ("map = (i) -> (i : dense), posWidth = 7", "7", "8, 16, 32 or 64"),
        ("map = (i) -> (i : dense) // n > 0\n", ">", "even inside a comment"),
        ("map = (i) -> (i : dense), explicitVal = 1 : f32", "1 : f32", "write 1.0"),
        (
            "map = (i, j) -> (i floordiv 2 : dense, j floordiv 2 : dense, i mod 2 : dense)",
            "j floordiv 2 : dense",
            "j mod 2",
        ),
        (f"map = (i) -> ({'(' * 5000}i{')' * 5000} : dense)", "(", "limit of 50"),
        (f"map = (i) -> ({'i + ' * 5000}i : dense)", "i", "100 terms"),
    ],
    ids=range(10),
)
def test_errors_underline_the_place_and_say_how_to_mend_it(body, underlined, advice):
    with pytest.raises(InputError, match=advice) as caught:
        parse_encoding(text := attribute(body))
    assert text[slice(*caught.value.span)] == underlined


def test_damaged_text_gives_a_document_with_errors():
    draw, failures = random.Random(0), 0
    body = "map = {a, b, c}(i = a, j = b * 4 + c) -> "
    body += "(a = i : dense, b = j floordiv 4 : dense, c = j mod 4 : structured[2, 4])"
    text = (
        f"#A = {attribute(body + ', explicitVal = #complex.number<:f32 1.0, 0.0>')}\n!T = tensor<4x8xcomplex<f32>, #A>"
    )
    for _ in range(1500):
        at, other = draw.randrange(25, len(text)), draw.randrange(len(text))
        document = parse(
            (text[:at] + text[other : other + draw.choice([0, 1, 8])] + text[at + draw.choice([0, 1, 8]) :]).encode()
        )
        failures += bool(document.problems())
        document.summary()
    assert failures > 700


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            'dimLevelType = ["dense", "compressed"], dimOrdering = affine_map<(i, j) -> (j, i)>, pointerBitWidth = 32',
            "map = (i, j) -> (j : dense, i : compressed), posWidth = 32",
        ),
        (
            'lvlTypes = ["compressed-hi-nu", "singleton_no"]',
            "map = (i, j) -> (i : loose_compressed(nonunique), j : singleton(nonordered))",
        ),
        (
            'lvlTypes = ["dense","dense","compressed24"], dimToLvl = affine_map<(r, c) -> (r, c floordiv 4, c mod 4)>',
            "map = (r, c) -> (r : dense, c floordiv 4 : dense, c mod 4 : structured[2, 4])",
        ),
    ],
)
def test_old_syntax_is_an_error_with_an_upgrade(old, new):
    document = parse(f"// keep\n#A = {attribute(old)}\n".encode())
    assert [problem.code for problem in document.problems()] == ["old-syntax"]
    assert document.repaired().to_bytes().decode() == f"// keep\n#A = {attribute(new)}\n"


FILE = """\ufeff#Bits = 16 : i64
#A = #sparse_tensor.encoding<{\r
  map = (r, c) -> (r : dense,   // rows, é\r
                   c : compressed),\r
  crdWidth = #Bits\r
}>\r
// #Old = #sparse_tensor.encoding<{ broken
#B = #A
func.func @f(tensor<7x?xf16, #B>, tensor<4xf32, #A>, tensor<3xi8, #sparse_tensor.encoding<{map=(i)->(i:dense)}>>)
"""


def test_a_file_lists_its_encodings_and_checks_their_uses():
    document = parse(FILE.encode())
    first, inline = document.summary()["encodings"]
    assert (first["line"], first["aliases"], first["format"]) == (2, ["#A", "#B"], "CSR")
    assert (first["types"], inline["types"]) == (["tensor<7x?xf16>", "tensor<4xf32>"], ["tensor<3xi8>"])
    assert [(each.code, each.line) for each in document.problems()] == [("tensor-type", 9)]
    assert document.study(0).element == ("f16", 2)


def test_an_edit_changes_only_its_part_of_the_attribute():
    document = parse(FILE.encode())
    csc = replace(edits.reordered(document.reading(0).encoding, 1, 0), position_width=32)
    expected = (
        FILE.replace("r : dense", "c : dense")
        .replace("c : comp", "r : comp")
        .replace("#Bits\r", "#Bits, posWidth = 32\r")
    )
    assert document.with_encoding(0, csc).to_bytes().decode() == expected
    blocked = document.with_encoding(0, edits.with_block(edits.with_block(document.reading(0).encoding, 1, 3), 0, 2))
    assert name_of(blocked.reading(0).encoding) == "BSR 2×3"
    assert "r = 7" in blocked.problems()[0].message + blocked.problems()[1].message
    with pytest.raises(InputError, match="would refuse"):
        blocked.with_encoding(0, edits.reordered(blocked.reading(0).encoding, 3, 0))


@pytest.mark.parametrize("rank", [1, 2, 3])
def test_presets_are_valid_and_known_by_name(rank):
    for name, preset in presets(rank).items():
        assert name_of(parse_encoding(preset.text())).startswith(name)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_error_keeps_its_place_after_edits_above_and_beside_it(line_end):
    text = f"\ufeff// é\n#A = {attribute('map = (i) -> (i : dense)')} #B = {attribute('map = (i) -> (i : dens)')}\n"
    document = parse(text.replace("\n", line_end).encode())
    for each in (document, document.with_text(0, attribute(f"// ü{line_end}map = (row) -> (row : compressed)"))):
        (problem,) = each.problems()
        assert each.to_bytes().splitlines()[problem.line - 1][problem.column - 1 :].startswith(b"dens)")


def test_bytes_that_are_not_utf8_survive_an_edit():
    source = b"// \xff\n#A = " + attribute("map = (i) -> (i : dense) // X\n").encode().replace(b"X", b"\xfe\xc3\xa9")
    assert parse(source).with_preset(0, "Sparse vector").to_bytes() == source.replace(b"dense", b"compressed")


def test_finding_a_line_does_not_slow_down_with_the_number_of_edits():
    def seconds(document):
        start = time.process_time()
        assert document.site_on(2000) == 1999
        return time.process_time() - start

    old = attribute('lvlTypes = ["dense"]')
    document = parse("".join(f"#A{at} = {old}\n" for at in range(2000)).encode())
    assert seconds(document.repaired()) < 20 * seconds(document) + 0.05
