import pytest
from pypdf import PdfReader

from tests.battles import EXAMPLES

HEAD = "format: heerbann-battle/1\nruleset: feudal\n"
DEFENDER = "defender: {pace: run, squads: [{unit: soldier}]}\n"
DUEL = HEAD + "attacker: {squads: [{unit: soldier}]}\n" + DEFENDER


@pytest.fixture
def file(tmp_path):
    def write(text, name="ford.battle.yaml"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_odds(heerbann, file):
    result = heerbann("odds", file(DUEL), EXAMPLES / "feudal.battle.yaml", "--json")
    duel, armies = result.lines
    assert (result.status, duel["method"], duel["runs"], duel["margin"]) == (0, "exact", 0, 0)
    assert duel["outcomes"]["attacker_wins"] == pytest.approx(9 / 29)
    assert duel["first_round"]["defender_losses"] == pytest.approx([0.85, 0.15])
    assert armies["method"] == "simulated" and armies["margin"] <= 0.01
    assert 0.3 < armies["outcomes"]["attacker_wins"] < 0.7
    text = heerbann("odds", file(DUEL)).out
    assert "31 %" in text and "Exact" in text and "hit on 6+ (KK 3 against 3)" in text
    for said in (text, heerbann("fight", file(DUEL)).out):
        assert said.splitlines()[1] == "  Kind: Clash · Defender, Pace: Run"


def test_the_same_seed_gives_the_same_battles_and_the_dice_run_on(heerbann, file):
    files = [file(DUEL)] * 12
    first = heerbann("fight", *files, "--seed", 1, "--json").lines
    assert first == heerbann("fight", *files, "--seed", 1, "--json").lines
    assert first != heerbann("fight", *files, "--seed", 2, "--json").lines
    left = {"attacker_wins": ([1], [0]), "defender_wins": ([0], [1]), "both_destroyed": ([0], [0])}
    assert len({line["outcome"] for line in first}) > 1
    for line in first:
        assert tuple(line["survivors"].values()) == left[line["outcome"]]
        assert line["log"][0].startswith("Round 1 · Melee · Attacker | Soldier → Soldier")


def test_a_file_may_bring_its_own_seed(heerbann, file):
    path = file(DUEL + "seed: 3\n")
    assert heerbann("fight", path).out == heerbann("fight", path, "--seed", 3).out


@pytest.mark.parametrize("command", ["odds", "fight"])
@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [
        (HEAD + DEFENDER, 1, "Attacker: this side is empty"),
        (HEAD + "attacker: {pace: run, squads: [soldier]}\n" + DEFENDER, 1, "ran"),
        (
            HEAD + "attacker: {roster: gone.roster.yaml}\n" + DEFENDER,
            2,
            "gone.roster.yaml is missing",
        ),
        (
            HEAD + "attacker: {roster: ford.battle.yaml}\n" + DEFENDER,
            2,
            "heerbann-roster file is needed",
        ),
        (HEAD + "attacker: {roster: other.roster.yaml}\n" + DEFENDER, 1, "from the game"),
        (HEAD + "attacker: {roster: a.yaml, squads: [soldier]}\n", 2, "not both"),
        (HEAD + "attacker: {pase: run}\n", 2, "line 3: Unknown key “pase”. Did you mean “pace”?"),
        (DUEL + "terrain: moon\n", 2, "line 5: “terrain” cannot be “moon”. Possible: open"),
        (DUEL + "volleys: 11\n", 2, "from 1 to 10"),
        (DUEL.replace("feudal", "chess"), 2, "line 2: There is no game “chess”"),
        (DUEL + "fight: {attacker: [{models: 2}], defender: [{models: 1}]}\n", 2, "not match"),
    ],
)
def test_bad_input_names_its_cause(heerbann, file, command, text, status, cause):
    file("format: heerbann-roster/1\nruleset: elements\nsquads: [archer]\n", "other.roster.yaml")
    result = heerbann(command, file(text), "--json")
    assert result.status == status and cause in result.lines[0]["error"]


