"""Prometheus metrics of one server process."""

from collections.abc import Iterator
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily, InfoMetricFamily
from prometheus_client.registry import Collector

from adapters.version import VERSION
from knowledge_graph.service import Service

_SECONDS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60)


class Metrics:
    def __init__(self, service: Service) -> None:
        self._registry = CollectorRegistry()
        self._registry.register(_Served(service))
        ProcessCollector(registry=self._registry)
        labels = ["method", "route", "status"]
        requests = Counter("whel_http_requests", "Requests answered.", labels, registry=self._registry)
        seconds = Histogram(
            "whel_http_request_seconds", "Time to answer.", labels[:2], registry=self._registry, buckets=_SECONDS
        )
        self._requests = cache(requests.labels)
        self._seconds = cache(seconds.labels)

    def observe(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests(method, route, status).inc()
        self._seconds(method, route).observe(seconds)

    def render(self) -> bytes:
        return generate_latest(self._registry)


class _Served(Collector):
    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[Metric]:
        graph = self._service.watched_graph()
        served = {"version": VERSION, "store": self._service.store.name, "snapshot": graph.snapshot.id if graph else ""}
        yield InfoMetricFamily("whel", "What is being served.", served)
        yield GaugeMetricFamily("whel_ready", "1 once a snapshot is being served.", graph is not None)
        if graph:
            behind = self._service.workspace.snapshots.current_id() != graph.snapshot.id
            yield GaugeMetricFamily("whel_snapshot_behind", "1 while a newer live snapshot is not yet served.", behind)
            records = GaugeMetricFamily("whel_graph_records", "Nodes and edges, by type.", labels=["type"])
            for counted in (*graph.snapshot.manifest.nodes, *graph.snapshot.manifest.edges):
                records.add_metric([counted.type], counted.count)
            yield records
