"""Runs the real window in this process and watches how long its event loop is kept waiting."""

import time
from collections.abc import Callable, Mapping
from itertools import pairwise
from pathlib import Path

from gemmscope.app.window.desktop import collect_garbage, share_interpreter, start_qt


class Driver:
    def __init__(self, home: Path) -> None:
        self.application = start_qt()
        from gemmscope.app.window.main_window import MainWindow
        from gemmscope.app.window.settings import Settings

        self.window = MainWindow(Settings(home))
        share_interpreter()
        self.window.show()
        self.longest_stall = 0.0
        self.run(lambda: None, self.window.windowHandle().isExposed)

    def run(self, action: Callable[[], object], done: Callable[[], object] | None = None) -> float:
        """Seconds until `done`, by default until every view has caught up. Sets `longest_stall`."""
        from PySide6.QtCore import QEventLoop, Qt, QTimer

        ticks = [time.perf_counter()]
        loop, timer = QEventLoop(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)

        def tick() -> None:
            collect_garbage()
            ticks.append(time.perf_counter())
            if len(ticks) > 3 and (done() if done else self.window.is_settled):
                loop.quit()

        action()
        timer.timeout.connect(tick)
        timer.start()
        loop.exec()
        timer.stop()
        self.longest_stall = max(after - before for before, after in pairwise(ticks))
        return ticks[-1] - ticks[0]

    def worst_stall(self, last_step: str, steps: Mapping[str, Callable[[], object]]) -> tuple[str, float]:
        """Of the step just run and of these, the one that stalls longest, with its milliseconds."""
        stalls = {last_step: self.longest_stall}
        for step, action in steps.items():
            self.run(action)
            stalls[step] = self.longest_stall
        worst = max(stalls, key=stalls.get)
        return worst, stalls[worst] * 1e3
