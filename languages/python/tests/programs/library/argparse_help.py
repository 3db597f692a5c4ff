import argparse

for formatter in (
    argparse.HelpFormatter, argparse.ArgumentDefaultsHelpFormatter, argparse.RawTextHelpFormatter,
):  # fmt: skip
    parser = argparse.ArgumentParser(
        prog="render",
        description="Draws a scene.\n  %(prog)s uses a well-known, general-purpose method " * 2,
        epilog="That is all.",
        formatter_class=lambda prog, formatter=formatter: formatter(prog, width=60),
    )
    parser.add_argument("scene", help="the file to read")
    parser.add_argument("extra", nargs="?", default="none", help="one more")
    parser.add_argument("-s", "--size", nargs=2, metavar=("W", "H"), help="in pixels, 100%% exact")
    parser.add_argument("--quality", choices=["low", "high"], required=True, help="of %(choices)s")
    parser.add_argument("--secret", help=argparse.SUPPRESS)
    output = parser.add_argument_group("output", "Where it goes.")
    either = output.add_mutually_exclusive_group(required=True)
    either.add_argument("-o", nargs="+", help="the files to write, each of which is replaced whole")
    either.add_argument("--show", action=argparse.BooleanOptionalAction)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    commands.add_parser("preview", aliases=["p"], help="a quick look")
    parser.print_help()
