"""As much of pyperf as pyperformance's programs use. With this folder on PYTHONPATH:

    PYTHON bm_NAME/run_benchmark.py [ROUNDS [LOOPS...]]
    PYTHON bm_NAME/run_benchmark.py calibrate

Each part of a program (most have one) prints a line: its name, and the seconds that each round
took. LOOPS says how many loops of each part make a round, and its last number serves for the
remaining parts. The default is one round of one loop. `calibrate` prints the seconds of one loop.
"""

import sys
from time import perf_counter


class Defaults:
    pass


class ArgumentParser:
    """Gives every option its default."""

    def __init__(self):
        self.defaults = Defaults()

    def add_argument(self, name, default=None, **_):
        setattr(self.defaults, name.lstrip("-").replace("-", "_"), default)


def seconds_per_loop(timer, args):
    loops = 1
    while (seconds := timer(loops, *args)) < 0.05:
        loops *= 2
    return min(seconds, timer(loops, *args), timer(loops, *args)) / loops


class Runner:
    def __init__(self, **_):
        self.argparser = ArgumentParser()
        self.metadata = {}
        self.loops = [int(count) for count in sys.argv[2:]] or [1]

    def parse_args(self):
        return self.argparser.defaults

    def bench_time_func(self, name, timer, *args, **_):
        rounds = sys.argv[1] if len(sys.argv) > 1 else "1"
        if rounds == "calibrate":
            print(name, seconds_per_loop(timer, args))
        else:
            loops = self.loops.pop(0) if len(self.loops) > 1 else self.loops[0]
            print(name, *[timer(loops, *args) for _ in range(int(rounds))])

    def bench_func(self, name, function, *args, **_):
        def timer(loops):
            started = perf_counter()
            for _ in range(loops):
                function(*args)
            return perf_counter() - started

        self.bench_time_func(name, timer)
