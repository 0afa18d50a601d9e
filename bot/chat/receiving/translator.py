"""Discord's list of slash commands in each language. Typed names stay English everywhere."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot.ui.language import ENGLISH, Reader, _, reading
from bot.ui.language_names import for_locale

MAX_NAME, MAX_DESCRIPTION = 32, 100
_TRANSLATED = (Where.command_description, Where.parameter_description, Where.choice_name)


class Translator(app_commands.Translator):
    def __init__(self) -> None:
        self._languages = {locale: for_locale(locale.value) for locale in discord.Locale}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = self._languages[locale]
        in_menu = isinstance(context.data, app_commands.ContextMenu)
        if language is None or language == ENGLISH:
            return None
        if not (in_menu or context.location in _TRANSLATED):
            return None
        with reading(Reader(language, "/")):
            if context.location is not Where.choice_name:
                text = _(string.message)
            else:
                text = string.extras.get("wording", string.__str__)()
        # One text that is too long would make Discord refuse all commands.
        longest = MAX_NAME if in_menu else MAX_DESCRIPTION
        return text if text != string.message and len(text) <= longest else None
