"""Keywords, named after the command line's options, and their places in a recipe."""

import copy
import difflib
import json
import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict

from . import _native
from ._doubts import warn

Length: TypeAlias = float | str
"""Metres, or text with a unit, such as "532nm"."""
Box: TypeAlias = tuple[int, int, int, int]
"""x, y, width and height, in pixels."""
Json: TypeAlias = dict[str, Any]

ROOT = Path("/")


class Settings(TypedDict, total=False):
    """Each means what the command line's option of that name does. None restores the default."""

    wavelength: Length
    pixel: Length
    pixel_y: Length | None
    magnification: float
    index: float
    mode: Literal["inline", "field", "off-axis", "point-source", "phase-shifting"] | None
    channel: Literal["luma", "red", "green", "blue"] | None
    bayer: Literal["none", "RGGB", "BGGR", "GRBG", "GBRG"] | None
    pedestal: float | None
    source_distance: Length | None
    propagator: Literal["angular", "fresnel"] | None
    flicker: bool | None
    band: tuple[float, float] | None
    pad: Literal["auto", "none"]
    z: Length
    z_range: tuple[Length, Length] | None
    planes: int | None
    slice: tuple[float, float] | None
    crop: Box | None
    carrier: tuple[float, float] | None
    sideband_radius: float | None
    soft_sideband: bool
    steps: Sequence[float] | None
    set_frames: int | None
    invert_phase: bool | None
    notches: Sequence[tuple[float, float, float]] | None
    twin_rounds: int
    flatten: int | None
    flatten_regions: Sequence[Box] | None
    unwrap: Literal["fast", "quality"]
    index_step: float
    reflection: bool
    increment: float


def metres(length: Length) -> float:
    """A bare number of a metre or more is most likely meant in another unit."""
    if isinstance(length, str):
        return _native.parse_length(length)
    number = float(length)
    if 1 <= abs(number) < math.inf:
        warn("bare-length", f'{number:g} is taken as metres: write "{number:g}um", or "{number:g}m" if that is meant')
    return number


def _named(*names: str) -> Callable[[Any], Json]:
    def convert(values: Any) -> Json:
        if isinstance(values, str) or len(values) != len(names):
            raise TypeError
        return dict(zip(names, values, strict=True))

    return convert


def _each(convert: Callable[[Any], Json]) -> Callable[[Any], list[Json]]:
    return lambda values: [convert(value) for value in values]


_BOX = _named("x", "y", "width", "height")
_FORMS: dict[str, Callable[[Any], Any]] = {
    "band": _named("low", "high"),
    "z": metres,
    "source_distance": metres,
    "z_range": lambda ends: {end: metres(z) for end, z in _named("from", "to")(ends).items()},
    "slice": _named("x", "y"),
    "crop": _BOX,
    "carrier": _named("x", "y"),
    "notches": _each(_named("x", "y", "radius")),
    "flatten_regions": _each(_BOX),
}
_PLACES = {
    **{name: f"optics.{name}" for name in ("wavelength", "pixel", "pixel_y", "magnification", "index")},
    "flicker": "cancel_flicker",
    "carrier": "sideband.carrier",
    "sideband_radius": "sideband.radius",
    "soft_sideband": "sideband.soft",
    "steps": "shifts.steps",
    "set_frames": "shifts.frames",
    "flatten": "flatten.order",
    "flatten_regions": "flatten.regions",
    "index_step": "material.index_step",
    "reflection": "material.reflects",
    "increment": "material.increment",
}


def blank_recipe() -> Json:
    return {"format": "hololoupe-recipe", "version": _native.recipe_version}


def with_settings(recipe: Json, settings: Mapping[str, Any]) -> Json:
    recipe = copy.deepcopy(recipe)
    if settings.get("source_distance") is not None and recipe.get("mode") == "inline":
        recipe["mode"] = "point-source"
    if settings.get("mode", "point-source") != "point-source":
        recipe.pop("source_distance", None)
    for name, value in settings.items():
        if name in ("background", "dark", "backend"):
            raise TypeError(f"the {name} is chosen when a Hologram is made")
        if name not in Settings.__annotations__:
            likely = difflib.get_close_matches(name, Settings.__annotations__, 1)
            raise TypeError(f"{name} is not a setting" + (f": did you mean {likely[0]}?" if likely else ""))
        group, _, key = _PLACES.get(name, name).rpartition(".")
        try:
            stored = _FORMS[name](value) if name in _FORMS and value is not None else value
        except TypeError:
            raise TypeError(f"{name} must be {Settings.__annotations__[name]}, not {value!r}") from None
        if group:
            recipe[group] = {**(recipe.get(group) or {}), key: stored}
        else:
            recipe[key] = stored
    return recipe


def compiled(recipe: Json) -> _native.Recipe:
    """Raises a ValueError that names the first value that makes no sense."""
    try:
        text = json.dumps(recipe, allow_nan=False, default=_plain)
    except ValueError:
        raise ValueError("a setting is not a finite number") from None
    return _native.Recipe.from_json(text, ROOT)


def whole(name: str, number: float) -> int:
    if isinstance(number, str) or not abs(number) < 2**31 or number != int(number):
        raise ValueError(f"{name} must be a whole number, not {number!r}")
    return int(number)


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"{value!r} is neither a number, a name nor a list")
