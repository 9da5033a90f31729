"""A step of a lesson: a demo in a prepared state, revealed in stages."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from msgspec import structs

from model.state import State

Wording = Mapping[str, str]  # by language


def worded(wording: Wording, language: str) -> str:
    """In the language asked for or, failing that, in any."""
    return wording.get(language) or next((text for text in wording.values() if text), "")


@dataclass(frozen=True)
class Reveal:
    """One press of the clicker. It says how the picture differs from the step's prepared state."""

    headline: Wording
    settings: Mapping[str, Any] = field(default_factory=dict)
    show: frozenset[str] = frozenset()  # optional layers to switch on
    hidden: frozenset[str] = frozenset()  # keys of layers and readouts to hold back
    formula: str = ""  # "demo" shows the demo's own formulas; other names, the lecture's


@dataclass(frozen=True)
class Step:
    demo: str
    prepared: State[Any]
    reveals: tuple[Reveal, ...]
    notes: Wording = field(default_factory=dict)
    controls: tuple[str, ...] | None = None  # None shows the demo's main ones
    # What the class made of the step at each reveal, the latest last. It stays until a reset.
    live: tuple[tuple[int, State[Any]], ...] = ()

    def at(self, index: int) -> State[Any]:
        """The state at one reveal. Only what the reveals themselves set is taken from the class."""
        state, old, new = self.prepared, Reveal({}), self.reveals[index]
        if self.live:
            made_at, state = self.live[-1]
            if made_at == index:
                return state
            old = self.reveals[made_at]
        values = {name: getattr(self.prepared.settings, name) for name in old.settings}
        values = {
            name: value
            for name, value in (values | dict(new.settings)).items()
            if old.settings.get(name) != value
        }
        settings = state.settings.changed(**values)
        if settings != state.settings:  # other data: perhaps some that the class has worked on
            for earlier in (*(made for _, made in reversed(self.live)), self.prepared):
                settings = settings.recalling(earlier.settings)
        layers = state.view.layers - (old.show - self.prepared.view.layers) | new.show
        view = structs.replace(state.view, layers=layers, hidden=new.hidden)
        return state.with_settings(settings).with_view(view)

    def edited(self, index: int, state: State[Any]) -> Self:
        others = (entry for entry in self.live if entry[0] != index)
        return replace(self, live=(*others, (index, state)))

    def kept(self) -> Self:
        """With the class's changes as the way that the step starts."""
        if not self.live:
            return self
        index, state = self.live[-1]
        reveals = list(self.reveals)
        values = {name: getattr(state.settings, name) for name in reveals[index].settings}
        reveals[index] = replace(
            reveals[index], settings=values, show=reveals[index].show & state.view.layers
        )
        bare = replace(self, reveals=(*reveals, Reveal({}))).at(len(reveals))
        step = replace(self, prepared=bare, reveals=tuple(reveals))
        # Points added to a reveal's own data have no place in the prepared state.
        whole = all(step.reset().at(n).settings == step.at(n).settings for n, _ in self.live)
        return step.reset() if whole else step

    def reset(self) -> Self:
        return replace(self, live=())
