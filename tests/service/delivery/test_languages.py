from bot.service.delivery import languages


def test_a_shared_chat_keeps_its_language_while_something_is_going_on(desk):
    def after(user_id, client_language):
        desk.ask(user_id, languages.note_caller, client_language)
        return desk.ask(user_id, lambda store, r: languages.of_chat(store, r.place.channel_id))

    assert after(1, "de") == after(1, None) == "de"
    assert after(2, "es") == "es"
    desk.challenge(2, [1])
    assert after(1, "de") == "es"
    desk.accept(1)
    assert after(1, "de") == "es"
