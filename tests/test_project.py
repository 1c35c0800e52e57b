import ast
import subprocess
import sys

import pytest

from support import ROOT, SHARED, needs_shared

LAYERS = ["app", "widgets", "engine", "resources"]


def imports(path):
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            yield ".".join([*base, node.module or ""])


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_go_one_way(layer):
    barred = {*LAYERS[: LAYERS.index(layer)], "gemmscope"}
    if layer in ("engine", "resources"):
        barred |= {"PySide6", "pyqtgraph", "qtawesome", "shiboken6"}
    for path in (ROOT / layer).rglob("*.py"):
        found = set(imports(path))
        assert not barred & {name.split(".")[0] for name in found}, path
        assert layer != "widgets" or "engine.files" not in found, path


@needs_shared
@pytest.mark.parametrize("kind", ["logic", "mlgo", "sparse", "targets", "blas"])
def test_answers_agree_with_upstream(kind):
    result = subprocess.run([sys.executable, SHARED / "conformance.py", kind], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_this_pyside_keeps_its_references_to_none(qtbot):
    from PySide6.QtWidgets import QWidget

    qtbot.addWidget(widget := QWidget())
    before = sys.getrefcount(None)
    for _ in range(1000):
        widget.update()
    assert sys.getrefcount(None) > before - 500
