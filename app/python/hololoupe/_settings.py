"""Keywords, which follow from the engine's table of settings, and their spelling as options."""

import difflib
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np

from . import _native
from ._doubts import warn

Length: TypeAlias = float | str
"""Metres, or text with a unit, such as "532nm"."""
Box: TypeAlias = tuple[int, int, int, int]
"""x, y, width and height, in pixels."""

_FIXED = ("background", "dark", "backend")
_SETTINGS = {setting.keyword: setting for setting in _native.settings() if setting.keyword not in _FIXED}


def _part_count(setting: _native.Setting) -> int | None:
    """How many numbers make one value, or None for any number."""
    return None if setting.form.endswith("...") else len(re.split("[,:]", setting.form))


def _type_of(setting: _native.Setting) -> Any:
    generic: Any = Literal if setting.choices else tuple
    part = Length if setting.is_length else float
    value: Any = Sequence[float]
    if setting.is_text:
        value = str | Mapping[str, int] if "=" in setting.form else str
    elif setting.choices:
        value = bool if setting.is_switch else generic[tuple(setting.choices)]
    elif count := _part_count(setting):
        value = part if count == 1 else generic[(part,) * count]
    return (Sequence[value] if setting.is_list else value) | None


Settings = TypedDict("Settings", {name: _type_of(setting) for name, setting in _SETTINGS.items()}, total=False)  # type: ignore[misc]
Settings.__doc__ = (
    "Each means what the command line's option of that name does. None restores the default.\n"
    + "".join(f"\n{name}: {setting.help}" for name, setting in _SETTINGS.items())
)


def metres(length: Length) -> float:
    """A bare number of a metre or more is most likely meant in another unit."""
    if isinstance(length, str):
        return _native.parse_length(length)
    number = float(length)
    if 1 <= abs(number) < math.inf:
        warn("bare-length", f'{number:g} is taken as metres: write "{number:g}um", or "{number:g}m" if that is meant')
    return number


def whole(name: str, number: float) -> int:
    if isinstance(number, str) or not abs(number) < 2**31 or number != int(number):
        raise ValueError(f"{name} must be a whole number, not {number!r}")
    return int(number)


def texts_of(settings: Mapping[str, Any]) -> list[tuple[str, str | None]]:
    """The options that say the same. An option without a text goes back to its default."""
    texts: list[tuple[str, str | None]] = []
    for name, value in settings.items():
        setting = _setting_named(name)
        try:
            if setting.is_list:
                texts += [
                    (setting.option, None),
                    *((setting.option, _text_of(setting, item)) for item in _items(value)),
                ]
            else:
                texts.append(
                    (setting.option, setting.absent_word or None if value is None else _text_of(setting, value))
                )
        except TypeError:
            raise TypeError(f"{name} must be {_type_of(setting)}, not {value!r}") from None
    return texts


def _setting_named(name: str) -> _native.Setting:
    if name in _FIXED:
        raise TypeError(f"the {name} is chosen when a Hologram is made")
    if name not in _SETTINGS:
        likely = difflib.get_close_matches(name, _SETTINGS, 1)
        raise TypeError(f"{name} is not a setting" + (f": did you mean {likely[0]}?" if likely else ""))
    return _SETTINGS[name]


def _items(values: Any) -> list[Any]:
    if isinstance(values, str):
        raise TypeError
    return [] if values is None else list(values)


def _text_of(setting: _native.Setting, value: Any) -> str:
    count = _part_count(setting)
    if (count == 1 or setting.is_text) and isinstance(value, str):
        return value
    if isinstance(value, Mapping) and "=" in setting.form:
        return ",".join(f"{name}={whole(name, place)}" for name, place in value.items()) or "none"
    if setting.is_switch and isinstance(value, bool | np.bool_):
        return "on" if value else "off"
    parts = [value] if count == 1 else _items(value)
    if setting.choices or setting.is_text or count not in (None, len(parts)):
        raise TypeError
    numbers = [metres(part) if setting.is_length else float(part) for part in parts]
    if not all(map(math.isfinite, numbers)):
        raise ValueError(f"{setting.keyword} is not a finite number")
    separator, unit = ":" if ":" in setting.form else ";", "m" if setting.is_length else ""
    return separator.join(f"{number!r}{unit}" for number in numbers) or setting.absent_word
