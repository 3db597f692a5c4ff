"""A discrete-event simulation of a clinic, where each patient is a generator."""

from __future__ import annotations

import heapq
import random
from collections import defaultdict
from collections.abc import Generator
from enum import IntEnum
from itertools import count
from typing import Any

PATIENTS = 110000

Process = Generator[Any, int, None]


class Urgency(IntEnum):
    CRITICAL = 0
    SERIOUS = 1
    MINOR = 2


class TurnedAway(Exception):
    pass


class Simulation:
    def __init__(self) -> None:
        self.now = 0
        self.tickets = count()
        self.agenda: list[tuple[int, int, Process, Any]] = []

    def schedule(self, process: Process, delay: int = 0, value: Any = None) -> None:
        heapq.heappush(self.agenda, (self.now + delay, next(self.tickets), process, value))

    def run(self) -> None:
        while self.agenda:
            self.now, _, process, value = heapq.heappop(self.agenda)
            try:
                wish = process.send(value)
            except StopIteration:
                continue
            if isinstance(wish, int):
                self.schedule(process, wish)
            else:
                station, urgency = wish
                station.request(process, urgency)


class Station:
    def __init__(self, simulation: Simulation, staff: int, minutes: int) -> None:
        self.simulation = simulation
        self.free = staff
        self.minutes = minutes
        self.waiting: list[tuple[Urgency, int, int, Process]] = []

    def request(self, process: Process, urgency: Urgency) -> None:
        simulation = self.simulation
        if self.free:
            self.free -= 1
            simulation.schedule(process, value=0)
        else:
            heapq.heappush(
                self.waiting, (urgency, next(simulation.tickets), simulation.now, process)
            )

    def release(self) -> None:
        if self.waiting:
            *_, since, process = heapq.heappop(self.waiting)
            self.simulation.schedule(process, value=self.simulation.now - since)
        else:
            self.free += 1

    def visit(self, urgency: Urgency, rng: random.Random) -> Generator[Any, int, int]:
        if urgency is Urgency.MINOR and len(self.waiting) > 8:
            raise TurnedAway
        waited = yield self, urgency
        try:
            yield rng.randrange(1, 2 * self.minutes)
        finally:
            self.release()
        return waited


def main() -> None:
    rng = random.Random(24)
    simulation = Simulation()
    desk = Station(simulation, staff=2, minutes=6)
    doctors = Station(simulation, staff=5, minutes=16)
    scanner = Station(simulation, staff=1, minutes=12)
    waits: defaultdict[Urgency, list[int]] = defaultdict(list)
    lost = 0

    def patient(urgency: Urgency) -> Process:
        nonlocal lost
        try:
            waited = yield from desk.visit(urgency, rng)
            waited += yield from doctors.visit(urgency, rng)
            while rng.random() < 0.22:
                waited += yield from scanner.visit(urgency, rng)
                waited += yield from doctors.visit(urgency, rng)
        except TurnedAway:
            lost += 1
        else:
            waits[urgency].append(waited)

    def arrivals() -> Process:
        for _ in range(PATIENTS):
            yield rng.randrange(9)
            simulation.schedule(patient(Urgency(rng.choice((0, 1, 1, 2, 2, 2)))))

    simulation.schedule(arrivals())
    simulation.run()
    print(f"closed at {simulation.now}, {lost} turned away")
    for urgency, times in sorted(waits.items()):
        times.sort()
        print(urgency.name, len(times), sum(times), times[len(times) * 95 // 100])


main()
