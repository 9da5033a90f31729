"""Bayesian inference for a coin: maximum likelihood, MAP and the predictive probability."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np
from msgspec import Meta

from model.arrays import Bools, Floats
from model.chance import Seed, stream
from model.core.beta import FLAT, Beta, log_likelihood
from model.runs import Model, Readouts, Stage, cached
from model.settings import Settings

_COINS = 40_000  # drawn from the prior in the simulation
_FEWEST = 30  # of them must survive for their average to mean anything
Count = Annotated[int, Meta(ge=0, le=10_000)]
Weight = Annotated[float, Meta(ge=0.1, le=200)]


class CoinSettings(Settings, frozen=True):
    heads: Count = 3
    tails: Count = 0
    prior_a: Weight = 2.0
    prior_b: Weight = 2.0
    theta: Annotated[float, Meta(ge=0, le=1)] = 0.6  # of the coin that `tossed` throws
    seed: Seed = 0

    def tossed(self) -> Self:
        """After one more toss by chance. The n-th toss of a seed is always the same."""
        if stream(self.seed, "toss", self.heads + self.tails).random() < self.theta:
            return self.changed(heads=self.heads + 1)
        return self.changed(tails=self.tails + 1)


@dataclass(frozen=True, eq=False)
class Result:
    settings: CoinSettings
    prior: Beta
    likelihood: Beta  # scaled to area 1, which makes it the posterior of a flat prior
    posterior: Beta
    survivors: Floats | None  # θ of the simulated coins that fit the tosses; None if too few do
    readouts: Readouts


@cached
def _coins(prior: Beta, seed: int) -> tuple[Floats, Floats, Bools]:
    """Coins from the prior: θ, the logarithm of a uniform lot, and the next toss of each."""
    theta = stream(seed, "coins").beta(prior.a, prior.b, _COINS)
    lots = -stream(seed, "lots").standard_exponential(_COINS)
    return theta, lots, stream(seed, "next").random(_COINS) < theta


class Coin(Model[CoinSettings, Result]):
    defaults = CoinSettings()

    def stages(self, settings: CoinSettings) -> Iterator[Stage[Result]]:
        tosses, prior = (settings.heads, settings.tails), Beta(settings.prior_a, settings.prior_b)
        likelihood, posterior = FLAT.after(*tosses), prior.after(*tosses)
        # Rejection sampling, which knows nothing of the Beta posterior: each coin survives in
        # proportion to how well it explains the tosses.
        theta, lots, next_heads = _coins(prior, settings.seed)
        kept = lots <= log_likelihood(theta, *tosses) - log_likelihood(
            likelihood.mode or 0, *tosses
        )
        survivors = theta[kept] if kept.sum() >= _FEWEST else None
        low, high = posterior.quantile([0.025, 0.975]).tolist()
        ends = (
            [None, None] if survivors is None else np.quantile(survivors, [0.025, 0.975]).tolist()
        )
        readouts = {
            "n": sum(tosses),
            "ml": likelihood.mode,
            "map": posterior.mode,
            "predictive": posterior.mean,
            "predictive_simulated": None if survivors is None else float(next_heads[kept].mean()),
            "credible_low": low,
            "credible_low_simulated": ends[0],
            "credible_high": high,
            "credible_high_simulated": ends[1],
        }
        yield Stage(Result(settings, prior, likelihood, posterior, survivors, readouts))
