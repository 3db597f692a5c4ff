import argparse


class Upper(argparse.Action):
    def __call__(self, parser, namespace, values, option_string=None):
        setattr(namespace, self.dest, values.upper())


def even(text):
    if int(text) % 2:
        raise argparse.ArgumentTypeError(f"{text} is odd")
    return int(text)


common = argparse.ArgumentParser(add_help=False)
common.add_argument("--jobs", type=even)
parser = argparse.ArgumentParser(prog="vcs", exit_on_error=False, fromfile_prefix_chars="@")
parser.add_argument("--user", action=Upper, default=argparse.SUPPRESS)
commands = parser.add_subparsers(dest="command", required=True)
add = commands.add_parser("add", aliases=["a"], parents=[common], exit_on_error=False)
add.add_argument("files", nargs="+")
add.set_defaults(writes=True)
commands.add_parser("run").add_argument("words", nargs=argparse.REMAINDER)
with open("arguments.txt", "w") as file:
    file.write("add\ntwo words\n")
for line in (
    "--user me add x y --jobs 2", "a x", "run ls -l", "@arguments.txt", "", "ad", "add",
    "add x --jobs 3", "add x --jobs q", "add x --what",
):  # fmt: skip
    try:
        print(parser.parse_args(line.split()))
    except argparse.ArgumentError as error:
        print(error)
print(add.prog, "a" in argparse.Namespace(a=1), argparse.Namespace(a=1) == argparse.Namespace(a=1))
