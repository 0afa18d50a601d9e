from zoneinfo import ZoneInfo

from bot.game.seasons import end_of, month_after, month_at


def test_a_month_ends_at_local_midnight():
    tokyo = ZoneInfo("Asia/Tokyo")
    end = end_of("2026-12", tokyo)
    assert end == end_of("2026-12", ZoneInfo("UTC")) - 9 * 3600 * 1000
    assert (month_at(end - 1, tokyo), month_at(end, tokyo)) == ("2026-12", "2027-01")
    assert month_after("2027-01", -1) == "2026-12"
