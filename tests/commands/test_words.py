"""Names in any letter case, and a level's warnings."""

from pathlib import Path

from tests.commands.shell import BRIEF, WALK, read, run


def test_names_may_be_in_any_letter_case():
    players = "--players Expert,expert,PPO_General+Novice --min-clear EXPERT=1"
    done = run(f"playtest 0_Tutorial {BRIEF} {players} --forbid Trap --json out.json")
    assert done.returncode == 0, done.stderr
    assert list(read("out.json")["levels"][0]["players"]) == ["expert", "ppo-general+novice"]


def test_a_file_comes_before_a_name_in_another_case():
    Path("1_Streets").write_text(f"name = 'Mine'\n{WALK}")
    assert "(Mine)" in run(f"playtest 1_Streets {BRIEF} --players expert").stdout


def test_an_indented_map_gets_one_warning_and_the_first_advice():
    Path("indented.toml").write_text("map = '''\n    P....X\n    ######\n    '''")
    done = run("playtest indented.toml indented.toml --quick --players expert --json out.json")
    assert done.returncode == 0
    (warning,) = (line for line in done.stderr.splitlines() if "indent" in line[14:])
    assert warning.startswith("warning: indented.toml: every row of the map is indented by 4")
    assert "indented by 4" in read("out.json")["levels"][0]["advice"][0]
