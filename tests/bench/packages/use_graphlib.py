"""Schedules a build of many targets, one at a time and in waves, and finds a cycle."""

import random
from graphlib import CycleError, TopologicalSorter

dice = random.Random(5)
needs = {
    f"t{n}": [f"t{dice.randrange(n)}" for _ in range(min(n, dice.randrange(5)))]
    for n in range(30000)
}
print(list(TopologicalSorter(needs).static_order())[::500])

sorter = TopologicalSorter(needs)
sorter.prepare()
while sorter:
    wave = sorter.get_ready()
    print(len(wave), wave[0], wave[-1])
    sorter.done(*wave)

needs["t0"] = list(wave)
try:
    TopologicalSorter(needs).prepare()
except CycleError as error:
    print(error.args)
