"""Builds parsers for JSON and for arithmetic out of combinators, and runs them."""

import json
import random

from parsy import ParseError, forward_declaration, generate, regex, seq, string


def token(text):
    return string(text) << regex(r"\s*")


number = (regex(r"-?\d+\.\d+").map(float) | regex(r"-?\d+").map(int)).desc("number") << regex(
    r"\s*"
)
quoted = string('"') >> regex(r'[^"]*') << token('"')
value = forward_declaration()
array = token("[") >> value.sep_by(token(",")) << token("]")
table = token("{") >> seq(quoted << token(":"), value).sep_by(token(",")).map(dict) << token("}")
constant = token("true").result(True) | token("false").result(False) | token("null").result(None)
value.become(number | quoted | array | table | constant)


@generate
def product():
    result = 1
    for factor in (yield (number | token("(") >> total << token(")")).sep_by(token("*"), min=1)):
        result *= factor
    return result


total = product.sep_by(token("+"), min=1).map(sum)
dice = random.Random(3)


def document(depth):
    if depth == 0:
        return dice.choice([True, None, "naïve text", dice.randrange(999), dice.randrange(99) / 8])
    items = [document(dice.randrange(depth)) for _ in range(5)]
    return items if dice.random() < 0.5 else {f"key{at}": item for at, item in enumerate(items)}


def formula(depth):
    if depth == 0:
        return str(dice.randint(-9, 99))
    return f"({formula(depth - 1)} {dice.choice('+*')} {formula(depth - 1)})"


for _ in range(60):
    text = json.dumps(document(5), indent=1, ensure_ascii=False)
    print(value.parse(text), total.parse(formula(6)))
for wrong in ['{"a": [1, 2,\n }', "[1 2]", ""]:
    try:
        value.parse(wrong)
    except ParseError as error:
        print(error)
