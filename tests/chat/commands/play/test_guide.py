"""The guide and the views, as two players meet them."""

from tests.club import labels_of

THREES = "1a1 1d1 2b2 2d1 3c3 3d1"


def picture_of(club):
    return club.env.backend.cdn.get(club.board.attachments[0].url)


async def more(club, member, label):
    return await club.tap(member, await club.tap(member, club.board, "More"), label)


async def test_the_text_and_the_alt_text_name_each_fourth_cell_and_whose_it_is(club):
    first = await club.start("guide")
    assert "casual (unrated)" in first.content and "with the guide" in first.content
    board = await club.play(THREES)
    assert "🟩 ⚫ **alice** can make four at **4d4** (space diagonal)." in board.content
    assert "🟥 ⚪ **bob** can make four at **4d1** (pillar)." in board.content
    assert board.attachments[0].description.startswith(
        "Black can make four at 4d4 (space diagonal). White can make four at 4d1 (pillar)."
    )
    board = await club.play("4d1")
    assert "🟥 ⚫ **alice**" in board.content and "**bob** can make" not in board.content


async def test_a_cell_out_of_reach_on_its_peg_is_told_apart(club):
    await club.start("scorefour guide")
    board = await club.play("1a1 2a1 1b1 2b1 1c1 2c1")
    assert "**alice** can make four at **1d1** (row)" in board.content
    assert "**bob** can make four later, higher up: **2d1** (row)" in board.content


async def test_between_people_both_agree_to_the_switch(club):
    await club.start("casual")
    await club.play(THREES)
    await more(club, club.bob, "Turn guide on")
    assert "can make four" not in club.board.content
    await club.restart()
    await club.send(club.alice, "!accept guide")
    assert "The guide is on." in club.board.content and "can make four" in club.board.content
    await more(club, club.alice, "Turn guide off")
    await club.send(club.bob, "!decline")
    await club.send(club.alice, "!board")
    assert "can make four" in club.board.content


async def test_a_rated_game_has_no_switch_and_refuses_its_button(club):
    board = await club.start()
    assert "Turn guide on" not in labels_of(await club.tap(club.alice, board, "More"))
    refused = await club.tap_id(club.alice, "qb:guide:1:1")
    assert "no guide in a rated game" in refused.response.content


async def test_the_view_changes_in_one_tap_and_stays(club):
    await club.start()
    grid = picture_of(club)
    await more(club, club.alice, "Tower")
    assert picture_of(club) != grid
    tower = picture_of(club)
    own = await more(club, club.bob, "Text")  # The board is in the view of the player to move.
    assert own.ephemeral and "```" in own.content and picture_of(club) == tower
    assert "```" in (await club.play("1a1")).content


async def test_with_the_guide_the_board_is_the_tower(club):
    await club.start("casual")
    await club.send(club.alice, "!board tower")
    tower = picture_of(club)
    await club.send(club.alice, "!abort")
    await club.start("guide")
    assert picture_of(club) == tower
