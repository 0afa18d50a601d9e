"""Reviews, hints and analyses as JSON, with named fields."""

from dataclasses import asdict
from typing import Any

from bot.engine.coach.findings import Hint, Mark, Reason, Review, Slip
from bot.engine.coach.values import Analysis, Value


def named(findings: Review | Hint) -> dict[str, Any]:
    fields = findings._asdict()
    if isinstance(findings, Review):
        fields["marks"] = [mark._asdict() for mark in findings.marks]
    return fields


def review_from(data: Any) -> Review:
    marks = (Mark(**_fields(mark))._replace(slip=Slip(mark["slip"])) for mark in data["marks"])
    return Review(**_fields(data))._replace(marks=tuple(marks))


def hint_from(data: Any) -> Hint:
    hint = Hint(**_fields(data))
    return hint._replace(reason=Reason(hint.reason))


def named_analysis(found: Analysis) -> dict[str, Any]:
    return asdict(found) | {"values": [*found.values.items()], "leads": [*found.leads.items()]}


def analysis_from(data: Any) -> Analysis:
    fields = _fields(data)
    fields["value"] = None if fields["value"] is None else Value(fields["value"])
    fields["values"] = {cell: Value(value) for cell, value in fields["values"]}
    fields["leads"] = dict(fields["leads"])
    return Analysis(**fields)


def _fields(data: dict[str, Any]) -> dict[str, Any]:
    return {name: _with_tuples(value) for name, value in data.items()}


def _with_tuples(value: Any) -> Any:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value
