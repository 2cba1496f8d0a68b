"""LDtk projects: ours, and those of other games."""

import copy
import json
from pathlib import Path

import pytest

from rogue_env import LevelError, LevelWarning
from rogue_env.level.load import level_files, load_level
from tests.maps.drawings import built, drawing

PLACES = "--start", "0,0", "--exit", "3,0"


def instance(name, kind, uid, grid=16, **content):
    size = {"__cWid": 64 // grid, "__cHei": 48 // grid, "__gridSize": grid}
    return {"__identifier": name, "__type": kind, "layerDefUid": uid} | size | content


def level(name, *layers):
    return {"identifier": name, "pxWid": 64, "pxHei": 48, "layerInstances": list(layers)}


def ground(csv=(0,) * 8 + (1, 1, 2, 1)):
    return instance("Collisions", "IntGrid", 1, intGridCsv=csv)


def save(*levels, **more):
    values = [{"value": 1, "identifier": "dirt"}, {"value": 2, "identifier": None}]
    values.append({"value": 3, "identifier": "ladder"})
    tags = [{"enumValueId": "Metal", "tileIds": [7]}]
    defs = {"layers": [{"uid": 1, "intGridValues": values}], "entities": [{"identifier": "Mob"}]}
    defs["tilesets"] = [{"uid": 5, "identifier": "Cave", "enumTags": tags}]
    Path("world.ldtk").write_text(json.dumps({"defs": defs, "levels": levels} | more))


def test_values_go_by_name_or_number_and_entities_by_their_cell(convert):
    mob = {"__identifier": "Mob", "__grid": [1, 1], "px": [24, 32], "__pivot": [0.5, 1]}
    bridge = {"__identifier": "Bridge", "__grid": [2, 1], "px": [32, 16], "width": 32, "height": 16}
    things = instance("Things", "Entities", 2, entityInstances=[mob | {"height": 24}, bridge])
    save(level("A", things, ground()))
    convert("world.ldtk", "a.toml", "--legend", "dirt=#,2=^,ladder==,Mob=e,Bridge==", *PLACES)
    assert (drawing("a.toml"), load_level("a.toml").name) == (["P..X", ".e==", "##^#"], "A")


def test_tiles_go_by_their_layer_or_their_tag(convert):
    tiles = [{"px": [0, 32], "t": 1, "f": 0}, {"px": [16, 32], "t": 7, "f": 0}]
    save(level("A", instance("Art", "Tiles", 3, gridTiles=tiles, __tilesetDefUid=5)))
    convert("world.ldtk", "a.toml", "--legend", "Art=#,Metal=M", *PLACES)
    assert drawing("a.toml")[2] == "#M.."


def test_the_grid_is_that_of_the_layers_that_are_named(convert):
    fine = instance("Fine", "IntGrid", 9, 8, intGridCsv=[0] * 47 + [4])
    save(level("A", fine, ground()))
    convert("world.ldtk", "a.toml", "--legend", "Fine=#", *PLACES)
    assert drawing("a.toml") == ["P..X....", *["........"] * 4, ".......#"]
    said = convert("world.ldtk", "a.toml", "--legend", "Fine=#,dirt=M", *PLACES, status=2)
    assert "need one grid: Collisions has 16 pixels, Fine has 8 pixels" in said


def test_a_level_is_chosen_by_name_among_worlds_and_files(convert):
    Path("far.ldtkl").write_text(json.dumps(level("Far", ground((0,) * 11 + (1,)))))
    far = level("Far") | {"layerInstances": None, "externalRelPath": "far.ldtkl"}
    worlds = [
        {"identifier": "Day", "levels": [level("Gate", ground()), far]},
        {"identifier": "Night", "levels": [level("Gate", ground((0,) * 8 + (1, 0, 0, 0)))]},
    ]
    save(worlds=worlds)

    def floor(name):
        said = convert(f"world.ldtk{name}", "a.toml", "--legend", "Collisions=#", *PLACES)
        return drawing("a.toml")[2], "is the first" in said

    assert list(map(floor, ["", ":far", ":Night/Gate"])) == [
        ("####", True),
        ("...#", False),
        ("#...", False),
    ]
    assert "choose from Day/Gate, Night/Gate" in convert("world.ldtk:Gate", "a.toml", status=2)
    assert "choose from Day/Gate, Far, Night/Gate" in convert("world.ldtk:No", "a.toml", status=2)
    assert level_files("world.ldtk:Far") == [Path("world.ldtk"), Path("far.ldtkl")]
    Path("far.ldtkl").unlink()
    assert "its level file far.ldtkl is missing" in convert("world.ldtk:Far", "a.toml", status=2)


def test_a_layer_of_the_wrong_length_is_refused(convert):
    save(level("A", ground((1,) * 11)))
    assert "has 11 cells where 12 belong" in convert("world.ldtk", "a.toml", status=2)


def test_each_level_of_our_project_is_a_level(convert):
    convert("01_about_face", "world.ldtk")
    project = json.loads(Path("world.ldtk").read_text())
    second = copy.deepcopy(project["levels"][0]) | {"identifier": "Second"}
    fields = {field["__identifier"]: field for field in second["fieldInstances"]}
    fields["name"]["__value"], fields["tables"]["__value"] = None, "tuning.run_speed = 9"
    project["levels"].append(second)
    Path("world.ldtk").write_text(json.dumps(project))
    loaded = load_level("world.ldtk:Second")
    assert (loaded.name, loaded.tuning.run_speed) == ("Second", 9)
    with pytest.warns(LevelWarning, match="2 levels, and world is the first"):
        assert built("world.ldtk") == built("01_about_face")
    fields["tables"]["__value"] = "run_speed 9"
    Path("world.ldtk").write_text(json.dumps(project))
    with pytest.raises(LevelError, match=r"world.ldtk:Second: .* `tables` is not valid TOML"):
        load_level("world.ldtk:Second")


def test_what_the_editor_keeps_agrees_with_what_it_exports(convert):
    """It reads `realEditorValues` and uids, and we read the rest."""
    convert(Path(__file__).parent / "everything.toml", "world.ldtk")
    project = json.loads(Path("world.ldtk").read_text())
    defs, (own,) = project["defs"], project["levels"]
    known = {f["uid"]: f for e in defs["entities"] for f in e["fieldDefs"]}
    known |= {field["uid"]: field for field in defs["levelFields"]}
    entities = own["layerInstances"][0]["entityInstances"]
    assert max(known) < project["nextUid"] and len({e["iid"] for e in entities}) == len(entities)
    for field in (field for owner in [own, *entities] for field in owner["fieldInstances"]):
        definition, value = known[field["defUid"]], field["__value"]
        kept = [each["params"][0] for each in field["realEditorValues"]]
        if not definition["isArray"]:
            default = definition["defaultOverride"] or {"params": []}
            kept, value = kept or default["params"], [value] * (value is not None)
        texts = (
            v.get("entityIid") or "{cx},{cy}".format(**v) if isinstance(v, dict) else v
            for v in value
        )
        assert (definition["identifier"], kept) == (field["__identifier"], list(texts))
