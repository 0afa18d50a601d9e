"""Features plug in: without them, the core offers nothing that is not there."""

import re

import pytest

from bot.chat.commands import with_core
from bot.config import Config
from bot.ui.examples import Example
from tests.club import ALICE_WINS, buttons_of, text_of
from tests.registered import REGISTERED

CORE = with_core((), Config())
COMMANDS = {name for each in CORE.commands for name in (each.name, *each.aliases)}


@pytest.fixture
def core_alone(monkeypatch):
    monkeypatch.setattr("bot.app.FEATURES", ())


async def test_the_core_alone_offers_only_its_own_buttons_and_commands(core_alone, club):
    alice = club.alice
    shown = [await club.start("casual")]
    shown.append(await club.tap(alice, shown[-1], "More"))
    shown.append(await club.play(ALICE_WINS))
    shown.append(await club.tap(alice, shown[-1], "Replay"))
    shown.append(await club.tap(alice, shown[-1], "Step by step"))
    for command in (
        "help",
        "commands",
        "help top",
        "rules",
        "top",
        "profile",
        "history",
        "settings",
    ):
        shown += await club.send(alice, f"!{command}")

    actions = {each.custom_id.split(":")[1] for message in shown for each in buttons_of(message)}
    assert {"rules", "rematch", "step"} <= actions <= {each.name for each in CORE.actions}
    named = set(re.findall(r"`!(\w+)", " ".join(map(text_of, shown))))
    assert {"play", "top"} <= named <= COMMANDS


def test_the_cores_refusals_advise_only_its_own_commands():
    advice = [each.example for each in CORE.wordings.values()]
    assert {each.command for each in advice if isinstance(each, Example)} <= COMMANDS


@pytest.mark.parametrize("part", ["commands", "actions", "topics", "settings"])
def test_no_two_features_register_the_same_name(part):
    names = [each.name for each in getattr(REGISTERED, part)]
    if part == "topics":  # Errands wait in the same table.
        names += [runner.errand.topic for runner in REGISTERED.errands]
    assert len(names) == len(set(names))
