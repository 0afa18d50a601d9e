from itertools import product

import pytest

from bot.service.delivery.plan import Interaction, Old, Step, Surface, plan
from bot.store.delivery.posts import Manner

OLDS = {
    "none": None,
    "in sight": Old(1),
    "scrolled": Old(1, in_sight=False),
    "aged": Old(1, editable=False),
}
PLACES = {"member": Surface(), "muted": Surface(may_post=False), "guest": Surface(True, False)}
INTERACTIONS = {
    "none": None,
    "slash": Interaction(),
    "tap on old": Interaction(is_tap=True, tapped_id=1),
    "tap on copy": Interaction(is_tap=True, tapped_id=2),
    "tap on other": Interaction(is_tap=True),
    "answered": Interaction(is_tap=True, tapped_id=1, answered=True),
}
TABLE = """
manner  | old      | place  | interaction  | steps
update  | none     | member | none         | POST
update  | in sight | member | none         | EDIT POST
update  | scrolled | member | none         | POST
update  | aged     | member | none         | POST
update  | in sight | muted  | none         |
update  | in sight | guest  | none         |
update  | in sight | member | tap on old   | EDIT_TAPPED
update  | aged     | member | tap on old   | EDIT_TAPPED
update  | none     | member | tap on copy  | EDIT_TAPPED
update  | scrolled | member | tap on old   |
update  | in sight | member | tap on copy  |
update  | in sight | member | answered     |
update  | none     | member | answered     |
update  | none     | member | tap on other | ANSWER
update  | in sight | member | slash        |
update  | scrolled | member | slash        | ANSWER
update  | scrolled | muted  | tap on copy  | EDIT_TAPPED
update  | in sight | muted  | answered     | ANSWER
update  | in sight | guest  | tap on old   | EDIT_TAPPED
update  | in sight | guest  | tap on other | EDIT_BY_EARLIER_TAP ANSWER
update  | scrolled | guest  | slash        | ANSWER
post    | in sight | member | none         | POST
post    | in sight | member | tap on old   |
post    | in sight | member | slash        | ANSWER
post    | in sight | guest  | tap on old   | EDIT_TAPPED
keep    | none     | member | none         | POST
keep    | none     | member | tap on copy  | ANSWER
keep    | none     | guest  | tap on copy  | ANSWER
close   | scrolled | member | none         | EDIT
close   | aged     | member | none         | EDIT
close   | none     | member | none         |
close   | scrolled | member | tap on old   | EDIT_TAPPED
close   | in sight | guest  | slash        |
refresh | scrolled | member | none         | EDIT
refresh | none     | member | none         |
remove  | in sight | member | none         | DELETE
remove  | in sight | muted  | none         | DELETE
remove  | none     | member | none         |
remove  | in sight | guest  | none         |
remove  | in sight | member | tap on old   |
"""


def steps_for(manner, old, place, interaction):
    surface = PLACES[place]._replace(interaction=INTERACTIONS[interaction])
    return plan(Manner(manner), OLDS[old], surface)


@pytest.mark.parametrize("row", TABLE.strip().splitlines()[1:])
def test_the_plan(row):
    *case, steps = map(str.strip, row.split("|"))
    assert [step.name for step in steps_for(*case)] == steps.split()


def test_no_plan_has_a_step_that_cannot_be_taken():
    for case in product(Manner, OLDS, PLACES, INTERACTIONS):
        manner, old, place, interaction = case
        steps, by_itself = set(steps_for(*case)), {Step.EDIT, Step.POST, Step.DELETE}
        assert steps <= by_itself if interaction == "none" else not steps & by_itself, case
        assert place != "guest" or not steps & by_itself, case
        assert old != "none" or steps <= {Step.POST, Step.ANSWER, Step.EDIT_TAPPED}, case
        assert manner is not Manner.KEEP or steps <= {Step.POST, Step.ANSWER}, case
