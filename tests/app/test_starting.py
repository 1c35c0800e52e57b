from libraries import lite_install
from PySide6.QtCore import Qt


def test_an_install_opens_from_the_start_page_and_takes_several_names(tmp_path, monkeypatch, new_window, qtbot):
    (folder := tmp_path / "rocm/lib/hipblaslt/library").mkdir(parents=True)
    lite_install(folder)
    monkeypatch.setenv("ROCM_PATH", str(tmp_path / "rocm"))
    window = new_window()
    qtbot.waitUntil(lambda: window.is_settled, timeout=60_000)
    card = window.start_page.installs[0]
    assert (card.isVisible(), card.text().splitlines()[0]) == (True, "ROCm: hipBLASLt")
    qtbot.mouseClick(card, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: window.is_settled, timeout=60_000)
    told = []
    window.messages.told.connect(told.append)
    window.view.search.insert("Cijk_Ailk_Bljk_HHS_BH_MT48x64x32_SN_GSU1\n" * 1000 + "Custom_absent\n303")
    qtbot.keyClick(window.view.search, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: window.is_settled, timeout=60_000)
    assert "2 solutions match 2 of the 3 asked for. Enter opens one." in told
    assert window.view.matches.model().rowCount() == 3
