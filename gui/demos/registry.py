"""The tabs and their demos, in lecture order. Demo `a-b` is `DEMO` in gui/demos/a_b.py."""

from dataclasses import dataclass
from importlib import import_module

from gui.spec.demo import AnyDemo
from gui.spec.text import Text, tr
from model.errors import InputError


@dataclass(frozen=True)
class Topic:
    title: Text
    demos: tuple[str, ...]


TOPICS = (
    Topic(tr("Nearest neighbours"), ("classifiers", "choose-k")),
    Topic(tr("Loss"), ("loss", "regression")),
    Topic(tr("Bayes classifier"), ("decision-rule", "loss-matrix")),
    Topic(tr("Bias–variance"), ("bias-variance",)),
    Topic(tr("Bayesian inference"), ("coin", "bayesian-regression")),
    Topic(
        tr("Dimensionality"),
        (
            "cube-edge",
            "nearest-distance",
            "grid-cost",
            "sparsity",
            "knn-vs-linear",
            "distance-concentration",
            "gaussian-shell",
        ),
    ),
)
DEMO_IDS = tuple(name for topic in TOPICS for name in topic.demos)


def demo_named(name: str) -> AnyDemo:
    """A demo is imported when it is first asked for, so that start-up pays for one."""
    if name not in DEMO_IDS:
        raise InputError(
            "there is no demo “{name}”; choose one of {known}", name=name, known=", ".join(DEMO_IDS)
        )
    demo: AnyDemo = import_module(f"gui.demos.{name.replace('-', '_')}").DEMO
    return demo


def topic_of(name: str) -> Topic:
    return next(topic for topic in TOPICS if name in topic.demos)
