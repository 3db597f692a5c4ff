class Gauge:
    @property
    def level(self):
        return self.sensor

    def __lt__(self, other):
        return self.level < other.level

    def __enter__(self):
        return self

    def __exit__(self, *details):
        print("exit", details[0].__name__)


class Panel:
    with Gauge() as gauge:
        order = sorted([1, 2], key=lambda n: Gauge())
