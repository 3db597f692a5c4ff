"""A scheduler passes three kinds of packet around a ring of four kinds of task."""

from __future__ import annotations


class Packet:
    def __init__(self) -> None:
        self.link: Packet | None = None

    def is_urgent(self) -> bool:
        return False

    def cost(self) -> int:
        raise NotImplementedError

    def work(self, n: int) -> None:
        raise NotImplementedError


class Task:
    tail: Packet
    next: Task
    skip: Task

    def __init__(self) -> None:
        self.link: Task | None = None
        self.head: Packet | None = None
        self.ready = False
        self.handled = 0
        self.state = 0

    def deliver(self, packet: Packet) -> None:
        packet.link = None
        if self.head is None:
            self.head = packet
        else:
            self.tail.link = packet
        self.tail = packet
        if not self.ready:
            self.ready = True
            scheduler.wake(self)

    def step(self) -> None:
        packet = self.head
        assert packet is not None
        self.head = packet.link
        self.handled += 1
        self.handle(packet)
        if self.head is None:
            self.ready = False
        else:
            scheduler.wake(self)

    def handle(self, packet: Packet) -> None:
        raise NotImplementedError


class Scheduler:
    last: Task

    def __init__(self) -> None:
        self.first: Task | None = None

    def wake(self, task: Task) -> None:
        task.link = None
        if self.first is None:
            self.first = task
        else:
            self.last.link = task
        self.last = task

    def run_for(self, steps: int) -> None:
        for _ in range(steps):
            task = self.first
            assert task is not None
            self.first = task.link
            task.step()


scheduler = Scheduler()


class DataPacket(Packet):
    def __init__(self, payload: int) -> None:
        super().__init__()
        self.payload = payload

    def cost(self) -> int:
        return self.payload % 7

    def work(self, n: int) -> None:
        self.payload = (self.payload * 31 + n) % 65521


class ControlPacket(Packet):
    def __init__(self) -> None:
        super().__init__()
        self.hops = 0

    def is_urgent(self) -> bool:
        return self.hops % 3 == 0

    def cost(self) -> int:
        return 1

    def work(self, n: int) -> None:
        self.hops += 1


class TimerPacket(Packet):
    def __init__(self, ticks: int) -> None:
        super().__init__()
        self.ticks = ticks

    def cost(self) -> int:
        return self.ticks % 5

    def work(self, n: int) -> None:
        self.ticks = self.ticks - n if self.ticks > n else self.ticks + 100


class Worker(Task):
    def handle(self, packet: Packet) -> None:
        self.state = (self.state + packet.cost()) % 97
        packet.work(self.state)
        self.next.deliver(packet)


class Router(Task):
    def handle(self, packet: Packet) -> None:
        if packet.is_urgent() or packet.cost() > 3:
            self.state += 1
            self.skip.deliver(packet)
        else:
            self.next.deliver(packet)


class Meter(Task):
    def handle(self, packet: Packet) -> None:
        self.state += packet.cost()
        self.next.deliver(packet)


class Renewer(Task):
    def handle(self, packet: Packet) -> None:
        self.state = (self.state + 1) % 1000
        if self.state % 16 != 0:
            return self.next.deliver(packet)
        if self.state % 3 == 0:
            return self.next.deliver(ControlPacket())
        if self.state % 3 == 1:
            return self.next.deliver(TimerPacket(self.state))
        return self.next.deliver(DataPacket(self.state))


def run() -> None:
    checksum = 0
    tasks: list[Task] = []
    for _ in range(5):
        tasks += [Worker(), Router(), Meter(), Renewer()]
    for i, task in enumerate(tasks):
        task.next = tasks[(i + 1) % len(tasks)]
        task.skip = tasks[(i + 7) % len(tasks)]
        task.deliver(DataPacket(i))
        task.deliver(ControlPacket())
        task.deliver(TimerPacket(i))
    scheduler.run_for(42000000)
    for task in tasks:
        checksum = (checksum * 31 + task.state + task.handled) % 1000000007
    print(tasks[0].handled)
    print(checksum)


run()
