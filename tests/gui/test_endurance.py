from tests.endurance import Monkey


def test_a_short_random_session(user, tmp_path):
    monkey = Monkey(user, tmp_path, seed=1)
    for _ in range(600):
        monkey.act()
    monkey.check()
    assert monkey.checks > 5
