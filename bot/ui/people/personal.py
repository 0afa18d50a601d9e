"""A player's data."""

from bot.ui.language import _
from bot.ui.reply import Picture, Reply, Tone, button
from bot.ui.settings import question


def forgotten() -> Reply:
    return Reply(_("Done: I have erased what I stored about you."))


def data_reply(extension: str, content: bytes, part: int, last: bool) -> Reply:
    name = f"qubic-data-{part}.{extension}"
    if not last:
        text = _("This is part {part} of what I store about you. More follows.", part=part)
    elif part > 1:
        text = _("This is the last part of what I store about you.")
    else:
        name, text = f"qubic-data.{extension}", _("This is all that I store about you.")
    return Reply(text, (Picture(name, lambda: content, text, is_the_message=True),))


def data_not_sent() -> Reply:
    return Reply(_("I could not send your file. Please ask again later."))


def data_needs_files() -> Reply:
    return Reply(_("I cannot attach files here. Ask me again in a direct message."))


def forget_question(user_id: int, now: int) -> Reply:
    text = _(
        "Erase all that I store about you, in every server? You resign your running games and "
        "lose your ratings and results. Your opponents keep their games with you, without your "
        "name. Your other games are erased. This is permanent."
    )
    yes = button(_("Yes, erase my data"), "forget", user_id, now, tone=Tone.DANGER)
    return question(text, yes, user_id)


def data_pointer(user_id: int) -> Reply:
    row = (button(_("Show my data"), "mydata", user_id, tone=Tone.MAIN),)
    return Reply(_("Tap to get your data. Only you will see it."), rows=(row,))
