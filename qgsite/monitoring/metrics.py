"""Requests and questions are this process's; the rest is read from the database when asked for.

No label takes a value that a visitor chose, or names a domain.
"""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.db.models import Count, Min
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone
from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from apps.chat.models import Exchange
from apps.jobs.hosts import WEB
from apps.jobs.models import Job, Presence
from qgsite.monitoring.probes import PROBES, fault_of

REGISTRY = CollectorRegistry()
REQUESTS = Counter(
    "wenqu_requests", "Requests served", ["view", "method", "status"], registry=REGISTRY
)
SECONDS = Histogram("wenqu_request_seconds", "Time to respond", ["view"], registry=REGISTRY)
QUESTIONS = Counter("wenqu_questions", "Questions asked", ["outcome"], registry=REGISTRY)


@receiver(post_save, sender=Exchange)
def _count_question(instance: Exchange, created: bool, **kwargs: Any) -> None:
    if created:
        QUESTIONS.labels(instance.outcome).inc()


class SiteCollector(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        up = {(part,): int(fault_of(part) is None) for part in PROBES}
        yield _gauge("wenqu_up", "Whether a part can be used", ["part"], up)
        if up["database",]:
            yield from _jobs()
            yield _hosts()


def _jobs() -> Iterator[GaugeMetricFamily]:
    counts = {(kind, state): 0 for kind in Job.Kind.values for state in Job.State.values}
    rows = Job.objects.values_list("kind", "state").annotate(Count("pk"))
    counts |= {(kind, state): count for kind, state, count in rows}
    yield _gauge("wenqu_jobs", "Jobs that have not been cleared", ["kind", "state"], counts)
    ages = {(kind,): 0.0 for kind in Job.Kind.values}
    oldest = Job.objects.active().values_list("kind").annotate(Min("created_at"))
    ages |= {(kind,): (timezone.now() - at).total_seconds() for kind, at in oldest}
    yield _gauge("wenqu_oldest_job_seconds", "Age of the oldest unfinished job", ["kind"], ages)


def _hosts() -> GaugeMetricFamily:
    counts = {(role,): 0 for role in (WEB, *settings.QUEUES)}
    rows = Presence.objects.alive().values_list("role").annotate(Count("pk"))
    counts |= {(role,): count for role, count in rows}
    return _gauge("wenqu_hosts", "Hosts that serve pages or a queue", ["role"], counts)


def _gauge(name: str, meaning: str, labels: list[str], values: dict[Any, Any]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(name, meaning, labels=labels)
    for key, value in values.items():
        gauge.add_metric(key, value)
    return gauge


REGISTRY.register(SiteCollector())
ProcessCollector(registry=REGISTRY)
