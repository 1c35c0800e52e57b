import subprocess
import sys

import pytest

from support import SHARED, needs_shared


@needs_shared
@pytest.mark.parametrize(
    "kind", ["logic", "libraries", "prediction", "reports", "traces", "models", "mlgo", "sparse", "targets", "blas"]
)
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
