import numpy as np
import pytest

from rogue_env.env import layout
from rogue_env.players.neural.agent import AgentInfo, Network, WeightsError


def test_any_flipped_bit_is_refused_or_changes_nothing(tmp_path):
    path = tmp_path / "agent.npz"
    layer = np.full((16, layout.SIZE), 0.5, np.float32), np.arange(16, dtype=np.float32)
    Network([layer], AgentInfo()).save(path)
    whole, refused = path.read_bytes(), 0
    for bit in range(8 * len(whole)):
        damaged = bytearray(whole)
        damaged[bit // 8] ^= 1 << bit % 8
        path.write_bytes(damaged)
        try:
            (loaded,) = Network.load(path).layers
        except WeightsError:
            refused += 1
        else:
            assert all(map(np.array_equal, loaded, layer)), bit
    assert refused > 4 * len(whole)


def test_a_single_array_is_not_an_agent(tmp_path):
    np.save(tmp_path / "agent.npy", np.zeros(3))
    with pytest.raises(WeightsError, match="not an agent's weights"):
        Network.load(tmp_path / "agent.npy")
