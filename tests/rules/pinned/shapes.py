"""A stored row leaves out its defaults, so to change one changes battles that are already kept."""

import msgspec
from msgspec import inspect

from rules.battle import Battle
from rules.campaign.dossier import Dossier
from rules.campaign.refit import Refit
from rules.files.scenario import Scenario
from rules.referee.record import Record, Resolution
from tests.fixtures import FIXTURES

PINS = FIXTURES / "stored_shapes.txt"
_STORED = (Battle, Resolution, Record, Scenario, Refit, Dossier)
_OPTIONS = ("frozen", "omit_defaults", "array_like", "forbid_unknown_fields")


def _json(value):
    return msgspec.json.encode(value).decode()


def _kind(kind, found):
    """It adds each struct that it meets to `found`."""
    match kind:
        case inspect.StructType() | inspect.NamedTupleType():
            if kind.cls not in found:
                found[kind.cls] = ""
                found[kind.cls] = _struct(kind, found)
            return kind.cls.__name__
        case inspect.UnionType():
            return "|".join(sorted(_kind(one, found) for one in kind.types))
        case inspect.LiteralType():
            return "|".join(sorted(map(_json, kind.values)))
        case inspect.DictType():
            return f"{{{_kind(kind.key_type, found)}: {_kind(kind.value_type, found)}}}"
        case inspect.TupleType():
            return f"({', '.join(_kind(one, found) for one in kind.item_types)})"
        case inspect.CollectionType():
            return f"[{_kind(kind.item_type, found)}]"
    return type(kind).__name__.removesuffix("Type").lower()


def _field(field, found):
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return f"{field.encode_name}: {_kind(field.type, found)}" + ("" if field.required else f" = {_json(default)}")


def _struct(kind, found):
    config = getattr(kind.cls, "__struct_config__", None)
    options = [option for option in _OPTIONS if getattr(config, option, False)]
    tag = [f"{config.tag_field}={config.tag}"] if config and config.tag else []
    fields = "; ".join(_field(field, found) for field in kind.fields)
    return f"{kind.cls.__name__}({', '.join(tag + options)}) {fields}".rstrip()


def stored_shapes():
    found = {}
    for kind in inspect.multi_type_info(_STORED):
        _kind(kind, found)
    return sorted(found.values())
