from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.handling.command import parse_button_id
from bot.game.errors import Refusal
from bot.ui.help import OPTION_HELP
from bot.ui.refusals import explain
from tests.club import answer_of, labels_of
from tests.registered import ACTIONS, REFUSALS


async def test_changing_the_view(club):
    view = await club.tap(
        club.carol, await club.tap(club.carol, await club.start(), "More"), "View"
    )
    assert view.ephemeral
    assert view.attachments
    view = await club.tap(club.carol, view, "Text")
    assert ("```" in view.content, view.attachments) == (True, [])
    await club.tap(club.carol, view, "Always use text")
    assert "```" in await club.say(club.carol, "!board")


async def test_autocomplete_offers_free_cells(club):
    async def suggested(typed):
        choices = await club.alice.autocomplete(club.channel, "move", "cell", typed)
        return [choice["value"] for choice in choices]

    assert await suggested("") == []
    await club.start()
    await club.play("2b1 2b2")
    assert len(await suggested("")) == 25
    assert await suggested("2 B") == ["2b3", "2b4"]


async def test_slash_commands_are_synced_only_when_they_change(club, monkeypatch):
    def syncs():
        return sum(
            r.method == "PUT" and r.path.endswith("/commands") for r in club.env.http_requests
        )

    await club.restart()
    assert syncs() == 1
    monkeypatch.setitem(OPTION_HELP, "page", "Changed")
    await club.restart()
    assert syncs() == 2


PARTS = st.one_of(
    st.integers(-1, 99).map(str),
    st.integers(2**63 - 2, 2**63 + 1).map(str),
    st.sampled_from(["qubic", "grid", "", "1:2", ",99,", "٣", "1_0", " 1"]),
    st.text(max_size=6),
)


@pytest.mark.parametrize("name", ACTIONS)
def test_any_button_id_is_an_action_or_a_refusal(name):
    count, parsed = len(ACTIONS[name].parameters), []
    fitting = st.tuples(*(st.sampled_from(fits(parse)) for parse in ACTIONS[name].parameters))

    @settings(max_examples=40)
    @given(fitting, st.dictionaries(st.integers(0, count), PARTS, max_size=2))
    def check(fitting_parts, changes):
        parts = (dict(enumerate(fitting_parts)) | changes).values()
        try:
            action, arguments = parse_button_id(":".join(["qb", name, *parts]), ACTIONS)
        except Refusal as refusal:
            assert changes and explain(refusal, tried="move", wordings=REFUSALS)
        else:
            assert (action.name, len(arguments)) == (name, count)
            assert all(abs(each) < 2**63 for each in arguments if isinstance(each, int))
            parsed.append(arguments)

    check()
    assert parsed


def fits(parse):
    found = []
    for text in (
        "1",
        "qubic",
        "grid",
        ",3,",
        "swiss",
        "pings",
        "UTC",
        "300000",
        "easy",
        "played_out",
        ",,,,",
    ):
        with suppress(ValueError, KeyError, Refusal):
            parse(text)
            found.append(text)
    return found


@given(st.text(max_size=20), st.sampled_from(["", "x:keep", "QB:keep", "qb:gone"]))
def test_a_foreign_button_id_is_refused(rest, start):
    with pytest.raises(Refusal, match="stale_button"):
        parse_button_id(f"{start}:{rest}", ACTIONS)


async def test_a_challenge_is_declined_by_touch(club):
    (challenge,) = await club.send(club.alice, f"!challenge {club.bob.mention}")
    assert "somebody else" in (await club.tap(club.carol, challenge, "Decline")).content
    assert (
        "declined the Qubic challenge" in (await club.tap(club.bob, challenge, "Decline")).content
    )
    assert "no challenge" in await club.say(club.bob, "!accept")


async def test_an_undo_a_draw_and_the_replay_by_touch(club):
    await club.start()
    board = await club.play("1a1 1a2 1a3")
    for label in ("Undo", "Offer a draw"):
        await club.tap(club.alice, await club.tap(club.alice, board, "More"), label)
        await club.tap(club.bob, club.last, "Accept")
        board = club.board
    game = await club.game()
    assert (game["moves"], game["ending"]) == (["1a1", "1a2"], "agreed")
    replay = await club.tap(club.carol, board, "Replay")
    assert (await replay.attachments[0].read()).startswith(b"GIF")


@pytest.mark.parametrize("old", ["qb:gone", "qb:view:1:sideways", "qb:more:1:2"])
async def test_a_button_that_is_no_longer_made_brings_the_board_or_the_menu(club, old):
    before = await club.start()
    await club.tap_id(club.alice, old)
    assert [each.id > before.id for each in club.posts() if each.attachments] == [True]
    menu = answer_of(await club.tap_id(club.carol, old))
    assert menu.ephemeral and "Challenge" in labels_of(menu)
