"""The manual's examples run as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT

EXAMPLES = [
    pytest.param(language, code, id=f"{page.stem}-{language}")
    for page in sorted((ROOT / "docs").glob("*.md"))
    for language, code in re.findall(r"(?ms)^```(sh|python)\n(.*?)^```", page.read_text())
]


@pytest.mark.parametrize(("language", "code"), EXAMPLES)
def test_example(language, code, tmp_path):
    (tmp_path / "resources").symlink_to(ROOT / "resources")
    command = ["bash", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
