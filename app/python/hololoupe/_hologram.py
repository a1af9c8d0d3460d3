from __future__ import annotations

import functools
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Array
from ._doubts import warn_of
from ._film import Film
from ._settings import ROOT, Box, Json, Length, Settings, blank_recipe, compiled, metres, whole, with_settings
from ._tracks import DETECTION

if TYPE_CHECKING:
    from typing_extensions import Unpack

Backend = Literal["auto", "cuda", "opencl", "cpu"]


@dataclass(frozen=True)
class Focus:
    """Where something is sharp. `x`, `y` and `radius`, in pixels, are known for an object."""

    z: float
    at_edge: bool
    """The focus may lie beyond the range that was searched."""
    curve: NDArray[np.float64] = field(repr=False, compare=False)
    """Rows of z and its score."""
    confidence: float = 0
    """From 0, where no plane is sharper than the others, to 1."""
    x: float | None = None
    y: float | None = None
    radius: float | None = None


class Sideband(NamedTuple):
    """The carrier of an off-axis hologram, and the radius around it, in cycles a pixel."""

    x: float
    y: float
    radius: float


class Hologram:
    """A recording with its optics and cleans. It never changes: an edit gives a new one.

    `frames` is one image, or a film as (frames, rows, columns) or a list of images. A film is read on demand, and
    must stay as it is; `film[7]` is one frame of it and `film[10:20]` a stretch. Results are float32 or complex64,
    in the same kind of array and on the same device as `frames`.

    `background` is an image, a stack to average, or "mean", "median" or "moving:N" of the film itself. Lengths are
    metres, or text such as "532nm". See `Settings` for the other keywords. What they leave open, such as the mode
    or the lit channel of a colour image, is recognised from the recording: see `chosen`.
    """

    def __init__(
        self,
        frames: Array,
        *,
        background: Array | str | None = None,
        dark: Array | None = None,
        backend: Backend = "auto",
        **settings: Unpack[Settings],
    ) -> None:
        film = Film(frames, background, dark, backend)
        self._set_up(film, range(film.count), with_settings(blank_recipe(), settings))

    def propagate(self, z: Length | None = None) -> Array:
        """The complex wave in the plane z. Here and below, z defaults to the setting of that name."""
        return self._render("field", z)

    def modulus(self, z: Length | None = None) -> Array:
        """The wave's modulus in the plane z, which is 1 in the empty background."""
        return self._render("modulus", z)

    def phase(self, z: Length | None = None) -> Array:
        """The wave's phase in the plane z, from -pi to pi."""
        return self._render("phase", z)

    def unwrap(self, z: Length | None = None) -> Array:
        """The unwrapped phase in the plane z, in radians. The settings `unwrap` and `flatten` say how."""
        return self._render("unwrapped", z)

    def render(self, view: str = "modulus", z: Length | None = None) -> Array:
        """Any view of the command line, such as "hologram", "dry-mass", "spectrum" or "all-in-focus"."""
        return self._render(view, z)

    def replace(self, **settings: Unpack[Settings]) -> Hologram:
        """The same recording with other settings."""
        return self._derive(with_settings(self._json, settings))

    def clean(
        self,
        x: float,
        y: float,
        z: Length | None = None,
        radius: float | None = None,
        kind: Literal["remove", "fill", "zero"] | None = None,
    ) -> Hologram:
        """The hologram without the object at the pixel (x, y), in every frame.

        With no z, the object whose rings lie there is found, with its centre, depth and radius.
        """
        if z is None:
            found = self._find_object(x, y)
            disk: Json = {"x": found.x, "y": found.y, "z": found.z, "radius": found.radius}
            disk.update({} if radius is None else {"radius": radius})
        elif radius is None:
            raise TypeError("a clean at a given z needs a radius, in pixels")
        else:
            disk = {"x": x, "y": y, "z": metres(z), "radius": radius}
        return self._derive({**self._json, "cleans": [*self._json["cleans"], {**disk, "kind": kind}]})

    def autofocus(
        self,
        z_range: tuple[Length, Length] | None = None,
        *,
        at: tuple[float, float] | None = None,
        roi: Box | None = None,
        metric: Literal["auto", "tenengrad", "tamura", "variance", "peak"] = "auto",
    ) -> Focus:
        """The depth of the object whose rings lie `at` a pixel, or at which `roi` or the whole image is sharp."""
        searched = self._with_those_given(z_range=z_range)
        if at is not None:
            if roi is not None or metric != "auto":
                raise ValueError("roi and metric are for a region, and cannot be given beside at")
            return searched._find_object(*at)
        box = None if roi is None else [whole("each part of roi", part) for part in roi]
        if box is not None and len(box) != 4:
            raise ValueError("roi must be x, y, width and height")
        recipe = searched._plane("all-in-focus")
        (z, at_edge, curve, sure), doubts = self._film.session.focus_on_region(self._recording, recipe, box, metric)
        warn_of(doubts)
        return Focus(z, at_edge, np.array(curve), sure)

    def demodulate(self, carrier: tuple[float, float] | None = None, radius: float | None = None) -> Hologram:
        """The same recording taken as off-axis, so that its views show the wave that the fringes carry.

        The carrier and the sideband's radius, in cycles a pixel, are found unless given: see `sideband`.
        """
        return self._with_those_given(mode="off-axis", carrier=carrier, sideband_radius=radius)

    def locate(
        self,
        z_range: tuple[Length, Length] | None = None,
        planes: int | None = None,
        *,
        method: Literal["clean", "threshold"] | None = None,
        metric: Literal["tenengrad", "gradient", "laplacian", "variance", "intensity"] = "tenengrad",
        window: int = 15,
        sigmas: float = 10,
        fixed_threshold: bool = False,
        min_voxels: int = 10,
        max_voxels: int = 0,
    ) -> NDArray[np.void]:
        """Every particle of every frame, in the columns of the command line's table, for `link` or pandas.

        The keywords from `metric` on are for the threshold method, which is the default unless the hologram is in-line.
        """
        film, recipe = self._film, self._with_those_given(z_range=z_range, planes=planes)._plane("all-in-focus")
        name = method or _native.suitable_locate_method(recipe)
        sizes = whole("min_voxels", min_voxels), whole("max_voxels", max_voxels)
        how = _native.LocateSettings.of(name, metric, whole("window", window), sigmas, bool(fixed_threshold), *sizes)
        rows, doubts = film.session.locate(lambda frame: film.recording(frame, recipe), self._frames, recipe, how)
        warn_of(doubts)
        return np.array([(film.numbers.number_of(frame), *rest) for frame, *rest in rows], DETECTION)

    @property
    def chosen(self) -> dict[str, str]:
        """The settings that the recording decided for the plane z, spelt as the command line's options."""
        return dict(self._plane("raw").choices())

    @property
    def sideband(self) -> Sideband | None:
        """The one in use, if the hologram is off-axis."""
        found = self._film.session.sideband(self[0]._recording, self._recipe)
        return None if found is None else Sideband(*found)

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of a frame."""
        return self._film.first.shape

    @property
    def backend(self) -> str:
        """The one that computes: "cuda", "opencl" or "cpu"."""
        return self._film.session.backend

    def __len__(self) -> int:
        """How many frames there are. A set of phase-shifted ones counts as one."""
        return len(self._frames)

    def __getitem__(self, frames: int | slice) -> Hologram:
        if isinstance(frames, tuple):
            raise TypeError("an index chooses frames: for a part of the image, use replace(crop=(x, y, width, height))")
        chosen = self._frames[frames] if isinstance(frames, slice) else [self._frames[frames]]
        part = object.__new__(Hologram)
        part._film, part._recipe, part._json, part._telling = self._film, self._recipe, self._json, self._telling
        part._planes = self._planes
        part._selected = [n for frame in chosen for n in self._recipe.shifted_set(frame, self._film.count) or [frame]]
        return part

    def __iter__(self) -> Iterator[Hologram]:
        return (self[index] for index in range(len(self)))

    def __reduce__(self) -> Any:
        raise TypeError("a Hologram cannot be pickled or copied: send its arrays, and make one in each process")

    def __repr__(self) -> str:
        return (
            f"<Hologram {self.shape[1]} x {self.shape[0]}, {self._recipe.mode}, frames: {len(self._selected)}, "
            f"cleans: {len(self._json['cleans'])}, on {self.backend}>"
        )

    def _set_up(self, film: Film, selected: Sequence[int], recipe: Json, told: Sequence[str] = ()) -> None:
        given = compiled({**recipe, "background": film.background_json})
        given.require_plausible()
        self._film, self._selected = film, selected
        self._json: Json = json.loads(given.to_json(ROOT))
        self._recipe, self._telling = film.recognise(given, self._json)
        # The frames of a film share these, so that a loop over them suits its plane once.
        self._planes = functools.lru_cache(4)(functools.partial(film.session.plane, self._telling, self._recipe))
        warn_of(doubt for doubt in self._doubts() if doubt.text not in told)

    def _doubts(self) -> list[_native.Warning]:
        return self._recipe.doubts(self._film.first, self._film.count)

    def _derive(self, recipe: Json) -> Hologram:
        other = object.__new__(Hologram)
        other._set_up(self._film, self._selected, recipe, [doubt.text for doubt in self._doubts()])
        return other

    def _plane(self, view: str, z: Length | None = None) -> _native.Recipe:
        """The recipe at a depth, with the propagator and the sign that suit it."""
        recipe, doubts = self._planes(view, None if z is None else metres(z))
        warn_of(doubts)
        return recipe

    def _with_those_given(self, **settings: Any) -> Hologram:
        return self.replace(**{name: value for name, value in settings.items() if value is not None})

    @functools.cached_property
    def _frames(self) -> list[int]:
        return self._recipe.distinct_frames(self._selected, self._film.count)

    @functools.cached_property
    def _recording(self) -> _native.Recording:
        if len(self) != 1:
            raise ValueError(f"this is a film of {len(self)} frames: choose one, as in film[0]")
        return self._film.recording(self._frames[0], self._recipe)

    def _render(self, view: str, z: Length | None) -> Array:
        film = self._film
        values, doubts = film.session.render(self._recording, self._plane(view, z), view, film.library.stream())
        warn_of(doubts)
        return film.library.result(values)

    def _find_object(self, x: float, y: float) -> Focus:
        recipe = self._plane("all-in-focus")
        (z, at_edge, curve, *rest), doubts = self._film.session.focus_on_object(self._recording, recipe, x, y)
        warn_of(doubts)
        return Focus(z, at_edge, np.array(curve), *rest)


def hologram_of(film: Film, recipe: Json) -> Hologram:
    hologram = object.__new__(Hologram)
    hologram._set_up(film, range(film.count), recipe)
    return hologram
