"""File dialogs."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from ...engine.readers import READERS


def ask_save_path(parent: QWidget, title: str, name: str, filters: Sequence[tuple[str, str]]) -> Path | None:
    """`filters` are descriptions with their suffixes. A name typed without one gets that of the chosen filter."""
    suffix_of = {f"{description} (*{suffix})": suffix for description, suffix in filters}
    dialog = QFileDialog(parent, title, name, ";;".join(suffix_of))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(filters[0][1])
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffix_of[chosen]))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def ask_open_paths(parent: QWidget, folder: Path | None, title: str = "Open") -> list[Path]:
    patterns = " ".join(dict.fromkeys(" ".join([*(reader.patterns for reader in READERS), "*.gz"]).split()))
    filters = [
        f"All supported ({patterns})",
        *(f"{each.description} ({each.patterns})" for each in READERS),
        "All files (*)",
    ]
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(folder or ""), ";;".join(filters))
    return list(map(Path, names))


def ask_folder(parent: QWidget, title: str) -> Path | None:
    return Path(name) if (name := QFileDialog.getExistingDirectory(parent, title)) else None
