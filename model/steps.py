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
    # What the class made of the step, and at which reveal. It stays until the step is reset.
    live: State[Any] | None = None
    live_at: int = 0

    def at(self, index: int) -> State[Any]:
        """The state at one reveal. Only what the reveals themselves set is taken from the class."""
        if self.live is not None and index == self.live_at:
            return self.live
        state, new = self.live or self.prepared, self.reveals[index]
        old = self.reveals[self.live_at] if self.live else Reveal({})
        values = {name: getattr(self.prepared.settings, name) for name in old.settings}
        values = {
            name: value
            for name, value in (values | dict(new.settings)).items()
            if old.settings.get(name) != value
        }
        layers = state.view.layers - (old.show - self.prepared.view.layers) | new.show
        view = structs.replace(state.view, layers=layers, hidden=new.hidden)
        return state.changed(**values).with_view(view)

    def edited(self, index: int, state: State[Any]) -> Self:
        return replace(self, live=state, live_at=index)

    def kept(self) -> Self:
        """With the class's changes as the new prepared state."""
        bare = replace(self, reveals=(*self.reveals, Reveal({}))).at(len(self.reveals))
        return replace(self.reset(), prepared=bare)

    def reset(self) -> Self:
        return replace(self, live=None, live_at=0)
