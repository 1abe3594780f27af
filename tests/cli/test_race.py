import json
import subprocess
import sys

import pytest

SHARED_KEYS = {"round", "car", "dice", "outcome"}
MOVE_KEYS = {
    "formule-keyhole": {"speed_before", "speed", "tyres_before", "tyres", "path", "limits"},
    "gp-full-box": {"distance", "from", "to", "penalty", "pit_die", "victim"},
}


@pytest.fixture
def command(trackforge):
    return lambda line, *more: trackforge(*line.split(), *more)


def edit(path, change):
    document = json.loads(path.read_bytes())
    change(document)
    path.write_text(json.dumps(document))


@pytest.mark.slow
@pytest.mark.parametrize("track", MOVE_KEYS)
def test_a_race_as_json_and_its_replay(command, track):
    status, out, err = command(f"race {track} --cars 4 --laps 3 --seed 5 --json -o a.race")
    assert (status, err) == (0, "")
    race = json.loads(out)
    assert all(set(move) == SHARED_KEYS | MOVE_KEYS[track] for move in race["moves"])
    assert sorted(row["car"] for row in race["result"]) == [1, 2, 3, 4]
    winner = race["result"][0]
    assert (winner["place"], winner["laps"], winner["status"]) == (1, 3, "finished")
    replay = json.loads(command("replay a.race --json")[1])
    assert (replay["moves"], replay["result"]) == (race["moves"], race["result"])
    assert replay["checked"]


def test_the_text_tells_the_race_and_the_seed_that_repeats_it(command):
    title, *story = command("race formule-keyhole --cars 2 -o a.race")[1].splitlines()
    assert story[0] == "Round 1"
    assert story[1].startswith("  Car 1 drives at")
    assert story[-3] == "Result"
    assert command("replay a.race")[1].splitlines() == story
    again = command("race formule-keyhole --cars 2 --seed", title.split()[-1])[1]
    assert again.splitlines() == [title, *story]


@pytest.mark.slow
def test_another_process_gives_the_same_race_and_loads_no_qt(command):
    line = "race gp-full-box --seed 3 --json"
    script = f"import sys, trackforge.cli as c; c.main({line.split()}); print(*sys.modules)"
    out = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert out.startswith(command(line)[1])
    assert "PySide6" not in out
    assert command(line)[1] != command(line.replace("3", "4"))[1]


@pytest.mark.slow
def test_a_route_is_chosen_by_name(command):
    short = "START S*3 [L90] S*2 [L90] S*6 [L90] S*2 [L90] S*2"
    long = "START S*5 [L90] S*2 [L90] S*8 [L90] S*2 [L90] S*2"
    command("new --rules gp -o a.track --code", short, "--code", long)
    for route, last_field in ("Route 1", 96), ("Route 2", 116):
        race = json.loads(
            command("race a.track --seed 1 --json -o a.race --overwrite --route", route)[1]
        )
        assert race["moves"][0]["from"]["field"] == last_field
        assert json.loads(command("replay a.race --json")[1])["moves"] == race["moves"]


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("race open.track", 1, "not legal"),
        ("race gp-full-box --laps 6", 1, "Choose from 2 to 5"),
        ("race gp-full-box --laps 1000000000", 2, "number of laps"),
        ("race gp-full-box --cars 1000000000", 2, "from 1 to 24"),
        ("race formule-keyhole --cars 7", 2, "from 1 to 6"),
        ("race formule-keyhole --cars 0", 2, "from 1 to 6"),
        ("race formule-keyhole --laps 0", 1, "number of laps"),
        ("race formule-keyhole --seed x", 2, "--seed"),
        ("race formule-keyhole -o nowhere/a.race", 2, "Cannot write"),
        ("replay missing.race", 2, "missing.race"),
        ("replay open.track", 2, "not a “trackforge race” file"),
    ],
)
def test_refusals(command, line, status, cause):
    command("new --rules formule -o open.track --code START,L90")
    found, out, err = command(line + " --json")
    document = {"error": err.removeprefix("trackforge: ").strip()}
    assert (found, out and json.loads(out)) == (status, document if status == 1 else "")
    assert cause in err


def test_replay_names_an_illegal_action_unless_the_rules_have_changed(command, tmp_path):
    story = command("race formule-keyhole --seed 1 -o a.race")[1].partition("\n")[2]
    edit(tmp_path / "a.race", lambda race: race["actions"].insert(1, {"kind": "no-way"}))
    status, out, err = command("replay a.race")
    assert (status, out) == (1, "")
    assert "Action 2 is not legal: The driver must choose a path now." in err
    edit(tmp_path / "a.race", lambda race: race.update(rules_revision=0))
    status, out, err = command("replay a.race")
    assert (status, out) == (0, story)
    assert "revision 0" in err
    assert not json.loads(command("replay a.race --json")[1])["checked"]


@pytest.mark.parametrize(
    ("rules", "code", "options"),
    [
        ("formule", "START S*97 L90*2 S*98 L90*2", "--laps 99"),
        ("gp", "START S*199 [L90*2] S*200 [L90*2]", "--laps 5 --cars 24"),
    ],
)
def test_a_race_too_long_to_save_is_refused_before_it_starts(
    command, monkeypatch, tmp_path, rules, code, options
):
    command(f"new --rules {rules} -o long.track --code", code)
    monkeypatch.setattr("trackforge.playtest.drivers.run", lambda *_: pytest.fail("It started."))
    status, out, err = command(f"race long.track {options} -o long.race")
    assert (status, out) == (2, "")
    assert "too long to save" in err
    assert not (tmp_path / "long.race").exists()


def test_check_and_race_agree_that_a_race_needs_a_lap(command):
    command("new --rules formule -o none.track --code", "START L90*2 S L90*2 laps=0")
    checked, raced = command("check none.track --json"), command("race none.track")
    assert (checked.status, raced.status) == (1, 1)
    [finding] = checked.json["findings"]
    assert finding["code"] == "no-laps"
    assert finding["message"] in raced.err
