"""Messages as people send them."""

import textwrap

import pytest

from rulesets.campaign.founding import Founder, found
from rulesets.campaign.messages.files import read_message_file
from rulesets.campaign.messages.inbox import give_by_hand, missing, take_in
from rulesets.campaign.messages.resolving import resolve_round
from rulesets.campaign.messages.writing import mark_line
from rulesets.campaign.model.rulebook import rulebook_for
from rulesets.campaign.orders.basic import EndPhase
from rulesets.games import library
from rulesets.games.realms.phases.levies import NameArmy
from rulesets.problems import Refusal
from tests.rulesets.campaign.messages.post import NAMES, Post
from tests.rulesets.campaign.table import ADA, BO, CY
from tests.rulesets.campaign.test_campaigns import reopened

CLEAN = """Orders of Ada, round 1
Levy 2 Infantry, 1 Archers in Grünau
Offer peace to Bo, worded "We keep to our side of it, and march no more"
March Army 1 to Brill
Then march Army 1 to Ashford
Retreat below 40 %"""
MEANT = [
    ("retreat_below", {"odds": 40}),
    ("levy", {"province": 5, "units": {"infantry": 2, "archers": 1}}),
    (
        "offer_treaty",
        {
            "other": BO,
            "kind": "peace",
            "text": "We keep to our side of it, and march no more",
        },
    ),
    ("march", {"force": "1/1/1", "target": 2}),
    ("march_again", {"force": "2/1/1", "target": 1}),
]
HEAD, *BODY = CLEAN.splitlines()
OLD = "Orders of Ada, round 1\nMarch Army 1 to Marken"


def quoted(text, mark="> "):
    return textwrap.indent(text, mark)


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


SENT = {
    "clean": CLEAN,
    "letter": f"Hi Tom,\n\nsorry!\n\n{CLEAN}\n\nCheers,\nAda\n-- \nAda Byron, Ashford 12",
    "signed": f"{CLEAN}\n\nAugusta\n\nSent from my iPhone",
    "german letter": f"Hallo!\r\n{CLEAN}\r\n\r\nViele Grüße\r\nAda 🙂",
    "quoted": f"On Monday, Ada wrote:\n{quoted(CLEAN, '> > ')}\n\nlooks fine to me",
    "reply": f"{CLEAN}\n\nOn Monday, Ada wrote:\n{quoted(OLD)}",
    "reply below": f"{quoted(OLD.replace('1', '7', 1))}\n\n{CLEAN}",
    "outlook": f"{CLEAN}\n\n-----Original Message-----\nFrom: Ada\n{OLD}",
    "second thoughts": f"{OLD}\n\n{CLEAN}",
    **{f"wrapped at {width}": wrapped(CLEAN, width) for width in (9, 14, 20, 30)},
    "wrapped and quoted": quoted(wrapped(CLEAN, 24)),
    "any order": "\n".join((HEAD, *BODY[::-1])),
    "list": "\n".join((f"*{HEAD}:*", *(f"{n}. {line}." for n, line in enumerate(BODY, 1)))).replace(
        '".', '"'
    ),
    "curly quotes": CLEAN.replace('"We', "„We").replace('more"', "more“"),
    "iphone chat": f"[31.12.26, 12:30:01] A: {CLEAN}\n[31.12.26, 12:31:40] B: March Army 1 to Zell",
    "android chat": "\n".join(
        f"12/31/26, 9:05\u202fPM - Ada: {line}" for line in CLEAN.split("\n")
    ),
    "discord": f"ada_b — Today at 12:30\n{CLEAN}\nbo — Today at 12:31\nnice try",
    "telegram": f"Ada B, [31.12.26 12:30]\n{CLEAN}\n\nAda B, [31.12.26 12:35]\nwhen do we meet?",
    "slips": CLEAN.replace("Infantry", "Infantyr")
    .replace("Grünau", "Gruenau")
    .replace("Ashf", "Ashv"),
    "german": "BEFEHLE VON ADA, RUNDE 1\nrekrutiere 2x infanterie und 1 bogenschützen in grunau\n"
    'Biete Bo Frieden an, Wortlaut "We keep to our side of it, and march no more"\n'
    "ZIEHE ARMEE 1 NACH BRILL\ndanach ziehe die Armee aus Brill nach Ashford\nRückzug unter 40%",
}


@pytest.fixture
def post():
    post = Post("realms")
    post.army(1, ADA, general=1, cavalry=2)
    post.army(3, BO, general=1, cavalry=2)
    return post.fund(ADA, gold=20)


@pytest.mark.parametrize("way", SENT)
def test_a_message_means_the_same_however_it_is_sent(post, way):
    post.paste(SENT[way])
    assert [(r.summary, r.details) for r in post.receipts if not r.is_whole] == []
    assert post.orders(ADA) == MEANT


