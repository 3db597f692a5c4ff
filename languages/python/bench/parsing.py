"""A tokenizer and a recursive-descent parser for a small language, and a printer for its trees."""

KEYWORDS = {"let", "if", "else", "while", "return"}
PRECEDENCE = {"||": 1, "&&": 2, "==": 3, "<": 3, "<=": 3, "+": 4, "-": 4, "*": 5, "/": 5}


class Token:
    def __init__(self, kind: str, text: str, line: int) -> None:
        self.kind = kind
        self.text = text
        self.line = line


class Node:
    def __init__(self, label: str, *children: "Node") -> None:
        self.label = label
        self.children = children

    def __str__(self) -> str:
        if not self.children:
            return self.label
        return f"({self.label} {' '.join(str(child) for child in self.children)})"

    def depth(self) -> int:
        return 1 + max((child.depth() for child in self.children), default=0)


def tokenize(source: str) -> list[Token]:
    tokens = []
    at, line = 0, 1
    while at < len(source):
        char, start = source[at], at
        at += 1
        if char == "\n":
            line += 1
        elif char.isspace():
            continue
        elif char == "#":
            at = source.index("\n", at)
        elif char.isdigit():
            while source[at].isdigit():
                at += 1
            tokens.append(Token("number", source[start:at], line))
        elif char.isalpha():
            while source[at].isalnum() or source[at] == "_":
                at += 1
            word = source[start:at]
            tokens.append(Token(word if word in KEYWORDS else "name", word, line))
        elif char == '"':
            at = source.index('"', at) + 1
            tokens.append(Token("string", source[start:at], line))
        else:
            if source[start : at + 1] in PRECEDENCE:
                at += 1
            tokens.append(Token(source[start:at], source[start:at], line))
    tokens.append(Token("end", "", line))
    return tokens


class ParseError(Exception):
    pass


class Parser:
    def __init__(self, source: str) -> None:
        self.tokens = tokenize(source)
        self.at = 0

    @property
    def current(self) -> Token:
        return self.tokens[self.at]

    def accept(self, kind: str) -> bool:
        if self.current.kind != kind:
            return False
        self.at += 1
        return True

    def expect(self, *kinds: str) -> Token:
        token = self.current
        if token.kind not in kinds:
            raise ParseError(f"line {token.line}: expected {kinds[0]}, not {token.text!r}")
        self.at += 1
        return token

    def statements(self, until: str) -> Node:
        found = []
        while not self.accept(until):
            found.append(self.statement())
        return Node("block", *found)

    def statement(self) -> Node:
        if self.accept("{"):
            return self.statements(until="}")
        if self.accept("while"):
            return Node("while", self.expression(), self.statement())
        if self.accept("if"):
            parts = [self.expression(), self.statement()]
            if self.accept("else"):
                parts.append(self.statement())
            return Node("if", *parts)
        if self.expect("let", "return").kind == "let":
            name = self.expect("name").text
            self.expect("=")
            node = Node("let", Node(name), self.expression())
        else:
            node = Node("return", self.expression())
        self.expect(";")
        return node

    def expression(self, above: int = 0) -> Node:
        left = self.operand()
        while PRECEDENCE.get(self.current.kind, 0) > above:
            operator = self.expect(self.current.kind).kind
            left = Node(operator, left, self.expression(PRECEDENCE[operator]))
        return left

    def operand(self) -> Node:
        if self.accept("-"):
            return Node("negate", self.operand())
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return inner
        node = Node(self.expect("name", "number", "string").text)
        if self.accept("("):
            arguments = []
            while not self.accept(")"):
                arguments.append(self.expression())
                self.accept(",")
            node = Node("call", node, *arguments)
        return node


class Author:
    """Makes up programs."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def below(self, limit: int) -> int:
        self.seed = self.seed * 48271 % 2147483647
        return self.seed % limit

    def expression(self, depth: int) -> str:
        choice = self.below(9 if depth else 3)
        if choice < 3:
            return (f"item_{self.below(50)}", str(self.below(9999)), '"some text"')[choice]
        left, right = self.expression(depth - 1), self.expression(depth - 1)
        if choice == 3:
            return f"apply({left}, -{right})"
        joined = f"{left} {list(PRECEDENCE)[self.below(9)]} {right}"
        return f"({joined})" if choice == 4 else joined

    def statement(self, depth: int) -> str:
        choice = self.below(5 if depth else 3)
        if choice < 2:
            return f"let total{self.below(20)} = {self.expression(3)};\n"
        if choice == 2:
            return f"return {self.expression(2)};  # done\n"
        body = "".join(self.statement(depth - 1) for _ in range(3))
        if choice == 3:
            return f"while {self.expression(2)} {{\n{body}}}\n"
        return f"if {self.expression(2)} {{\n{body}}} else {self.statement(0)}"


def main() -> None:
    author = Author(7)
    sources = ["".join(author.statement(3) for _ in range(12)) for _ in range(60)]
    sources += [source + "let broken = ;\n" for source in sources[:6]]
    printed = depths = errors = 0
    for source in sources * 40:
        try:
            tree = Parser(source).statements(until="end")
        except ParseError as error:
            errors += len(str(error))
        else:
            printed += len(str(tree))
            depths += tree.depth()
    print(printed, depths, errors)


main()
