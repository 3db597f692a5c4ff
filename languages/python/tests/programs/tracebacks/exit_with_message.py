import sys


def main(arguments):
    if not arguments:
        sys.exit("usage: program FILE")
    return 0


for code in (None, 0, 2, (1, 2)):
    try:
        sys.exit(code)
    except SystemExit as stop:
        print(repr(stop.code))
print("about to fail", file=sys.stderr)
raise SystemExit(main(sys.argv[1:]))
