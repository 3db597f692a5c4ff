"""Pseudo-random numbers. Each method draws as CPython's does, so a seed gives the same results."""

import _random
from math import acos, cos, e, exp, floor, isfinite, lgamma, log, log2, pi, sin, sqrt, tau

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, MutableSequence, Sequence
    from typing import Any, NoReturn, TypeVar

    T = TypeVar("T")

__all__ = [
    "Random", "SystemRandom", "betavariate", "binomialvariate", "choice", "choices", "expovariate",
    "gammavariate", "gauss", "getrandbits", "getstate", "lognormvariate", "normalvariate",
    "paretovariate", "randbytes", "randint", "random", "randrange", "sample", "seed", "setstate",
    "shuffle", "triangular", "uniform", "vonmisesvariate", "weibullvariate",
]

_FRACTIONS = 1 << 53
_NORMAL_SCALE = 4 * exp(-0.5) / sqrt(2.0)


def _index(number: Any) -> int:
    return range(number).stop


def _running_totals(numbers: Iterable[Any]) -> list[Any]:
    totals: list[Any] = []
    total = 0
    for number in numbers:
        total += number
        totals.append(total)
    return totals


def _first_above(totals: Sequence[Any], point: float, high: int) -> int:
    low = 0
    while low < high:
        middle = (low + high) >> 1
        if point < totals[middle]:
            high = middle
        else:
            low = middle + 1
    return low


def _old_hash(text: str | bytes) -> int:
    """Python 2's hash of a string, which seeds of version 1 use."""
    codes = list(map(ord, text)) if isinstance(text, str) else list(text)
    mixed = codes[0] << 7 if codes else 0
    for code in codes:
        mixed = (mixed * 1000003 ^ code) % (1 << 64)
    return mixed ^ len(codes)


def _below_by_bits(self: Random, limit: int) -> int:
    bits = limit.bit_length()
    while (drawn := self.getrandbits(bits)) >= limit:
        pass
    return drawn


def _below_by_fractions(self: Random, limit: int) -> int:
    if limit >= _FRACTIONS:
        from warnings import warn

        warn("random() has too few bits for so large a range: define getrandbits() too")
        return floor(self.random() * limit)
    fair = (_FRACTIONS - _FRACTIONS % limit) / _FRACTIONS
    while (drawn := self.random()) >= fair:
        pass
    return floor(drawn * _FRACTIONS) % limit


