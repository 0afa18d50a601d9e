"""`qubic-bot check`: all that can be checked without Discord. It changes nothing."""

import argparse
from collections.abc import Callable
from importlib.resources import files
from io import BytesIO
from pathlib import Path

from PIL import ImageFont

from bot.cli.certificates import has_certificates, missing_certificates
from bot.cli.config_option import chosen_file
from bot.cli.failure import ADVISED, NEEDS_OPERATOR, Failure, require_extra
from bot.cli.invite import invite_link, user_install_link
from bot.cli.token import PORTAL, application_id, find_token, how_to_replace, no_token, token_source
from bot.config import Config, load_config
from bot.store.backup import backups_of, check_not_lost
from bot.store.integrity import check_whole, size_in_bytes
from bot.store.schema import check_writable, format_version, migrations, reading, unwritable
from renderers import missing_font_packages

OK, NOTE, PROBLEM = "ok", "note", "PROBLEM"
FONTS = (
    "DejaVuSans.ttf",
    "DejaVuSans-Bold.ttf",
    "NotoSansCJK-Bold-common.otf",
    *(f"NotoSans{script}-Bold.ttf" for script in ("Arabic", "Devanagari", "Hebrew", "Thai")),
)
Finding = tuple[str, str]


def run(args: argparse.Namespace) -> int:
    config_file = chosen_file(args.config)
    config = load_config(config_file)
    _show("config", OK, str(config_file or "no config.toml here, so the defaults"))
    checks: dict[str, Callable[[Config], Finding]] = {
        "token": _token,
        "database": _database,
        "backups": _backups,
        "fonts": _fonts,
        "TLS": _certificates,
        "metrics": _metrics,
    }
    verdicts = {}
    for name, check in checks.items():
        try:
            verdicts[name], text = check(config)
        except (*ADVISED, OSError) as error:
            verdicts[name], text = PROBLEM, str(error)
        _show(name, verdicts[name], text)
    known_id = application_id(find_token(config) or "") if verdicts["token"] == OK else None
    print(f"\nUser install link, to play in any chat:\n{user_install_link(known_id)}")
    print(f"\nInvite link:\n{invite_link(known_id)}")
    if known_id is None:
        print(f"For APPLICATION_ID, see General Information at {PORTAL}")
    return NEEDS_OPERATOR if PROBLEM in verdicts.values() else 0


def _show(name: str, verdict: str, text: str) -> None:
    heading = f"{verdict:<8}{name:<10}"
    print(heading + text.replace("\n", "\n" + " " * len(heading)), flush=True)


def _token(config: Config) -> Finding:
    token = find_token(config)
    if token is None:
        return NOTE, no_token(config)
    source = token_source(config)
    if application_id(token) is None:
        return NOTE, f"What is in {source} looks wrong. {how_to_replace(token, config)}"
    return OK, f"found in {source}; only `qubic-bot run` can tell whether Discord accepts it"


def _database(config: Config) -> Finding:
    path = config.database
    try:
        check_writable(path)
    except OSError as error:
        raise unwritable(path, error) from None
    check_not_lost(path, config.backups.folder)
    if not path.exists():
        return OK, f"{path} will be made at the first start"
    with reading(path) as connection:
        check_whole(connection)
        version, megabytes = format_version(connection), size_in_bytes(connection) / 1e6
    upgrade = "; the next start upgrades it" if version < len(migrations()) else ""
    return OK, f"{path} is sound: format {version}, {megabytes:.1f} MB{upgrade}"


def _backups(config: Config) -> Finding:
    settings = config.backups
    if not settings.every_hours:
        return NOTE, "scheduled backups are off"
    _check_folder(settings.folder)
    made = backups_of(config.database, settings.folder)
    newest = f"the newest is from {max(made):%Y-%m-%d %H:%M} UTC" if made else "none yet"
    return OK, f"every {settings.every_hours} h to {settings.folder}; {newest}"


def _check_folder(folder: Path) -> None:
    try:
        check_writable(folder / "backup")
    except OSError as error:
        raise Failure(f"{error}. Mend that, or change folder under [backups].") from None


def _fonts(config: Config) -> Finding:
    try:
        for name in FONTS:
            # Opened here, because Pillow would make do with a system font of the same name.
            with (files("renderers") / "fonts" / name).open("rb") as file:
                ImageFont.truetype(BytesIO(file.read()))
    except (OSError, ImportError) as error:
        raise Failure(f"Cannot load the fonts ({error}). Install qubic-bot again.") from None
    loaded = f"the {len(FONTS)} bundled fonts load"
    if missing := missing_font_packages():
        return NOTE, (
            f"{loaded}, but pictures leave out names in rarer scripts or characters.\n"
            f"To draw those too, install the system's {' and '.join(missing)}."
        )
    return OK, f"{loaded}, and the system has those for rarer names"


def _certificates(config: Config) -> Finding:
    if has_certificates():
        return OK, "root certificates are installed"
    return PROBLEM, missing_certificates()


def _metrics(config: Config) -> Finding:
    if not config.metrics.port:
        return OK, "off"
    require_extra("metrics", "prometheus_client")
    return OK, f"on {config.metrics.host}, port {config.metrics.port}"
