import pytest

from model.runs import Stage, resumable


def test_an_abandoned_run_carries_on_where_it_was_left():
    worked = []

    @resumable
    def count(to):
        for number in range(1, to + 1):
            worked.append(number)
            yield Stage(number, number / to)

    for stage in count(4):
        if stage.value == 2:
            break
    assert [stage.value for stage in count(4)] == [2, 3, 4]
    assert count(4).finish() == 4
    assert worked == [1, 2, 3, 4]


def test_a_run_that_failed_can_be_tried_again():
    faults = [MemoryError()]

    @resumable
    def fragile():
        yield Stage(1, 0.5)
        if faults:
            raise faults.pop()
        yield Stage(2)

    with pytest.raises(MemoryError):
        fragile().finish()
    assert fragile().finish() == 2
