"""All of a user's work as one frozen value: what undo keeps and a lesson file holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from msgspec import structs

from model.settings import Settings
from model.state import State
from model.steps import Step


class Position(NamedTuple):
    step: int
    reveal: int = 0


@dataclass(frozen=True)
class Document:
    tab: str  # the demo that is open, unless a step is
    tabs: Mapping[str, State[Any]] = field(default_factory=dict)  # those that were touched
    steps: tuple[Step, ...] = ()
    position: Position | None = None

    @property
    def step(self) -> Step | None:
        return None if self.position is None else self.steps[self.position.step]

    @property
    def demo(self) -> str:
        return self.step.demo if self.step else self.tab

    def same_work(self, other: Document) -> bool:
        """Looking at another tab or step is no change to the work."""
        return (self.tabs, self.steps) == (other.tabs, other.steps)

    def state(self, initial: State[Any]) -> State[Any]:
        """Of what is open. `initial` is the state in which its demo starts."""
        if self.position is not None:
            return self.steps[self.position.step].at(self.position.reveal)
        if self.tab in self.tabs:
            return self.tabs[self.tab]
        for other in self.tabs.values():
            initial = _following(initial, other.settings)
        return initial

    def with_state(self, state: State[Any]) -> Self:
        if self.position is not None:
            index, reveal = self.position
            return self.with_step(index, self.steps[index].edited(reveal, state))
        tabs = {name: _following(other, state.settings) for name, other in self.tabs.items()}
        return replace(self, tabs=tabs | {self.tab: state})

    def at_tab(self, demo: str) -> Self:
        return replace(self, tab=demo, position=None)

    def at(self, position: Position) -> Self:
        return replace(self, position=position)

    def neighbor(self, direction: int) -> Position | None:
        """One press forward (1) or back (−1); None at either end."""
        if self.position is None:
            return Position(0) if self.steps and direction > 0 else None
        index, reveal = self.position
        if 0 <= reveal + direction < len(self.steps[index].reveals):
            return Position(index, reveal + direction)
        index += direction
        if not 0 <= index < len(self.steps):
            return None
        return Position(index, 0 if direction > 0 else len(self.steps[index].reveals) - 1)

    def with_step(self, index: int, step: Step) -> Self:
        return replace(self, steps=(*self.steps[:index], step, *self.steps[index + 1 :]))

    def with_new_step(self, step: Step) -> Self:
        """After the open step, or at the end."""
        index = len(self.steps) if self.position is None else self.position.step + 1
        steps = (*self.steps[:index], step, *self.steps[index:])
        return replace(self, steps=steps, position=Position(index))

    def without_step(self, index: int) -> Self:
        steps = self.steps[:index] + self.steps[index + 1 :]
        position = Position(min(index, len(steps) - 1)) if steps else None
        return replace(self, steps=steps, position=position)

    def with_step_moved(self, index: int, to: int) -> Self:
        steps = list(self.steps)
        steps.insert(to, steps.pop(index))
        return replace(self, steps=tuple(steps), position=Position(to))


def _following(state: State[Any], leader: Settings) -> State[Any]:
    """`state`, with the leader's values of the fields that the two demos share."""
    if not leader.shared or leader.shared != state.settings.shared:
        return state
    values = {name: getattr(leader, name) for name in leader.shared}
    return state.with_settings(structs.replace(state.settings, **values))