class Random(_random.Random):
    """A generator with its own state. A subclass may replace random() or getrandbits()."""

    VERSION = 3

    def __init__(self, x: Any = None) -> None:
        self.seed(x)
        self.gauss_next: float | None = None

    def __init_subclass__(cls, /, **options: Any) -> None:
        super().__init_subclass__(**options)
        for base in cls.__mro__:
            if "_randbelow" in vars(base):
                return
            for name, draw in ("getrandbits", _below_by_bits), ("random", _below_by_fractions):
                if name in vars(base):
                    cls._randbelow = draw  # type: ignore[method-assign, assignment]
                    return

    def seed(self, a: Any = None, version: int = 2) -> None:
        if version == 1 and isinstance(a, (str, bytes)):
            a = _old_hash(a)
        elif version == 2 and isinstance(a, (str, bytes, bytearray)):
            data = a.encode() if isinstance(a, str) else bytes(a)
            a = int.from_bytes(data + _random.sha512(data))
        elif a is not None and not isinstance(a, (int, float, str, bytes, bytearray)):
            raise TypeError(
                "The only supported seed types are:\nNone, int, float, str, bytes, and bytearray."
            )
        super().seed(a)
        self.gauss_next = None

    def getstate(self) -> tuple[Any, ...]:
        return self.VERSION, super().getstate(), self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        if state[0] not in (2, 3):
            raise ValueError(
                f"state with version {state[0]} passed to Random.setstate() of version 3"
            )
        version, words, self.gauss_next = state
        super().setstate(words if version == 3 else tuple(word % (1 << 32) for word in words))

    def __getstate__(self) -> tuple[Any, ...]:
        return self.getstate()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.setstate(state)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self.getstate()

    def randbytes(self, n: int) -> bytes:
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if type(start) is not int:
            start = _index(start)
        if stop is None:
            if step != 1:
                raise TypeError("Missing a non-None stop argument")
            if start <= 0:
                raise ValueError("empty range for randrange()")
            return self._randbelow(start)
        if type(stop) is not int or type(step) is not int:
            stop, step = _index(stop), _index(step)
        if not step:
            raise ValueError("zero step for randrange()")
        count = -((start - stop) // step)
        if count <= 0:
            shown = "" if step == 1 else f", {step}"
            raise ValueError(f"empty range in randrange({start}, {stop}{shown})")
        return start + step * self._randbelow(count)

    def randint(self, a: int, b: int) -> int:
        if type(a) is not int or type(b) is not int:
            a, b = _index(a), _index(b)
        if a > b:
            raise ValueError(f"empty range in randint({a}, {b})")
        return a + self._randbelow(b - a + 1)

    def choice(self, seq: Sequence[T]) -> T:
        size = len(seq)
        if not size:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._randbelow(size)]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._randbelow(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(
        self, population: Sequence[T], k: int, *, counts: Iterable[int] | None = None
    ) -> list[T]:
        if not isinstance(population, (list, range, tuple, str)):
            from collections import abc

            if not isinstance(population, abc.Sequence):
                raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        size = len(population)
        if counts is not None:
            totals = _running_totals(counts)
            if len(totals) != size:
                raise ValueError("The number of counts does not match the population")
            total = totals[-1] if totals else 0
            if not isinstance(total, int):
                raise TypeError("Counts must be integers")
            if total < 0:
                raise ValueError("Counts must be non-negative")
            points = self.sample(range(total), k)
            return [population[_first_above(totals, point, size - 1)] for point in points]
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        chosen: list[Any] = [None] * k
        # The two ways draw differently, so where one gives way to the other is part of the results.
        if size <= 21 + (4 ** (((3 * k - 1).bit_length() + 1) // 2) if k > 5 else 0):
            left = list(population)
            for place in range(k):
                index = self._randbelow(size - place)
                chosen[place] = left[index]
                left[index] = left[size - place - 1]
            return chosen
        taken: set[int] = set()
        for place in range(k):
            while (index := self._randbelow(size)) in taken:
                pass
            taken.add(index)
            chosen[place] = population[index]
        return chosen

    def choices(
        self,
        population: Sequence[T],
        weights: Iterable[float] | None = None,
        *,
        cum_weights: Sequence[float] | None = None,
        k: int = 1,
    ) -> list[T]:
        size = len(population)
        if weights is not None:
            if cum_weights is not None:
                raise TypeError("Cannot specify both weights and cumulative weights")
            if isinstance(weights, int):
                raise TypeError(f"The number of choices must be a keyword argument: k={weights}")
            cum_weights = _running_totals(weights)
        elif cum_weights is None:
            return [population[floor(self.random() * size)] for _ in range(k)]
        if len(cum_weights) != size:
            raise ValueError("The number of weights does not match the population")
        total = cum_weights[-1] + 0.0
        if total <= 0.0:
            raise ValueError("Total of weights must be greater than zero")
        if not isfinite(total):
            raise ValueError("Total of weights must be finite")
        last = size - 1
        return [population[_first_above(cum_weights, self.random() * total, last)] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        drawn = self.random()
        if mode is not None and low == high:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if drawn > peak:
            return high + (low - high) * sqrt((1.0 - drawn) * (1.0 - peak))
        return low + (high - low) * sqrt(drawn * peak)

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """By Kinderman and Monahan's ratio of uniforms."""
        while True:
            above, below = self.random() - 0.5, 1.0 - self.random()
            ratio = _NORMAL_SCALE * above / below
            if ratio * ratio / 4.0 <= -log(below):
                return mu + ratio * sigma

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """By Box and Muller's transform, which gives two at a time."""
        spare = self.gauss_next
        if spare is not None:
            self.gauss_next = None
            return mu + spare * sigma
        angle, radius = self.random() * tau, sqrt(-2.0 * log(1.0 - self.random()))
        self.gauss_next = sin(angle) * radius
        return mu + cos(angle) * radius * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        return -log(1.0 - self.random()) / lambd

    def paretovariate(self, alpha: float) -> float:
        return (1.0 - self.random()) ** (-1.0 / alpha)

    def weibullvariate(self, alpha: float, beta: float) -> float:
        return alpha * (-log(1.0 - self.random())) ** (1.0 / beta)

    def vonmisesvariate(self, mu: float, kappa: float) -> float:
        """By Best and Fisher's method."""
        if kappa <= 1e-6:
            return tau * self.random()
        spread = 0.5 / kappa
        envelope = spread + sqrt(1.0 + spread * spread)
        while True:
            cosine = cos(pi * self.random())
            share, test = cosine / (envelope + cosine), self.random()
            if test < 1.0 - share * share or test <= (1.0 - share) * exp(share):
                break
        inverse = 1.0 / envelope
        angle = acos((inverse + cosine) / (1.0 + inverse * cosine))
        return (mu + angle if self.random() > 0.5 else mu - angle) % tau

    def gammavariate(self, alpha: float, beta: float) -> float:
        if alpha <= 0.0 or beta <= 0.0:
            raise ValueError("gammavariate: alpha and beta must be > 0.0")
        if alpha == 1.0:
            return -log(1.0 - self.random()) * beta
        return (_steep_gamma if alpha > 1.0 else _shallow_gamma)(self, alpha) * beta

    def betavariate(self, alpha: float, beta: float) -> float:
        first = self.gammavariate(alpha, 1.0)
        return first / (first + self.gammavariate(beta, 1.0)) if first else 0.0

    def binomialvariate(self, n: int = 1, p: float = 0.5) -> int:
        if n < 0:
            raise ValueError("n must be non-negative")
        if p < 0.0 or p > 1.0:
            raise ValueError("p must be in the range 0.0 <= p <= 1.0")
        if p in (0.0, 1.0):
            return n if p else 0
        if n == 1:
            return int(self.random() < p)
        if p > 0.5:
            return n - self.binomialvariate(n, 1.0 - p)
        return (_few_successes if n * p < 10.0 else _many_successes)(self, n, p)


def _steep_gamma(source: Random, shape: float) -> float:
    """Cheng's method, for a shape above 1."""
    root = sqrt(2.0 * shape - 1.0)
    while True:
        first = source.random()
        if 1e-7 < first < 0.9999999:
            weight = first * first * (1.0 - source.random())
            logit = log(first / (1.0 - first)) / root
            result = shape * exp(logit)
            bound = shape - log(4.0) + (shape + root) * logit - result
            if bound + (1.0 + log(4.5)) - 4.5 * weight >= 0.0 or bound >= log(weight):
                return result


def _shallow_gamma(source: Random, shape: float) -> float:
    """Ahrens and Dieter's method, for a shape below 1."""
    area = (e + shape) / e
    while True:
        point = area * source.random()
        if point <= 1.0:
            result = point ** (1.0 / shape)
            chance = exp(-result)
        else:
            result = -log((area - point) / shape)
            chance = result ** (shape - 1.0)
        if source.random() <= chance:
            return result


def _few_successes(source: Random, trials: int, chance: float) -> int:
    """Devroye's method, which skips from one success to the next."""
    rate = log2(1.0 - chance)
    successes = 0
    while rate:
        drawn = source.random()
        if drawn:
            trials -= floor(log2(drawn) / rate) + 1
            if trials < 0:
                break
            successes += 1
    return successes


def _many_successes(source: Random, trials: int, chance: float) -> int:
    """Hörmann's transformed rejection with a squeeze."""
    deviation = sqrt(trials * chance * (1.0 - chance))
    width = 1.15 + 2.53 * deviation
    tail = -0.0873 + 0.0248 * width + 0.01 * chance
    while True:
        offset = source.random() - 0.5
        margin = 0.5 - abs(offset)
        if not margin:
            continue
        count = floor((2.0 * tail / margin + width) * offset + (trials * chance + 0.5))
        if not 0 <= count <= trials:
            continue
        height = source.random()
        if margin >= 0.07 and height <= 0.92 - 4.2 / width:
            return count
        height *= (2.83 + 5.1 / width) * deviation / (tail / (margin * margin) + width)
        mode = floor((trials + 1) * chance)
        ways = lgamma(mode + 1) + lgamma(trials - mode + 1)
        ways = ways - lgamma(count + 1) - lgamma(trials - count + 1)
        if log(height) <= ways + (count - mode) * log(chance / (1.0 - chance)):
            return count


class SystemRandom(Random):
    """A generator that draws from the operating system, and so has no state."""

    def random(self) -> float:
        return self.getrandbits(53) / _FRACTIONS

    def getrandbits(self, k: int) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        return int.from_bytes(_random.entropy((k + 7) // 8)) >> (-k % 8)

    def randbytes(self, n: int) -> bytes:
        return _random.entropy(n)

    def seed(self, *arguments: Any, **options: Any) -> None:
        pass

    def getstate(self) -> NoReturn:
        raise NotImplementedError("System entropy source does not have state.")

    def setstate(self, state: object) -> NoReturn:
        self.getstate()


_inst = Random()
betavariate = _inst.betavariate
binomialvariate = _inst.binomialvariate
choice = _inst.choice
choices = _inst.choices
expovariate = _inst.expovariate
gammavariate = _inst.gammavariate
gauss = _inst.gauss
getrandbits = _inst.getrandbits
getstate = _inst.getstate
lognormvariate = _inst.lognormvariate
normalvariate = _inst.normalvariate
paretovariate = _inst.paretovariate
randbytes = _inst.randbytes
randint = _inst.randint
random = _inst.random
randrange = _inst.randrange
sample = _inst.sample
seed = _inst.seed
setstate = _inst.setstate
shuffle = _inst.shuffle
triangular = _inst.triangular
uniform = _inst.uniform
vonmisesvariate = _inst.vonmisesvariate
weibullvariate = _inst.weibullvariate