def test_check(heerbann, file):
    assert heerbann("check", EXAMPLES / "feudal.battle.yaml").status == 0
    result = heerbann("check", file(DUEL + "attack: shooting\n"), "--json")
    assert (result.status, result.lines[0]["problems"][0]["rule"]) == (1, "nothing_to_shoot")


def test_gear_that_a_squad_may_not_have_is_left_out_with_a_remark(heerbann, file):
    (line,) = heerbann(
        "odds", file(DUEL.replace("soldier}", "soldier, gear: mace}", 1)), "--json"
    ).lines
    assert line["outcomes"]["attacker_wins"] == pytest.approx(9 / 29)
    assert "Mace is left out" in line["remarks"][0]


@pytest.mark.parametrize("ending", [".txt", ".md", ".html", ".csv", ".pdf"])
def test_exports_hold_the_log_and_keep_names_as_text(heerbann, file, tmp_path, ending):
    fight = (
        "fight: {attacker: [{models: 1}], defender: [{models: 0}], outcome: attacker_wins,\n"
        "  log: [{text: '=<b>Orcs</b> strike', dice: 7 10, round: 1, phase: melee}]}\n"
    )
    out = tmp_path / f"log{ending}"
    assert heerbann("export", file(DUEL + fight), "-o", out).status == 0
    text = PdfReader(out).pages[0].extract_text() if ending == ".pdf" else out.read_text()
    assert "7 10" in text and "Melee" in text
    assert ("&lt;b&gt;Orcs" if ending in (".md", ".html") else "<b>Orcs") in text
    assert ending != ".csv" or ",=<b>" not in text


def test_an_export_in_mid_fight_holds_the_wounds(heerbann, file, tmp_path):
    fight = "fight: {attacker: [{models: 1, wounds: 2}], defender: [{models: 1}]}\n"
    out = tmp_path / "ford.txt"
    heerbann("export", file(DUEL.replace("soldier", "emperor", 1) + fight), "-o", out)
    rows = [line.split() for line in out.read_text().splitlines()]
    assert ["Squad", "Gear", "Models", "Left", "Wounds", "Fled"] in rows
    assert ["Emperor", "1", "1", "2", "0"] in rows


def test_an_export_does_not_name_secret_gear(heerbann, file, tmp_path):
    gear = "soldier, gear: [axe, helmet, mace], secret: [helmet, mace]}"
    out = tmp_path / "ford.txt"
    assert heerbann("export", file(DUEL.replace("soldier}", gear, 1)), "-o", out).status == 0
    text = out.read_text().lower()
    assert "axe" in text and "helmet" not in text and "mace" not in text


def test_a_third_party_has_its_own_heading_in_the_report(heerbann, file, tmp_path):
    sides = "attacker: {squads: [orc]}\ndefender: {squads: [orc, {unit: wolf, party: Pack}]}\n"
    source = file(f"format: heerbann-battle/1\nruleset: midgard\n{sides}")
    out = tmp_path / "three.md"
    assert heerbann("export", source, "-o", out).status == 0
    parts = out.read_text("utf-8").split("\n## ")
    assert [part.split("\n")[0] for part in parts if "Wolf" in part] == ["Pack"]


def test_a_fight_is_saved_and_its_page_begins_with_the_result(heerbann, file, tmp_path):
    out, page = tmp_path / "fought.battle.yaml", tmp_path / "page.html"
    source = file("# For Friday\n" + DUEL)
    heerbann("fight", source, "--seed", 2, "-o", out)
    (fought,) = heerbann("fight", source, "--seed", 1, "--json", "-o", out).lines
    (again,) = heerbann("fight", out, "--json").lines
    assert {**again, "file": ""} == {**fought, "file": ""} and "# For Friday" in out.read_text()
    heerbann("export", out, "-o", page)
    text = page.read_text("utf-8")
    assert text.index(f"in round {fought['rounds']}") < text.index("<h2")
    assert heerbann("fight", source, source, "-o", out).status == 2
    assert heerbann("fight", source, "-o", page).status == 2
