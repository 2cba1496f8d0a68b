import pytest

from rogue_env import LevelError
from rogue_env.level.generate.layout import Pick, lay_out
from rogue_env.level.generate.rooms import make_room, read_rooms, rooms_of
from rogue_env.level.load import load_level
from rogue_env.level.source import Source
from train.playtest.audit import level_faults, room_faults

ROOMS = [room for split in ("train", "test") for kind in rooms_of(split).values() for room in kind]
SKY = ["." * 16] * 4
FLOOR = "#" * 16


def faults_of(kind, *rows):
    return "\n".join(fault for fault, _ in room_faults(make_room("trial", kind, "\n".join(rows))))


def gate(backstop, roof=FLOOR):
    return roof, *["............D..."] * 2, "<...........D..>", "###=====########", *backstop, FLOOR


@pytest.mark.parametrize("room", ROOMS, ids=lambda room: room.name)
def test_every_room_is_sound(room):
    assert [fault for fault, _ in room_faults(room)] == []


@pytest.mark.parametrize(
    ("kind", "sound", "broken", "reason"),
    [
        (
            "gap",
            (*SKY, "<..............>", "###12...########", "###_____########"),
            (*SKY, "<..............>", "###12...3333####", "###_________####"),
            "at difficulty 1.0: the exit cannot be reached unhurt",
        ),
        (
            "drop",
            (*SKY, "<..............>", *["######...#######"] * 2, FLOOR),
            (*SKY, "<..............>", *["######...#######"] * 4, FLOOR),
            "there is no way back from row",
        ),
        (
            "gate",
            gate(["###.....t.M#####"]),
            gate(["###.....t.######"]),
            "no shot at it that comes back",
        ),
        (
            "gate",
            gate(["###.....t.M#####"]),
            gate(["###.....t.M#####"], roof="\n".join(SKY)),
            "can be got round",
        ),
        (
            "fight",
            (*SKY, "<.....E....M...>", FLOOR),
            (*SKY, "<.....E....#...>", FLOOR),
            "no shot at the thug",
        ),
        (
            "branch",
            (*SKY, ".......$........", "......===.......", SKY[0], "<..............>", FLOOR),
            (*SKY, ".......$........", "......===.......", *SKY, "<..............>", FLOOR),
            "the pickup at row 9, column 24 is out of reach",
        ),
    ],
)
def test_a_room_that_does_not_play_is_caught(kind, sound, broken, reason):
    assert faults_of(kind, *sound) == ""
    assert reason in faults_of(kind, *broken)


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("..... ..... ....> #####", "needs one <, in its first column"),
        ("..... ..... <..>. #####", "needs one >, in its last column"),
        ("....# ..... <...> #####", "doorway at > must be 3 tiles high"),
        ("..... ..... <...> .#### #####", "doorway at < has no floor"),
        ("..... ..... <...> ##### .#### #####", "under the doorway at < has a hole"),
        ("..... ..... <...> ##.##", "bottom row must be solid"),
        ("..... .... <...> #####", "row 2 is 4 tiles wide"),
        ("..... ..?.. <...> #####", "unknown character '\\?'"),
        ("..... ..~.. <...> #####", "has a ~ and no ,"),
        ("...D. ...D. <..D> #####", "exactly one switch"),
        ('..... ..... <...> ##### "', "column 1 cannot repeat"),
    ],
)
def test_a_room_that_would_not_join_is_refused(rows, reason):
    with pytest.raises(LevelError, match=f"room 'trial': .*{reason}"):
        make_room("trial", "gap", rows.replace(" ", "\n"))


def test_storeys_that_would_overlap_are_refused():
    tower = make_room("tower", "gap", "\n".join([*SKY * 12, "<..............>", FLOOR]))
    flat = make_room("flat", "gap", "\n".join([*SKY, "<..............>", FLOOR]))
    turn = Pick(rooms_of("train")["turn"][0])
    assert len(lay_out([Pick(flat), turn, Pick(flat)], heading=1)) == 3
    with pytest.raises(LevelError, match="'tower' and 'flat' would overlap"):
        lay_out([Pick(tower), turn, Pick(flat)], heading=1)


def test_an_unsafe_start_and_close_switches_are_caught():
    text = "map = '''\nP...r..a.a..X\n#############\n'''\n[[switch]]\nat = 'a'"
    faults = "\n".join(level_faults(load_level(Source("drawn", text))))
    assert "the robocop at row 1, column 5 can attack the start" in faults
    assert "lie together" in faults


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("format = 2\nroom = []", "format"),
        ("format = 1\n[[room]]\nname = 'bare'", "missing key `map`"),
        ("format = 1\n[[room]]\nname = 'bare'\nmap = ''", "room 'bare': the map is empty"),
        ("format = ", "line 1|end of document"),
    ],
)
def test_a_bad_file_of_rooms_is_named(tmp_path, text, reason):
    (tmp_path / "gap.toml").write_text(text)
    with pytest.raises(LevelError, match=f"gap.toml: .*({reason})"):
        read_rooms(tmp_path / "gap.toml")
