"""Why a request about a tournament is refused."""

from bot.ui.examples import example
from bot.ui.language import N_, Plural
from bot.ui.refusals.wording import Wording
from bot.ui.tournaments.help import ARENA, EDIT, JOIN, REMOVE, SHOW, SWISS, new_example

TOURNAMENT_REFUSALS = {
    "no_tournament": Wording(N_("No tournament is open in this server."), SHOW),
    "tournament_over": Wording(N_("That tournament is over."), SHOW),
    "which_tournament": Wording(N_("There are tournaments in {channels}. Ask there.")),
    "not_an_organiser": Wording(
        N_("That needs the Manage Server or the Manage Events permission."), SHOW
    ),
    "tournament_here": Wording(
        N_("This channel has a tournament already at that time. Choose another time or channel."),
        SHOW,
    ),
    "too_many_tournaments": Wording(
        Plural(
            "A server can have {count} tournament at a time. Cancel it first.",
            "A server can have {count} tournaments at a time. Cancel one first.",
        )
    ),
    "tournament_started": Wording(N_("The tournament has started already."), SHOW),
    "tournament_not_started": Wording(
        N_("The tournament has not started, so it can only be cancelled."),
        example("tournament", action="cancel"),
    ),
    "tournament_hidden": Wording(N_("That tournament is in a channel that you cannot see.")),
    "several_here": Wording(N_("That channel has several tournaments. Tap Manage on one of them.")),
    "strands_tournament": Wording(
        N_("That would shut me out of a tournament in {channels}. Finish or cancel it first."),
        example("settings", setting="channels", value="all"),
    ),
    "nothing_to_edit": Wording(N_("That changes nothing."), EDIT),
    "too_late_to_edit": Wording(
        N_("After the start, only the name and the rounds or the length can change."), EDIT
    ),
    "rounds_possible": Wording(N_("The number of rounds can now be from {least} to {most}.")),
    "arena_ran_longer": Wording(
        N_("The arena has already run for longer than that."),
        example("tournament", action="finish"),
    ),
    "remove_whom": Wording(N_("Mention the one player to remove."), REMOVE),
    "no_such_entrant": Wording(N_("That person is not in this tournament."), SHOW),
    "removed_for_good": Wording(N_("An organiser has removed you from this tournament.")),
    "too_few_entrants": Wording(N_("At least two people must join first.")),
    "joined_already": Wording(N_("You have joined already.")),
    "not_an_entrant": Wording(N_("You are not in this tournament."), JOIN),
    "too_late_to_join": Wording(N_("It is too late to join this tournament."), example("play")),
    "tournament_full": Wording(
        Plural(
            "The tournament is full: the limit is {count} player.",
            "The tournament is full: the limit is {count} players.",
        )
    ),
    "only_for_yourself": Wording(N_("You cannot join, pause or leave for another player.")),
    "tournament_word": Wording(
        N_("I do not understand “{word}”."), example("help", command="tournament")
    ),
    # What follows `new`
    "name_unquoted": Wording(
        N_("Put the name in quotation marks."), new_example('swiss "Friday Cup"')
    ),
    "name_long": Wording(
        Plural(
            "A name can have up to {count} character.", "A name can have up to {count} characters."
        )
    ),
    "plan_field": Wording(N_("Remove the number of players. Anybody can join."), SWISS),
    "start_zone": Wording(
        N_("I read times in the server's time zone. Remove “{word}”."),
        example("settings", setting="timezone"),
    ),
    "which_format": Wording(N_("Say `swiss` or `arena`."), SWISS),
    "plan_long": Wording(
        Plural(
            "That is too long: I read up to {count} character.",
            "That is too long: I read up to {count} characters.",
        ),
        SWISS,
    ),
    "plan_unknown": Wording(N_("I do not understand “{word}”."), SWISS),
    "plan_guess": Wording(N_("I do not know “{word}”. Did you mean `{guess}`?")),
    "plan_conflict": Wording(N_("“{first}” and “{second}” do not go together. Choose one."), SWISS),
    "plan_bare_number": Wording(N_("Is “{word}” rounds or minutes? Add the word."), SWISS),
    "plan_two_players": Wording(
        N_(
            "Tournament games are for two people in this server. I choose the opponents, and who "
            "moves first."
        )
    ),
    "plan_auto": Wording(N_("`auto` is only for 3T."), new_example("swiss 3t auto")),
    "plan_balanced": Wording(
        N_("`balanced` is only for Qubic with two players."), new_example("swiss qubic balanced")
    ),
    "plan_odds": Wording(
        N_("A tournament has no odds. It can start from balanced openings."),
        new_example("swiss qubic balanced"),
    ),
    "rounds_range": Wording(
        Plural(
            "A tournament can have 1 to {count} round.",
            "A tournament can have 1 to {count} rounds.",
        ),
        SWISS,
    ),
    "arena_has_no_rounds": Wording(N_("An arena has a length, not rounds."), ARENA),
    "arena_long": Wording(N_("An arena lasts a day at most."), ARENA),
    "arena_clock": Wording(N_("That clock is longer than the arena."), ARENA),
    "weekly_needs_start": Wording(N_("A weekly tournament needs a day and a time."), ARENA),
    "start_needs_time": Wording(N_("Give the time of day too."), ARENA),
    "two_starts": Wording(N_("That names two different start times."), ARENA),
    "start_unclear": Wording(
        N_("“{word}” is not a clear time. Write it like `in 30m`, `20:00` or `2027-03-05 20:00`.")
    ),
    "start_split": Wording(
        N_(
            "Is “{first} {second}” the time until the start? Then write it without a space, like "
            "`in 1h30m`. If not, put `for` before “{second}”."
        )
    ),
    "morning_or_evening": Wording(
        N_("Is that in the morning or in the evening? Write `{time}am` or `{time}pm`.")
    ),
    "time_or_span": Wording(
        N_("Is “{word}” a time of day? Then write `{time}`. If not, put `for` before it.")
    ),
    "start_past": Wording(N_("That start time is in the past: {until}."), SWISS),
    "start_far": Wording(
        Plural(
            "The tournament must start within {count} day.",
            "The tournament must start within {count} days.",
        ),
        SWISS,
    ),
    "start_clocks_change": Wording(
        N_("Summer time starts or ends in that hour. Choose an earlier or a later time.")
    ),
}
