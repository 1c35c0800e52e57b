"""Shows the engine's longest-running job in the status bar, with a way to stop it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QToolButton, QWidget

from ...engine.plumbing.words import shortened
from ...widgets.common.parts import label, row
from ...widgets.state.jobs import Jobs

_QUIET_SECONDS = 0.2


class JobProgress(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__(visible=False)
        self._jobs = jobs
        self._title = label(tone="muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(120)
        self.cancel = QToolButton()
        self.cancel.setText("Cancel")
        self.cancel.clicked.connect(jobs.interrupt)
        self.setLayout(row(self._title, self._bar, self.cancel))
        timer = QTimer(self, interval=80)
        timer.timeout.connect(self._poll)
        timer.start()

    def _poll(self) -> None:
        title, fraction, age = self._jobs.progress() or ("", None, 0)
        self.setVisible(age > _QUIET_SECONDS)
        if self.isVisible():
            self._title.setText(shortened(title, 44))
            self._bar.setMaximum(0 if fraction is None else 100)
            self._bar.setValue(int(100 * (fraction or 0)))
