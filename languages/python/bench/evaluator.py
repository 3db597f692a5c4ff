"""A tree-walking interpreter for a small language with functions, loops and early returns."""

SOURCE = """
(do
  (def fib (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))
  (def gcd (a b) (if (= b 0) a (gcd b (% a b))))
  (def prime (n)
    (do (set d 2)
        (while (< (* d d) (+ n 1)) (if (= (% n d) 0) (return 0) (set d (+ d 1))))
        1))
  (def collatz (n)
    (do (set steps 0)
        (while (< 1 n)
          (do (set n (if (= (% n 2) 0) (/ n 2) (+ (* 3 n) 1))) (set steps (+ steps 1))))
        steps))
  (set total (fib 27))
  (set i 2)
  (while (< i 16000)
    (do (set total (+ total (+ (prime (+ i 50000)) (+ (collatz i) (gcd i 5040)))))
        (set i (+ i 1))))
  total)
"""

OPERATORS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a // b,
    "%": lambda a, b: a % b,
    "<": lambda a, b: a < b,
    "=": lambda a, b: a == b,
}


class Returned(Exception):
    def __init__(self, value: int) -> None:
        self.value = value


class Scope:
    def __init__(self, variables: dict[str, int], functions: dict[str, "Function"]) -> None:
        self.variables = variables
        self.functions = functions


class Node:
    def evaluate(self, scope: Scope) -> int:
        raise NotImplementedError


class Number(Node):
    def __init__(self, value: int) -> None:
        self.value = value

    def evaluate(self, scope: Scope) -> int:
        return self.value


class Variable(Node):
    def __init__(self, name: str) -> None:
        self.name = name

    def evaluate(self, scope: Scope) -> int:
        return scope.variables[self.name]


class Assign(Node):
    def __init__(self, name: str, value: Node) -> None:
        self.name = name
        self.value = value

    def evaluate(self, scope: Scope) -> int:
        scope.variables[self.name] = result = self.value.evaluate(scope)
        return result


class Binary(Node):
    def __init__(self, operator: str, left: Node, right: Node) -> None:
        self.apply = OPERATORS[operator]
        self.left = left
        self.right = right

    def evaluate(self, scope: Scope) -> int:
        return self.apply(self.left.evaluate(scope), self.right.evaluate(scope))


class If(Node):
    def __init__(self, test: Node, then: Node, otherwise: Node) -> None:
        self.test = test
        self.then = then
        self.otherwise = otherwise

    def evaluate(self, scope: Scope) -> int:
        if self.test.evaluate(scope):
            return self.then.evaluate(scope)
        return self.otherwise.evaluate(scope)


class While(Node):
    def __init__(self, test: Node, body: Node) -> None:
        self.test = test
        self.body = body

    def evaluate(self, scope: Scope) -> int:
        while self.test.evaluate(scope):
            self.body.evaluate(scope)
        return 0


class Block(Node):
    def __init__(self, *steps: Node) -> None:
        self.steps = steps

    def evaluate(self, scope: Scope) -> int:
        result = 0
        for step in self.steps:
            result = step.evaluate(scope)
        return result


class Return(Node):
    def __init__(self, value: Node) -> None:
        self.value = value

    def evaluate(self, scope: Scope) -> int:
        raise Returned(self.value.evaluate(scope))


class Function(Node):
    def __init__(self, name: str, parameters: list[str], body: Node) -> None:
        self.name = name
        self.parameters = parameters
        self.body = body

    def evaluate(self, scope: Scope) -> int:
        scope.functions[self.name] = self
        return 0


class Call(Node):
    def __init__(self, name: str, arguments: list[Node]) -> None:
        self.name = name
        self.arguments = arguments

    def evaluate(self, scope: Scope) -> int:
        function = scope.functions[self.name]
        values = [argument.evaluate(scope) for argument in self.arguments]
        inner = Scope(dict(zip(function.parameters, values)), scope.functions)
        try:
            return function.body.evaluate(inner)
        except Returned as returned:
            return returned.value


def read(tokens: list[str]) -> Node:
    token = tokens.pop(0)
    if token != "(":
        return Number(int(token)) if token.isdigit() else Variable(token)
    head = tokens.pop(0)
    name = tokens.pop(0) if head in ("def", "set") else ""
    parameters = []
    if head == "def":
        end = tokens.index(")")
        parameters = tokens[1:end]
        del tokens[: end + 1]
    parts = []
    while tokens[0] != ")":
        parts.append(read(tokens))
    tokens.pop(0)
    if head == "def":
        return Function(name, parameters, *parts)
    if head == "set":
        return Assign(name, *parts)
    if head in OPERATORS:
        return Binary(head, *parts)
    forms: dict[str, type] = {"if": If, "while": While, "do": Block, "return": Return}
    return forms[head](*parts) if head in forms else Call(head, parts)


def main() -> None:
    program = read(SOURCE.replace("(", " ( ").replace(")", " ) ").split())
    print(program.evaluate(Scope({}, {})))


main()
