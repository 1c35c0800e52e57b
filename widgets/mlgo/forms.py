"""Small forms for a branch, a leaf and a new tree."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from ...engine.domain.acl_configs import DATA_TYPES, FAMILIES, FLAGS, GPUS, MAX_INT, MEANINGS, Value, named
from ...engine.mlgo.conditions import FEATURES, OPERATORS, Condition, brief
from ...engine.mlgo.tree import Key
from ..common.form import Field, Form, choice


def condition_form(parent: QWidget, title: str, condition: Condition, apply: Callable[[Condition], object]) -> Form:
    fields: dict[str, Field] = {
        "Feature": choice({name: feature.words for name, feature in FEATURES.items()}, condition.feature),
        "Test": choice(OPERATORS, condition.operator),
        "Threshold": QLineEdit(brief(condition.threshold)),
    }
    return Form(parent, title, fields, lambda *parts: apply(Condition.of(*parts)))


def leaf_form(parent: QWidget, kind: str, value: Value, apply: Callable[[Value], object]) -> Form:
    if isinstance(value, str):
        return Form(parent, "Edit leaf", {"Family": choice(FAMILIES, value)}, apply)
    fields: dict[str, Field] = {}
    for name, number in named(kind, value).items():
        if name in FLAGS:
            fields[name] = field = QCheckBox()
            field.setChecked(bool(number))
        else:
            fields[name] = field = QSpinBox(maximum=MAX_INT, value=number)
        field.setToolTip(MEANINGS[name])
    return Form(parent, "Edit leaf", fields, lambda *numbers: apply(numbers))


def key_form(parent: QWidget, title: str, key: Key, kinds: Iterable[str], apply: Callable[[Key], object]) -> Form:
    fields: dict[str, Field] = {
        "GPU": choice(GPUS, key.ip),
        "Data type": choice(DATA_TYPES, key.data_type),
        "Kind": choice(kinds, key.kind),
    }
    return Form(parent, title, fields, lambda *parts: apply(Key(*parts)))
