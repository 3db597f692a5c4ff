import copy
import random
from typing import Any


def attempt(function: Any, *arguments: Any, **options: Any) -> None:
    try:
        print(function(*arguments, **options))
    except (ArithmeticError, LookupError, TypeError, ValueError, RuntimeError, BufferError) as error:
        print(type(error).__name__, error)


seed: Any
for seed in 0, -42, 2**100, 1.5, "text", b"bytes":
    random.seed(seed)
    print(random.random(), [random.getrandbits(bits) for bits in (0, 1, 32, 33, 63, 64, 100)])
random.seed("old", version=1)
print(random.randrange(10**30), random.randrange(10, 0, -3), random.randbytes(5))
cards = list(range(20))
random.shuffle(cards)
print(cards, random.sample(cards, 6), random.sample(range(1000), 6))
print(random.sample("ab", 4, counts=[3, 2]), random.choices("abc", k=5))
print(random.choices("abc", [1, 5, 2], k=5), random.choices("abc", cum_weights=[1, 2, 9], k=5))
for _ in range(3):
    print(random.uniform(1, 2), random.triangular(0, 9, 2), random.gauss(), random.normalvariate())
    print(random.expovariate(), random.lognormvariate(0, 1), random.vonmisesvariate(1, 2))
    print(random.gammavariate(0.5, 2), random.gammavariate(1, 2), random.betavariate(2, 3))
    print(random.paretovariate(2), random.weibullvariate(1, 2))
    print([random.binomialvariate(n, p) for n, p in ((1, 0.5), (20, 0.1), (1000, 0.7), (5, 1))])
source = random.Random(7)
state, twin = source.getstate(), copy.deepcopy(source)
print(source.random() == twin.random())
source.setstate(state)
print(source.random())
total = 0.0
for step in range(500):
    source.random()
    total += source.random() + source.randint(1, 6) + source.choice(cards)
    total += source.randrange(step + 1) + source.getrandbits(step % 40)
print(total)


class Steady(random.Random):
    def random(self) -> float:
        return 0.3


print(Steady().randrange(1000), 0 <= random.SystemRandom().randrange(5) < 5)
attempt(random.randrange, 0)
attempt(random.randrange, 3, 1, 2)
attempt(random.randrange, 1.5)
attempt(random.randint, 3, 1)
attempt(random.choice, [])
attempt(random.sample, {1}, 1)
attempt(random.sample, [1], 2)
attempt(random.choices, [1], [0])
attempt(random.seed, [])
attempt(random.getrandbits, -1)
attempt(random.setstate, (3, (1,), None))
