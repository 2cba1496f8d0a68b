from train.playtest.report import SoftLock
from train.report.locks import group_locks


def lock(x, why="the switch cannot be shot", kind="ammo", **fields):
    return SoftLock(kind=kind, x=x, y=3, text=f"A shot from ({x}, 3) ends it: {why}.", **fields)


def places(*locks):
    return [[lock.x for lock in group] for group in group_locks(locks)]


def test_one_constraint_is_one_group_however_far_its_shots_are_apart():
    locks = lock(0), lock(200, episodes=2), lock(1, "the thug cannot be killed"), lock(90)
    assert places(*locks) == [[200, 0, 90], [1]]


def test_proven_locks_come_first_and_never_under_a_suspected_one():
    doubts = lock(1, proven=False, episodes=9), lock(4, kind="trap", proven=False)
    assert places(*doubts, lock(2), lock(3)) == [[2, 3], [4], [1]]


def test_traps_and_spent_things_stand_alone():
    locks = (lock(x, kind=kind) for x, kind in enumerate(["trap", "trap", "spent", "spent"]))
    assert places(*locks) == [[0], [1], [2], [3]]


def test_texts_that_differ_only_in_the_shots_place_are_one_constraint():
    locks = (SoftLock(kind="ammo", x=x, y=3, text=f"Lost from ({x}, 3).") for x in (5, 60))
    assert places(*locks) == [[5, 60]]
