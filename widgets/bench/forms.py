"""The forms that choose a back end, plan a sweep and ask for a fit."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from ...engine.bench.discovery import DeviceListing
from ...engine.domain.acl_configs import GPUS
from ...engine.domain.shape import Shape
from ...engine.sweep.cluster import listings_at
from ...engine.sweep.fitting import MAX_LEAVES
from ..common import theme
from ..common.form import Field, Form, choice
from ..common.parts import STRETCH, button, row
from ..state.services import Services

_WIDTH = 560


def _check(text: str, *, is_on: bool, is_enabled: bool = True) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(is_on)
    box.setEnabled(is_enabled)
    return box


class _DeviceForm(Form):
    """Devices are listed as they are found, and missing back ends below."""

    def __init__(
        self, parent: QWidget, services: Services, title: str, fields: dict[str, Field], apply: Callable[..., object]
    ) -> None:
        self._jobs, self._options, self._device = services.jobs, services.preferences.bench_options, QComboBox()
        cold = _check("Cold: empty them before each sample", is_on=self._options.cold)
        super().__init__(parent, title, {"Device": self._device, "Caches": cold} | fields, apply)
        self.setMinimumWidth(_WIDTH)
        self.list_devices(None)

    def list_devices(self, cluster: str | None) -> None:
        self._device.clear()
        self._device.addItem("Default: AMD's client for its own files, or else the CPU", None)
        if (wanted := self._options.device) and not cluster:
            self._device.addItem(wanted, wanted)
            self._device.setCurrentIndex(1)
        self.note.clear()
        self.error.hide()
        self._jobs.stream(self, "Finding devices", partial(listings_at, cluster), self._found, self._ended)

    def _found(self, listing: DeviceListing) -> None:
        for device in listing.devices:
            if (place := self._device.findData(device.id)) < 0:
                self._device.addItem("", device.id)
            self._device.setItemText(place % self._device.count(), f"{device.id}  {device.name}")
        if not listing.devices:
            self.note.setText(f"{self.note.text()}\n{listing.backend} is missing: {listing.missing}.".strip())
            self.note.show()
            self.adjustSize()

    def _ended(self, error: Exception | None) -> None:
        if error:
            self.refuse(error)


def backends_form(parent: QWidget, services: Services, paths: Mapping[str, str], apply: Callable[..., object]) -> Form:
    """`apply` takes the device, whether caches are cold, and each client's path."""
    fields: dict[str, Field] = {
        name: QLineEdit(path, placeholderText=f"On PATH, or a path, or a command: ssh HOST {name}")
        for name, path in paths.items()
    }
    return _DeviceForm(parent, services, "Back ends", fields, apply)


class SweepForm(_DeviceForm):
    def __init__(
        self,
        parent: QWidget,
        services: Services,
        chosen: int,
        load: Callable[[], object],
        apply: Callable[..., object],
        *,
        has_file: bool,
    ) -> None:
        """`apply` takes the fields in order. `chosen` counts the chosen configs that fit the file."""
        self._shapes = QPlainTextEdit(tabChangesFocus=True)
        self._shapes.setFont(theme.fixed_font())
        self._shapes.setToolTip("One MxNxK on each line, or a table with columns M, N, K, batch and calls")
        self._cluster = QLineEdit(placeholderText="None, or a Dask scheduler such as tcp://node1:8786")
        self._cluster.editingFinished.connect(self._cluster_changed)
        self._listed = ""
        search = QSpinBox(maximum=5000, value=0 if has_file else 24, suffix=" more, drawn from all possible kernels")
        fields: dict[str, Field] = {
            "Shapes": self._shapes,
            "Candidates": _check("The file's kernels", is_on=has_file and not chosen, is_enabled=has_file),
            "Chosen": _check(f"Chosen configs ({chosen:,})", is_on=bool(chosen), is_enabled=bool(chosen)),
            "Search": search,
            "Cluster": self._cluster,
        }
        super().__init__(parent, services, "New sweep", fields, apply)
        self.rows.insertRow(3, "", row(button("Load a CSV or log…", load), STRETCH))

    def show_shapes(self, shapes: Mapping[Shape, float]) -> None:
        if set(shapes.values()) == {1}:
            self._shapes.setPlainText("\n".join(map(str, shapes)))
        else:
            self._shapes.setPlainText(
                "\n".join(["shape, calls", *(f"{shape}, {calls:.0f}" for shape, calls in shapes.items())])
            )

    def _cluster_changed(self) -> None:
        if (address := self._cluster.text().strip()) != self._listed:
            self._listed = address
            self.list_devices(address or None)


def fit_form(parent: QWidget, device: str, apply: Callable[[int, str | None], object]) -> Form:
    fields: dict[str, Field] = {
        "Leaves, at most": QSpinBox(minimum=1, maximum=MAX_LEAVES, value=32),
        "For the GPU": choice({"": "Do not name one", **{name: name for name in GPUS}}, ""),
    }
    note = f"These times are from {device}. ACL uses a file only on the GPU that it names."
    return Form(parent, "Fit a tree", fields, lambda leaves, ip: apply(leaves, ip or None), note)
