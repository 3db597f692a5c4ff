"""Sales reports from lines of orders: rankings, cohorts, quartiles and products bought together."""

from __future__ import annotations

import json
import random
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from itertools import accumulate, combinations, groupby
from operator import attrgetter

QUARTERS = 24
REGIONS = ["north", "south", "east", "west", "online"]
PRICES = {f"sku{n:02}": 199 + n * 7919 % 5000 for n in range(60)}
BANDS = [5000, 15000, 30000]


@dataclass(frozen=True, order=True)
class Item:
    product: str
    quantity: int

    @property
    def cents(self) -> int:
        return PRICES[self.product] * self.quantity


@dataclass
class Order:
    day: int
    customer: str
    region: str
    items: list[Item] = field(default_factory=list)
    discount: int = 0

    def total(self) -> int:
        return sum(item.cents for item in self.items) * (100 - self.discount) // 100


@dataclass
class Summary:
    region: str
    orders: int
    revenue: int
    quartiles: list[int]


def export(rng: random.Random) -> Iterator[str]:
    products = list(PRICES)
    for _ in range(4000):
        basket = ";".join(
            f"{rng.choice(products)}x{rng.randrange(1, 5)}" for _ in range(rng.randrange(1, 6))
        )
        day = rng.randrange(91) if rng.random() > 0.01 else "n/a"
        yield f"{day},C{rng.randrange(900):04}, {rng.choice(REGIONS).title()} ,{basket}"


def parse(line: str) -> Order:
    day, customer, region, basket = (part.strip() for part in line.split(","))
    order = Order(int(day), customer, region=region.lower())
    for entry in basket.split(";"):
        product, _, quantity = entry.rpartition("x")
        order.items.append(Item(product, int(quantity)))
    return replace(order, discount=10) if len(order.items) > 3 else order


def by_region(orders: list[Order]) -> Iterator[Summary]:
    for region, group in groupby(sorted(orders, key=attrgetter("region")), attrgetter("region")):
        totals = sorted(order.total() for order in group)
        yield Summary(
            region, len(totals), sum(totals), [totals[len(totals) * q // 4] for q in (1, 2, 3)]
        )


def returning(orders: list[Order]) -> Counter[int]:
    ordered = sorted(orders, key=lambda order: (order.customer, order.day))
    gaps: Counter[int] = Counter()
    for _, group in groupby(ordered, key=lambda order: order.customer):
        first, *later = sorted({order.day // 7 for order in group})
        gaps.update(week - first for week in later)
    return gaps


def main() -> None:
    rng = random.Random(2024)
    together: Counter[tuple[Item, Item]] = Counter()
    bands: Counter[int] = Counter()
    gaps: Counter[int] = Counter()
    spent: defaultdict[str, int] = defaultdict(int)
    summaries: list[Summary] = []
    rejected = 0
    for _ in range(QUARTERS):
        orders = []
        for line in export(rng):
            try:
                orders.append(parse(line))
            except ValueError:
                rejected += 1
        for order in orders:
            together.update(combinations(sorted(order.items), 2))
            bands[bisect_right(BANDS, order.total())] += 1
            spent[order.customer] += order.total()
        summaries.extend(by_region(orders))
        gaps += returning(orders)
    running = list(accumulate(sorted(spent.values(), reverse=True)))
    print(rejected, f"{running[-1]:,} cents, half from {bisect_right(running, running[-1] // 2)}")
    print(sorted(bands.items()), gaps.most_common(2))
    print(together.most_common(1))
    print(json.dumps(asdict(max(summaries, key=attrgetter("revenue")))))


main()
