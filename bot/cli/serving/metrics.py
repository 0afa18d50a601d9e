"""Prometheus metrics, read from the running bot at each request."""

import logging
import math
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    PROCESS_COLLECTOR,
    Metric,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

from bot.cli.failure import Failure
from bot.cli.serving.monitor import Monitor, Workload
from bot.config import Config
from bot.store.backup import backups_of

log = logging.getLogger(__name__)


class _Problems(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.counts = Counter(warning=0, error=0)

    def emit(self, record: logging.LogRecord) -> None:
        self.counts["warning" if record.levelno < logging.ERROR else "error"] += 1


class _Reading:
    def __init__(
        self, monitor: Monitor, config: Config, workload: Workload | None, problems: _Problems
    ) -> None:
        self._monitor, self._config = monitor, config
        self._workload, self._problems = workload, problems

    def collect(self) -> Iterator[Metric]:
        monitor = self._monitor
        yield from PROCESS_COLLECTOR.collect()
        for name, meaning, value in self._gauges():
            yield GaugeMetricFamily(f"qubic_{name}", meaning, value)
        yield CounterMetricFamily("qubic_disconnects", "Gateway drops", monitor.disconnects)
        requests = {door: monitor.requests[door] for door in ("typed", "slash", "button")}
        yield _counts("qubic_requests", "Commands and taps", "door", requests)
        yield _counts("qubic_log_records", "Problems logged", "level", self._problems.counts)

    def _gauges(self) -> Iterator[tuple[str, str, float]]:
        """Leaves out what cannot be known just now."""
        monitor, config = self._monitor, self._config
        yield "online", "1 while connected to Discord", monitor.online
        yield "loop_lag_seconds", "How late the last pulse was", monitor.loop_lag
        if bot := monitor.bot:
            yield "database_writable", "0 while moves cannot be saved", monitor.can_save
            yield "servers", "Servers that the bot is in", len(bot.guilds)
            yield "engine_jobs", "Searches waiting or running", bot.engine.pending
            yield "engine_workers", "Engine processes", bot.engine.worker_count
            if math.isfinite(bot.latency):
                yield "gateway_latency_seconds", "Heartbeat round trip", bot.latency
        if workload := self._workload:
            yield "running_games", "Games being played", workload.running_games
            yield "waiting_posts", "Messages saved but not yet posted", workload.waiting_posts
        with suppress(OSError):
            yield "database_bytes", "Size of the database", config.database.stat().st_size
            made = backups_of(config.database, config.backups.folder)
            newest = max(made).timestamp() if made else 0
            yield "last_backup_timestamp_seconds", "When the newest backup was made", newest


def _counts(name: str, meaning: str, label: str, counts: Mapping[str, int]) -> Metric:
    family = CounterMetricFamily(name, meaning, labels=[label])
    for value, count in counts.items():
        family.add_metric([value], count)
    return family


@asynccontextmanager
async def served_metrics(monitor: Monitor, config: Config) -> AsyncIterator[None]:
    problems, host, port = _Problems(), config.metrics.host, config.metrics.port

    async def answer(request: web.Request) -> web.Response:
        body = generate_latest(_Reading(monitor, config, await monitor.workload(), problems))
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    application = web.Application()
    application.router.add_get("/metrics", answer)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    logging.root.addHandler(problems)
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            raise Failure(
                f"Cannot serve metrics on {host}, port {port}: {error}. "
                "Change host or port under [metrics] in the config."
            ) from None
        log.info("Metrics are at /metrics on %s, port %d", host, port)
        yield
    finally:
        logging.root.removeHandler(problems)
        await runner.cleanup()
