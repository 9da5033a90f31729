import numpy as np
import pytest
from scipy import integrate, optimize, stats

from model.core.expected_loss import MODE, Loss
from model.core.joint import JOINTS
from model.demos.loss import XS, ExpectedLoss, traced

LOSSES = [Loss("squared"), Loss("absolute"), Loss("quantile", 0.8), Loss("window", delta=0.3)]
YS = np.linspace(-9, 12, 42_001)


def solve(**values):
    return ExpectedLoss().solve(ExpectedLoss.defaults.changed(**values))


@pytest.mark.parametrize("shape", JOINTS)
def test_each_slice_is_a_density_about_the_regression_function(shape):
    joint = JOINTS[shape]
    for x in (0, 0.3, 1):
        density = joint.density(x, YS)
        assert np.trapezoid(density, YS) == pytest.approx(1, abs=1e-9)
        assert np.trapezoid(YS * density, YS) == pytest.approx(joint.mean(x), abs=1e-9)
        assert MODE.best(joint, np.array([x])) == pytest.approx(YS[density.argmax()], abs=5e-4)


@pytest.mark.parametrize("shape", JOINTS)
def test_draws_follow_the_noise(shape):
    noise = JOINTS[shape].noise
    assert stats.kstest(noise.draw(20_000, 1, "test"), noise.below).pvalue > 0.001


def test_the_skewed_noise_has_one_peak_and_the_demo_opens_on_it():
    rising = np.diff(JOINTS["skewed"].noise.density(np.linspace(-2, 5, 2000))) > 0
    assert np.count_nonzero(np.diff(rising)) == 1
    readouts = solve().readouts
    assert readouts["conditional_mean"] > readouts["conditional_median"] + 0.25
    assert readouts["conditional_median"] > readouts["conditional_mode"] + 0.25


@pytest.mark.parametrize("shape", JOINTS)
@pytest.mark.parametrize("loss", LOSSES, ids=lambda loss: loss.kind)
def test_closed_forms_equal_adaptive_integration(shape, loss):
    joint = JOINTS[shape]
    for x, guess in np.random.default_rng(0).uniform([0, -2], [1, 3], (2, 2)):
        integral, _ = integrate.quad(
            lambda y, x=x, guess=guess: loss.of(y, guess) * joint.density(x, y),
            -9,
            12,
            points=[guess - loss.delta, guess, guess + loss.delta, joint.mean(x)],
            limit=200,
        )
        assert loss.expected(joint, x, guess) == pytest.approx(integral, abs=1e-7)


@pytest.mark.parametrize("shape", JOINTS)
def test_no_guess_beats_the_best_one(shape):
    joint, random = JOINTS[shape], np.random.default_rng(1)
    windows = [Loss("window", delta=delta) for delta in np.geomspace(0.01, 1.5, 25)]
    for loss in [*LOSSES, Loss("quantile", 0.01), Loss("quantile", 0.99), *windows]:
        x = random.random(1)
        least = loss.expected(joint, x[0], loss.best(joint, x)[0])
        assert least <= loss.expected(joint, x[0], YS[::10]).min() * (1 + 1e-9)


def test_each_loss_picks_its_own_summary():
    squared, absolute = solve(loss="squared").readouts, solve(loss="absolute").readouts
    assert squared["best_guess"] == squared["conditional_mean"]
    assert absolute["best_guess"] == absolute["conditional_median"]
    windows = [solve(loss="window", delta=delta).readouts for delta in (1, 0.3, 0.1, 0.01)]
    gaps = [abs(readouts["best_guess"] - readouts["conditional_mode"]) for readouts in windows]
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[-1] < 1e-3


def test_a_quantile_of_growing_noise_equals_scipys():
    best = solve(loss="quantile", level=0.9, shape="growing", x=0.75).readouts["best_guess"]
    assert best == pytest.approx(stats.norm(-0.6, 0.45 * (1 + 1.3 * 0.25)).ppf(0.9))


@pytest.mark.parametrize("loss", LOSSES, ids=lambda loss: loss.kind)
def test_the_best_guess_for_draws_minimises_their_average_loss(loss):
    ys = np.sort(np.random.default_rng(2).gamma(2, size=101))
    brute = min(loss.of(ys, guess).mean() for guess in np.linspace(0, 6, 1201))
    assert loss.of(ys, loss.best_of(ys)).mean() <= brute + 1e-12


@pytest.mark.parametrize("shape", JOINTS)
@pytest.mark.parametrize("loss", ["squared", "absolute", "quantile", "window"])
def test_every_formula_agrees_with_its_simulation(shape, loss):
    readouts = solve(shape=shape, loss=loss, draws=100_000).readouts
    simulated = [name for name in readouts if name.endswith("_simulated")]
    assert len(simulated) == 9
    for name in simulated:
        room = 0.05 if name == "best_guess_simulated" else 0.02  # a window's centre settles slowly
        assert readouts[name] == pytest.approx(readouts[name.removesuffix("_simulated")], abs=room)


@pytest.mark.parametrize("shape", JOINTS)
@pytest.mark.parametrize("predictor", ["shifted", "line", "constant"])
def test_epe_is_deviation_plus_noise_for_any_predictor(shape, predictor):
    result = solve(shape=shape, predictor=predictor, loss="quantile", x=0.25, guess=0.9)
    deviation, noise, cross_term, epe = result.split
    assert np.interp(0.25, XS, result.predictor) == pytest.approx(0.9)
    assert abs(cross_term) < 1e-12
    assert epe == pytest.approx(deviation + noise)
    joint, x = result.joint, XS[:, None]
    inner = np.trapezoid(
        (YS[::40] - result.predictor[:, None]) ** 2 * joint.density(x, YS[::40]), YS[::40]
    )
    assert epe == pytest.approx(integrate.simpson(inner, x=XS), abs=1e-5)
    assert result.split_simulated == pytest.approx(result.split, abs=0.05)


@pytest.mark.parametrize("shape", JOINTS)
@pytest.mark.parametrize("loss", ["squared", "absolute", "quantile", "window"])
def test_the_shifted_predictor_is_the_best_one_moved_to_the_guess(shape, loss):
    result = solve(shape=shape, loss=loss)
    lift = result.settings.guess - result.readouts["best_guess"]
    assert result.predictor == pytest.approx(traced(result.joint, result.loss) + lift, abs=1e-9)


def test_epe_is_least_at_the_regression_function():
    found = optimize.minimize_scalar(lambda c: solve(guess=c).readouts["epe"], bounds=(-2, 3))
    assert found.x == pytest.approx(solve().readouts["conditional_mean"], abs=1e-4)
    assert found.fun == pytest.approx(solve().readouts["noise"])
