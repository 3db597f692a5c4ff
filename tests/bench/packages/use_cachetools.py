"""Replays one stream of requests against each eviction policy, and memoises a recursion."""

import random

import cachetools

dice = random.Random(1)
requests = [int(dice.paretovariate(0.3)) % 5000 for _ in range(40000)]
now = 0


def clock():
    return now


for cache in (
    cachetools.FIFOCache(200),
    cachetools.LRUCache(200),
    cachetools.LRUCache(2000, getsizeof=len),
    cachetools.TTLCache(200, ttl=500, timer=clock),
    cachetools.TLRUCache(200, ttu=lambda key, _, time: time + 100 + key, timer=clock),
):
    hits = 0
    for key in requests:
        now += 1
        if cache.get(key) is None:
            cache[key] = f"page {key}"
        else:
            hits += 1
    print(type(cache).__name__, hits, len(cache), cache.currsize, sorted(cache)[-8:])


@cachetools.cached(cachetools.LRUCache(20000), info=True)
def partitions(n, largest):
    if n == 0:
        return 1
    return sum(partitions(n - part, min(part, n - part)) for part in range(1, largest + 1))


print(partitions(90, 90), tuple(partitions.cache_info()))
