import pytest
from scipy.stats import binomtest

from train.playtest.statistics import wilson


@pytest.mark.parametrize("episodes", [1, 3, 20, 100])
def test_the_interval_of_a_rate_is_scipys(episodes):
    for wins in range(episodes + 1):
        low, high = wilson(wins, episodes)
        assert (low, high) == pytest.approx(
            binomtest(wins, episodes).proportion_ci(method="wilson")
        )
        assert 0 <= low <= wins / episodes <= high <= 1