def test_a_slip_is_forgiven_and_shown(post):
    assert post.send("Ada", "March Army 1 to Bril").details == [
        "“March Army 1 to Bril” is read as “March Army 1 to Brill”."
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("March Army 1 to Marten", "can mean Marden or Marken"),
        ("March Army 1 to Oakhampton", "no province “Oakhampton”. Did you mean Oakham?"),
        ("March Army 2 to Brill", "no force called “Army 2”"),
        ("March the army in Road to Ruin to Brill", "no such force in Road to Ruin"),
        ("Marhc Army 1 to Brill", "Did you mean “March Army 1 to Brill”?"),
        ("Attack Army 1 to Brill", "Did you mean “March Army 1 to Brill”?"),
        ("March Army 1", "Write “March … to …”."),
        ("frobnicate the wombat", "not understood. Write “Levy … in …”"),
        ("Set owner Brill Ada", "Only the game master"),
        ("Give Ada 100 gold", "Only the game master"),
        ("Levy 99 Cavalry in Ashford for Army 1", "This costs"),
        ("Levy -2 Infantry in Ashford", "with its number before it"),
        ("Levy 1 Infantry in Marden", "Ada does not rule Marden"),
        ("March Army 1 to Zell", "Out of reach"),
        ("Retreat below 140 %", "the limit is 100"),
    ],
)
def test_a_bad_line_is_refused_with_its_reason_and_the_others_are_kept(post, line, reason):
    receipt = post.send("Ada", line, "Levy 1 Infantry in Grünau")
    assert [reason in detail for detail in receipt.details] == [True], receipt.details
    assert post.orders(ADA) == [("levy", {"province": 5, "units": {"infantry": 1}})]
    post.resolve()
    assert reason in post.told(ADA)
    assert reason not in post.told(BO)


def test_a_strangers_army_is_not_taken_for_a_slip_in_ones_own(post):
    for key, name in ((post.army(2, BO, general=1, cavalry=2), "Wolves"), ("1/1/1", "Wolven")):
        post.give(NameArmy(player=int(key.split("/")[1]), force=key, name=name))
    assert "is not yours" in post.send("Ada", "March Wolves to Grünau").details[0]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Orders of Ada, round 2\nPass", "for round 2, but this is round 1"),
        ("Orders of Zora, round 1\nPass", "no player “Zora”"),
        (f"{CLEAN}\nCampaign #000000", "another campaign"),
        ("March Army 1 to Brill", "“Orders of NAME, round 1”"),
        (HEAD + "\nPass" * 10_001, "limit of 10,000"),
    ],
    ids=range(5),
)
def test_a_message_for_elsewhere_is_refused_whole(post, text, reason):
    before = post.campaign
    assert reason in post.paste(text).summary
    assert post.campaign is before


def test_reading_gives_up_on_a_flood_of_nonsense_and_says_so(post):
    details = post.send("Ada", *(f"March Army {n} to Brill" for n in range(2, 700))).details
    assert "no force called" in details[0]
    assert "too many other lines" in details[-1]


def test_a_megabyte_is_the_limit(post):
    with pytest.raises(Refusal, match="1 MB"):
        post.paste(CLEAN + " " * 1_000_000)


def test_one_paste_holds_several_messages_and_a_later_one_replaces(post):
    mark = mark_line(post.campaign.tag)
    post.paste(f"{OLD}\n{mark}\nThanks!\n\nHello,\nOrders of bo, round 1\nno orders")
    assert (missing(post.campaign), post.orders(BO)) == ([CY], [])
    assert "replaces" in post.paste(CLEAN).summary
    assert post.orders(ADA) == MEANT


def test_provinces_of_one_name_are_told_apart_by_number():
    post = Post("realms", names=("Ashford", "Brill", "x", "y", "Brill", *NAMES[5:]))
    post.put(1, ADA, infantry=1)
    assert "Brill #2 or Brill #5" in post.send("Ada", "March Ashford to Brill").details[0]
    post.send("Ada", "March Ashford to Brill #5")
    assert post.orders(ADA) == [("march", {"force": "1/1/0", "target": 5})]


def test_a_saved_mail_is_read(tmp_path):
    (path := tmp_path / "ada.eml").write_text(
        "Subject: Hi\nContent-Type: text/plain; charset=utf-8\n"
        "Content-Transfer-Encoding: quoted-printable\n\nLevy in Gr=C3=BC=\nnau\n"
    )
    assert read_message_file(path) == "Levy in Grünau\n"


def test_a_campaign_knows_its_messages_under_any_name_and_no_twin_does(post):
    before = post.campaign
    founders = [Founder(before.map.owners[ADA], [1])]
    one, twin = (
        found("Club", rulebook_for("conquest", None, library), before.map, founders) for _ in "12"
    )
    message = f"Orders of Ada, round 1\nPass\n{mark_line(one.tag)}"
    renamed = reopened(one.but(name="League"))
    assert take_in(renamed, [message])[1][0].is_whole
    assert "another campaign" in take_in(twin, [message])[1][0].summary


def test_a_refusal_is_in_the_language_of_its_message(post):
    [remark] = post.paste("Befehle von Ada, Runde 1\nZiehe Armee 1 nach Marten").details
    assert "abgelehnt" in remark
    assert "Marden oder Marken" in remark
    assert "für Runde 2" in post.paste("Befehle von Ada, Runde 2").summary
    assert "for round 2" in post.paste("Orders of Ada, round 2").summary


def test_no_turn_is_ended_by_hand_while_a_message_has_orders_for_it(post):
    post.send("Ada", "March Army 1 to Brill")
    campaign = post.campaign
    with pytest.raises(Refusal, match="that Ada sent would be lost"):
        while campaign.round == 1:
            campaign = give_by_hand(campaign, EndPhase(), None)
    assert campaign.state.phase != post.campaign.state.phase
    assert resolve_round(campaign).campaign.state.owners[2] == ADA
