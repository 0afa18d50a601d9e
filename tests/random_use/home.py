"""The challenge form and the settings panel, whose menus no random tap reaches."""

from tests.club import answer_of, buttons_of
from tests.random_use.evening import check, step

SETTINGS = ("game", "clock", "threads", "pings", "world", "timezone")


def _any_of(evening, menu):
    values = [option["value"] for option in menu["options"]]
    return evening.chance.sample(values, evening.pick((0, 1, 2)) if menu["max_values"] > 1 else 1)


@step(2)
async def challenge_by_touch(evening, person):
    place, guest = evening.pick(evening.channels), evening.pick(evening.others(person))
    shown = await person.context_menu(place, "Challenge", guest)
    if shown.modal:
        menus = (label["component"] for label in shown.modal["components"])
        answers = {menu["custom_id"]: _any_of(evening, menu) for menu in menus}
        evening.note(f"challenges {guest.name} by form: {answers}", person, place)
        assert (await person.submit_modal(shown, answers)).acknowledged
        await evening.tap(guest, place, ["accept"])


@step(1)
async def change_a_setting_by_touch(evening, _):
    manager, name = evening.manager, evening.pick(SETTINGS)
    panel = answer_of(await manager.slash(evening.channels[0], "settings"))
    page = answer_of(await manager.select(panel, [name], custom_id="qb:setting"))
    menu = buttons_of(page)[0]
    value = evening.pick(menu.options).value
    evening.note(f"the panel sets {name} to {value}")
    assert (await manager.select(page, [value], custom_id=menu.custom_id)).acknowledged


@check
def no_restart_brings_a_welcome(evening):
    """These servers added the bot before they had a channel, so they have had none."""
    for channel in (*evening.channels, evening.far_channel):
        welcome = f"'qb:setup:{channel.id}'"
        public = (each for each in evening.messages(channel.id) if not each.is_ephemeral)
        assert not any(welcome in str(each.components) for each in public)
