import pytest

from model.cores import blocks, on_both_cores


def test_nested_work_keeps_its_order():
    table = on_both_cores(lambda a: on_both_cores(lambda b: a * b, range(20)), range(20))
    assert table == [[a * b for b in range(20)] for a in range(20)]


@pytest.mark.parametrize("bad", range(4))
def test_a_failure_on_either_thread_reaches_the_caller(bad):
    with pytest.raises(ZeroDivisionError):
        on_both_cores(lambda part: 1 // (part - bad), range(4))


@pytest.mark.parametrize("most", [0, 1, 2, 7, 100])
def test_blocks_cover_the_range_and_none_is_empty_or_too_long(most):
    for count in range(40):
        parts = [range(count)[rows] for rows in blocks(count, most)]
        assert [index for part in parts for index in part] == list(range(count))
        assert all(0 < len(part) <= max(most, 1) for part in parts)
