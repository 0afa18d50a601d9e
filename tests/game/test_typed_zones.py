import pytest

from bot.game.typed.zones import world_zones, zones_meant, zones_starting

NOW = 1_804_000_000_000  # March 2027.


@pytest.mark.parametrize(
    ("typed", "language", "zone"),
    [
        ("new york", "en", "America/New_York"),
        ("India", "en", "Asia/Kolkata"),
        ("germany", "ja", "Europe/Berlin"),
        ("UK", "en", "Europe/London"),
        ("Bogotá", "en", "America/Bogota"),
        ("Türkiye", "en", "Europe/Istanbul"),
        ("istanbul", "en", "Europe/Istanbul"),
        ("Czech Republic", "en", "Europe/Prague"),
        ("Wien", "de", "Europe/Vienna"),
        ("日本", "ja", "Asia/Tokyo"),
        ("Москва", "ru", "Europe/Moscow"),
    ],
)
def test_a_city_or_a_country(typed, language, zone):
    assert zones_meant(typed, NOW, language) == [zone]


@pytest.mark.parametrize(
    ("country", "first"),
    [
        ("USA", "America/New_York"),
        ("Canada", "America/Toronto"),
        ("Mexico", "America/Mexico_City"),
        ("Russia", "Europe/Moscow"),
        ("Australia", "Australia/Sydney"),
        ("Spain", "Europe/Madrid"),
        ("China", "Asia/Shanghai"),
    ],
)
def test_a_wide_country_gets_a_choice_that_starts_with_most_of_its_people(country, first):
    zones = zones_meant(country, NOW)
    assert zones[0] == first and len(zones) > 1 and "America/Detroit" not in zones


def test_every_zone_that_is_offered_can_be_chosen():
    zones = world_zones(NOW)
    assert 50 < len(zones) <= 125
    assert [zones_meant(zone, NOW) for zone in zones] == [[zone] for zone in zones]


def test_zones_complete():
    assert zones_starting("sao p", NOW) == ["America/Sao_Paulo"]
    assert zones_starting("europe/ber", NOW) == ["Europe/Berlin"]
    assert zones_starting("Deutschl", NOW, "de")[0] == "Europe/Berlin"
