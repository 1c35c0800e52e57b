"""What the window remembers between runs."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QMainWindow

from ...engine.plumbing.files import user_folder

_VERSION = 1
_MOST_RECENT = 10
SCHEMES = ("system", "light", "dark")


class Settings:
    """The file can be edited by hand, so a value of the wrong type counts as absent."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_folder()
        self.recovery_folder, self.store_path = self.folder / "recovery", self.folder / "results.sqlite"
        self._stored = QSettings(str(self.folder / "window.ini"), QSettings.Format.IniFormat)
        self._stored.setValue("version", _VERSION)

    @property
    def recent(self) -> list[Path]:
        stored = self._stored.value("recent")
        paths = stored if isinstance(stored, list) else [stored]
        return [Path(path) for path in paths if isinstance(path, str) and path and "\0" not in path]

    def remember(self, path: Path) -> None:
        self._stored.sync()  # Another window may have opened files since.
        self._stored.setValue("recent", [str(each) for each in dict.fromkeys([path, *self.recent])][:_MOST_RECENT])
        self._stored.sync()

    @property
    def scheme(self) -> str:
        return scheme if (scheme := self._stored.value("scheme")) in SCHEMES else SCHEMES[0]

    @scheme.setter
    def scheme(self, scheme: str) -> None:
        self._stored.setValue("scheme", scheme)

    def save_layout(self, window: QMainWindow, workbench: QMainWindow) -> None:
        self._stored.setValue("geometry", window.saveGeometry())
        self._stored.setValue("docks", workbench.saveState(_VERSION))
        self._stored.sync()

    def restore_layout(self, window: QMainWindow, workbench: QMainWindow) -> None:
        if isinstance(geometry := self._stored.value("geometry"), QByteArray):
            window.restoreGeometry(geometry)
        if isinstance(docks := self._stored.value("docks"), QByteArray):
            workbench.restoreState(docks, _VERSION)
