import argparse
import sys

sys.stderr = sys.stdout
parser = argparse.ArgumentParser(prog="tool", usage="%(prog)s [options] source [rest ...]")
parser.add_argument("source")
parser.add_argument("rest", nargs="*", type=int)
parser.add_argument("-v", "--verbose", action="count", default=0)
parser.add_argument("-n", "--number", type=float, default="1.5")
parser.add_argument("--name", action="append")
parser.add_argument("--mode", choices=["fast", "slow"], nargs="?", const="fast")
parser.add_argument("--pair", nargs=2, action="extend")
parser.add_argument("--cache", action=argparse.BooleanOptionalAction)
parser.add_argument("--version", action="version", version="%(prog)s 1.0")
group = parser.add_mutually_exclusive_group()
group.add_argument("-x", action="store_true")
group.add_argument("-y", action="store_const", const=7)
for line in (
    "a", "a 1 -2 -vvxn3", "--num=-4 a --name p --name q", "a -v 1 2", "--mode --no-cache -- -a 3",
    "a --pair 1 2 --pair 3 4", "", "a b", "a --n 1", "a --mode fst", "a --pair 1", "a -xy", "a -q",
    "a --verbose=1", "a -n", "--version",
):  # fmt: skip
    try:
        print(parser.parse_args(line.split()))
    except SystemExit as stop:
        print("exit", stop.code)
print(parser.parse_known_args(["a", "--other", "-x"])[1], parser.get_default("number"))
print(parser.parse_intermixed_args(["a", "1", "-v", "2"]).rest)
try:
    parser.add_argument("-v")
except argparse.ArgumentError as error:
    print(error)
