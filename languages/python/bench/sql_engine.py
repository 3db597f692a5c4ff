"""A small SQL database: a tokenizer, a parser, a planner, indexes, joins and transactions."""

from __future__ import annotations

import operator
import random
import re
from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache, partial, reduce
from itertools import islice
from typing import Any, NamedTuple, TypeVar

DAYS = 150

T = TypeVar("T")
Row = tuple[Any, ...]
Layout = list[tuple[str, str]]


class SqlError(Exception):
    pass


class ParseError(SqlError):
    pass


class ConstraintError(SqlError):
    pass


# Tokens


class Kind(Enum):
    NUMBER = auto()
    TEXT = auto()
    NAME = auto()
    SYMBOL = auto()
    END = auto()


class Token(NamedTuple):
    kind: Kind
    text: str


KEYWORDS = frozenset(
    re.findall(
        r"\w+",
        """and as begin between by commit create delete desc distinct from group having in index
        insert into is join key left like limit not null on or order primary rollback select set
        table update values where""",
    )
)


def tokenize(source: str) -> Iterator[Token]:
    i = 0
    while i < len(source):
        char, start = source[i], i
        i += 1
        if char.isspace():
            continue
        if char.isdigit():
            while i < len(source) and source[i].isdigit():
                i += 1
            yield Token(Kind.NUMBER, source[start:i])
        elif char.isalpha():
            while i < len(source) and (source[i].isalnum() or source[i] == "_"):
                i += 1
            word = source[start:i].lower()
            yield Token(Kind.SYMBOL if word in KEYWORDS else Kind.NAME, word)
        elif char == "'":
            i = source.find("'", i) + 1
            if not i:
                raise ParseError("unterminated string")
            yield Token(Kind.TEXT, source[start + 1 : i - 1])
        elif source[start : i + 1] in ("<=", ">=", "<>", "||"):
            i += 1
            yield Token(Kind.SYMBOL, source[start:i])
        elif char in "()*+,-./%<=>":
            yield Token(Kind.SYMBOL, char)
        else:
            raise ParseError(f"unexpected {char!r}")
    yield Token(Kind.END, "")


# Syntax trees


class Expression:
    pass


@dataclass(frozen=True)
class Literal(Expression):
    value: Any


@dataclass(frozen=True)
class Column(Expression):
    table: str | None
    name: str


@dataclass(frozen=True)
class Apply(Expression):
    name: str
    operands: tuple[Expression, ...]


@dataclass
class Source:
    table: str
    alias: str
    condition: Expression | None = None
    outer: bool = False


@dataclass
class Query:
    outputs: list[tuple[Expression, str]]
    sources: list[Source]
    distinct: bool = False
    where: Expression | None = None
    groups: list[Expression] = field(default_factory=list)
    having: Expression | None = None
    order: list[tuple[Expression, bool]] = field(default_factory=list)
    limit: int | None = None


PRECEDENCE = {
    "or": 1,
    "and": 2,
    **dict.fromkeys(["=", "<>", "<", "<=", ">", ">=", "like", "in", "is", "between"], 4),
    **dict.fromkeys(["+", "-", "||"], 5),
    **dict.fromkeys(["*", "/", "%"], 6),
}


class Parser:
    def __init__(self, source: str) -> None:
        self.tokens = list(tokenize(source))
        self.position = 0

    @property
    def current(self) -> Token:
        return self.tokens[self.position]

    def take(self, kind: Kind) -> str:
        token = self.current
        if token.kind is not kind:
            raise ParseError(f"expected {kind.name.lower()}, found {token.text!r}")
        self.position += 1
        return token.text

    def accept(self, symbol: str) -> bool:
        if self.current.kind is Kind.SYMBOL and self.current.text == symbol:
            self.position += 1
            return True
        return False

    def expect(self, *symbols: str) -> None:
        for symbol in symbols:
            if not self.accept(symbol):
                raise ParseError(f"expected {symbol!r}, found {self.current.text!r}")

    def name(self) -> str:
        return self.take(Kind.NAME)

    def several(self, item: Callable[[], T]) -> list[T]:
        items = [item()]
        while self.accept(","):
            items.append(item())
        return items

    def bracketed(self, item: Callable[[], T]) -> list[T]:
        self.expect("(")
        items = self.several(item)
        self.expect(")")
        return items

    def expression(self, floor: int = 0) -> Expression:
        left = self.primary()
        while self.current.kind is Kind.SYMBOL and PRECEDENCE.get(self.current.text, 0) > floor:
            symbol = self.take(Kind.SYMBOL)
            if symbol == "in":
                left = Apply("in", (left, *self.bracketed(self.expression)))
            elif symbol == "is":
                negated = self.accept("not")
                self.expect("null")
                left = Apply("notnull" if negated else "isnull", (left,))
            elif symbol == "between":
                low = self.expression(4)
                self.expect("and")
                left = Apply(
                    "and", (Apply(">=", (left, low)), Apply("<=", (left, self.expression(4))))
                )
            else:
                left = Apply(symbol, (left, self.expression(PRECEDENCE[symbol])))
        return left

    def primary(self) -> Expression:
        if self.current.kind is Kind.NUMBER:
            return Literal(int(self.take(Kind.NUMBER)))
        if self.current.kind is Kind.TEXT:
            return Literal(self.take(Kind.TEXT))
        if self.current.kind is Kind.NAME:
            name = self.name()
            if self.accept("."):
                return Column(name, self.name())
            if self.current == (Kind.SYMBOL, "("):
                return Apply(name, tuple(self.bracketed(self.expression)))
            return Column(None, name)
        if self.accept("null"):
            return Literal(None)
        if self.accept("*"):
            return Literal(1)  # count(*) counts a value that is never null.
        if self.accept("not"):
            return Apply("not", (self.expression(3),))
        if self.accept("-"):
            return Apply("-", (Literal(0), self.primary()))
        self.expect("(")
        inner = self.expression()
        self.expect(")")
        return inner

    def clause(self, keyword: str) -> Expression | None:
        return self.expression() if self.accept(keyword) else None

    def output(self) -> tuple[Expression, str]:
        expression = self.expression()
        if self.accept("as"):
            return expression, self.name()
        return expression, getattr(expression, "name", "value")

    def source(self, outer: bool = False) -> Source:
        table = self.name()
        alias = self.name() if self.current.kind is Kind.NAME else table
        return Source(table, alias, self.clause("on"), outer)

    def query(self) -> Query:
        distinct = self.accept("distinct")
        outputs = self.several(self.output)
        self.expect("from")
        query = Query(outputs, [self.source()], distinct=distinct)
        while self.current.text in ("left", "join"):
            outer = self.accept("left")
            self.expect("join")
            query.sources.append(self.source(outer))
        query.where = self.clause("where")
        if self.accept("group"):
            self.expect("by")
            query.groups = self.several(self.expression)
        query.having = self.clause("having")
        if self.accept("order"):
            self.expect("by")
            query.order = self.several(lambda: (self.expression(), self.accept("desc")))
        if self.accept("limit"):
            query.limit = int(self.take(Kind.NUMBER))
        return query

    def definition(self) -> Definition:
        name, type_name = self.name(), self.name()
        if unique := self.accept("primary"):
            self.expect("key")
        if required := self.accept("not"):
            self.expect("null")
        return Definition(name, {"int": int, "text": str}[type_name], unique, unique or required)

    def assignment(self) -> tuple[str, Expression]:
        name = self.name()
        self.expect("=")
        return name, self.expression()

    def statement(self) -> tuple[str, tuple[Any, ...]]:
        verb = self.take(Kind.SYMBOL)
        if verb == "select":
            return verb, (self.query(),)
        if verb == "insert":
            self.expect("into")
            table = self.name()
            self.expect("values")
            return verb, (table, self.several(lambda: self.bracketed(self.expression)))
        if verb == "update":
            table = self.name()
            self.expect("set")
            return verb, (table, self.several(self.assignment), self.clause("where"))
        if verb == "delete":
            self.expect("from")
            return verb, (self.name(), self.clause("where"))
        if verb == "create":
            if self.accept("table"):
                return "create_table", (self.name(), self.bracketed(self.definition))
            self.expect("index", "on")
            return "create_index", (self.name(), *self.bracketed(self.name))
        if verb in ("begin", "commit", "rollback"):
            return verb, ()
        raise ParseError(f"no statement starts with {verb!r}")


# Expressions


@lru_cache(maxsize=64)
def like_pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(
        "".join({"%": ".*", "_": "."}.get(char) or re.escape(char) for char in pattern)
    )


# These give null if any operand is null.
STRICT: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: a // b if b else None,
    "%": lambda a, b: a % b if b else None,
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "||": lambda a, b: f"{a}{b}",
    "not": operator.not_,
    "like": lambda text, pattern: like_pattern(pattern).fullmatch(text) is not None,
    "abs": abs,
    "length": len,
    "upper": str.upper,
    "substr": lambda text, start, length: text[start - 1 : start - 1 + length],
}
LENIENT: dict[str, Callable[..., Any]] = {
    "isnull": partial(operator.is_, None),
    "notnull": partial(operator.is_not, None),
    "in": lambda value, *options: value is not None and value in options,
    "coalesce": lambda *values: next((value for value in values if value is not None), None),
}
AGGREGATES: dict[str, Callable[..., Any]] = {
    "count": len,
    "sum": lambda values: sum(values) if values else None,
    "avg": lambda values: sum(values) // len(values) if values else None,
    "min": lambda values: min(values) if values else None,
    "max": lambda values: max(values) if values else None,
}


def descend(expression: Expression) -> Iterator[Expression]:
    yield expression
    if isinstance(expression, Apply):
        for operand in expression.operands:
            yield from descend(operand)


def rewrite(expression: Expression, replacements: dict[Expression, Expression]) -> Expression:
    if expression in replacements:
        return replacements[expression]
    if isinstance(expression, Apply):
        return Apply(
            expression.name, tuple(rewrite(part, replacements) for part in expression.operands)
        )
    return expression


def fold(expression: Expression) -> Expression:
    if not isinstance(expression, Apply):
        return expression
    folded = Apply(expression.name, tuple(map(fold, expression.operands)))
    if folded.name not in AGGREGATES and all(isinstance(part, Literal) for part in folded.operands):
        return Literal(bind(folded, [])(()))
    return folded


def conjuncts(expression: Expression | None) -> list[Expression]:
    if expression is None:
        return []
    if isinstance(expression, Apply) and expression.name == "and":
        return [part for operand in expression.operands for part in conjuncts(operand)]
    return [fold(expression)]


def positions(column: Column, layout: Layout) -> list[int]:
    return [
        i
        for i, (table, name) in enumerate(layout)
        if name == column.name and column.table in (None, table)
    ]


def is_within(expression: Expression, layout: Layout) -> bool:
    return all(positions(part, layout) for part in descend(expression) if isinstance(part, Column))


def bind(expression: Expression, layout: Layout) -> Callable[[Row], Any]:
    """Turns an expression into a function of a row, so that names are looked up only once."""
    if isinstance(expression, Literal):
        value = expression.value
        return lambda row: value
    if isinstance(expression, Column):
        found = positions(expression, layout)
        if len(found) != 1:
            raise SqlError(f"{'ambiguous' if found else 'unknown'} column {expression.name}")
        return operator.itemgetter(found[0])
    assert isinstance(expression, Apply)
    operands = [bind(operand, layout) for operand in expression.operands]
    if expression.name in ("and", "or"):
        left, right = operands
        if expression.name == "and":
            return lambda row: left(row) and right(row)
        return lambda row: left(row) or right(row)
    if lenient := LENIENT.get(expression.name):
        return lambda row: lenient(*[operand(row) for operand in operands])
    try:
        function = STRICT[expression.name]
    except KeyError:
        raise SqlError(f"unknown function {expression.name}") from None

    def call(row: Row) -> Any:
        values = [operand(row) for operand in operands]
        return None if None in values else function(*values)

    return call


def predicate(conditions: list[Expression], layout: Layout) -> Callable[[Row], Any]:
    if not conditions:
        return lambda row: True
    return bind(reduce(lambda a, b: Apply("and", (a, b)), conditions), layout)


# Storage


class Definition(NamedTuple):
    name: str
    type: type
    unique: bool
    required: bool


class Index:
    def __init__(self, position: int) -> None:
        self.position = position
        self.entries: list[tuple[Any, int]] = []

    def add(self, number: int, row: Row) -> None:
        if row[self.position] is not None:
            insort(self.entries, (row[self.position], number))

    def discard(self, number: int, row: Row) -> None:
        if row[self.position] is not None:
            del self.entries[bisect_left(self.entries, (row[self.position], number))]

    def between(self, low: Any, high: Any) -> Iterator[int]:
        start = 0 if low is None else bisect_left(self.entries, (low, 0))
        for i in range(start, len(self.entries)):
            key, number = self.entries[i]
            if high is not None and key > high:
                return
            yield number


class Table:
    def __init__(self, columns: list[Definition]) -> None:
        self.columns = columns
        self.names = [column.name for column in columns]
        self.rows: dict[int, Row] = {}
        self.indexes = {column.name: Index(i) for i, column in enumerate(columns) if column.unique}
        self.last_number = 0

    def layout(self, alias: str) -> Layout:
        return [(alias, name) for name in self.names]

    def check(self, number: int, row: Row) -> None:
        if len(row) != len(self.columns):
            raise ConstraintError(f"{len(row)} values for {len(self.columns)} columns")
        for column, value in zip(self.columns, row):
            if value is None:
                if column.required:
                    raise ConstraintError(f"{column.name} is required")
            elif not isinstance(value, column.type):
                raise ConstraintError(f"{column.name} cannot hold {value!r}")
            elif column.unique:
                holders = self.indexes[column.name].between(value, value)
                if any(holder != number for holder in holders):
                    raise ConstraintError(f"duplicate {column.name}")

    def put(self, number: int, row: Row | None) -> Row | None:
        old = self.rows.pop(number, None)
        for index in self.indexes.values():
            if old is not None:
                index.discard(number, old)
            if row is not None:
                index.add(number, row)
        if row is not None:
            self.rows[number] = row
        return old

    def candidates(self, conditions: list[Expression]) -> Iterable[int]:
        bounds: dict[str, list[Any]] = {}
        for condition in conditions:
            if not isinstance(condition, Apply) or condition.name not in (
                "=",
                "<",
                "<=",
                ">",
                ">=",
            ):
                continue
            column, limit = condition.operands
            if (
                isinstance(column, Column)
                and isinstance(limit, Literal)
                and column.name in self.indexes
            ):
                span = bounds.setdefault(column.name, [None, None])
                if not condition.name.startswith("<"):
                    span[0] = limit.value
                if not condition.name.startswith(">"):
                    span[1] = limit.value
        if not bounds:
            return self.rows
        name = min(bounds, key=lambda name: bounds[name].count(None))
        return self.indexes[name].between(*bounds[name])

    def search(self, alias: str, conditions: list[Expression]) -> list[int]:
        wanted = predicate(conditions, self.layout(alias))
        return [number for number in self.candidates(conditions) if wanted(self.rows[number])]


# Plans


class Plan:
    layout: Layout

    def __iter__(self) -> Iterator[Row]:
        raise NotImplementedError


class Scan(Plan):
    def __init__(self, table: Table, alias: str, conditions: list[Expression]) -> None:
        self.table = table
        self.alias = alias
        self.conditions = conditions
        self.layout = table.layout(alias)

    def __iter__(self) -> Iterator[Row]:
        for number in self.table.search(self.alias, self.conditions):
            yield self.table.rows[number]


class Filter(Plan):
    def __init__(self, child: Plan, conditions: list[Expression]) -> None:
        self.child = child
        self.layout = child.layout
        self.wanted = predicate(conditions, child.layout)

    def __iter__(self) -> Iterator[Row]:
        return filter(self.wanted, self.child)


class HashJoin(Plan):
    def __init__(self, left: Plan, right: Plan, source: Source) -> None:
        self.left, self.right, self.outer = left, right, source.outer
        self.layout = left.layout + right.layout
        equality, *others = conjuncts(source.condition)
        if not isinstance(equality, Apply) or equality.name != "=":
            raise SqlError("a join starts with an equality")
        a, b = equality.operands
        if not is_within(a, left.layout):
            a, b = b, a
        self.left_key, self.right_key = bind(a, left.layout), bind(b, right.layout)
        self.wanted = predicate(others, self.layout)

    def __iter__(self) -> Iterator[Row]:
        buckets: dict[Any, list[Row]] = {}
        for row in self.right:
            buckets.setdefault(self.right_key(row), []).append(row)
        buckets.pop(None, None)
        padding = (None,) * len(self.right.layout)
        for row in self.left:
            matched = False
            for other in buckets.get(self.left_key(row), ()):
                if self.wanted(joined := row + other):
                    matched = True
                    yield joined
            if self.outer and not matched:
                yield row + padding


class Group(Plan):
    def __init__(self, child: Plan, keys: list[Expression], calls: list[Apply]) -> None:
        self.child = child
        self.keys = [bind(key, child.layout) for key in keys]
        self.calls = [
            (AGGREGATES[call.name], bind(call.operands[0], child.layout)) for call in calls
        ]
        self.layout = [("", f"#{i}") for i in range(len(keys) + len(calls))]
        self.columns: dict[Expression, Expression] = {
            expression: Column(*place) for expression, place in zip([*keys, *calls], self.layout)
        }

    def __iter__(self) -> Iterator[Row]:
        groups: dict[Row, list[Row]] = {} if self.keys else {(): []}
        for row in self.child:
            groups.setdefault(tuple(key(row) for key in self.keys), []).append(row)
        for values, rows in groups.items():
            yield values + tuple(
                combine([value for value in map(operand, rows) if value is not None])
                for combine, operand in self.calls
            )


def nulls_first(key: Callable[[Row], Any]) -> Callable[[Row], Row]:
    return lambda row: () if (value := key(row)) is None else (value,)


class Sort(Plan):
    def __init__(self, child: Plan, order: list[tuple[Expression, bool]]) -> None:
        self.child = child
        self.layout = child.layout
        self.order = [(nulls_first(bind(key, child.layout)), down) for key, down in order]

    def __iter__(self) -> Iterator[Row]:
        rows = list(self.child)
        # The sort is stable, so the least important key goes first.
        for key, down in reversed(self.order):
            rows.sort(key=key, reverse=down)
        return iter(rows)


class Database:
    def __init__(self) -> None:
        self.tables: dict[str, Table] = {}
        self.journal: list[tuple[Table, int, Row | None]] = []
        self.in_transaction = False

    def execute(self, source: str) -> list[Row]:
        parser = Parser(source)
        verb, arguments = parser.statement()
        parser.take(Kind.END)
        mark = len(self.journal)
        try:
            return getattr(self, verb)(*arguments) or []
        except SqlError:
            self.undo(mark)
            raise
        finally:
            if not self.in_transaction:
                self.journal.clear()

    def table(self, name: str) -> Table:
        if name not in self.tables:
            raise SqlError(f"unknown table {name}")
        return self.tables[name]

    def write(self, table: Table, number: int, row: Row | None) -> None:
        if row is not None:
            table.check(number, row)
        self.journal.append((table, number, table.put(number, row)))

    def undo(self, mark: int) -> None:
        while len(self.journal) > mark:
            table, number, row = self.journal.pop()
            table.put(number, row)

    def begin(self) -> None:
        self.in_transaction = True

    def commit(self) -> None:
        self.in_transaction = False

    def rollback(self) -> None:
        self.undo(0)
        self.in_transaction = False

    def create_table(self, name: str, columns: list[Definition]) -> None:
        self.tables[name] = Table(columns)

    def create_index(self, name: str, column: str) -> None:
        table = self.table(name)
        index = table.indexes[column] = Index(table.names.index(column))
        for number, row in table.rows.items():
            index.add(number, row)

    def insert(self, name: str, rows: list[list[Expression]]) -> None:
        table = self.table(name)
        for values in rows:
            table.last_number += 1
            self.write(table, table.last_number, tuple(bind(value, [])(()) for value in values))

    def update(
        self, name: str, changes: list[tuple[str, Expression]], where: Expression | None
    ) -> None:
        table = self.table(name)
        setters = {
            table.names.index(column): bind(value, table.layout(name)) for column, value in changes
        }
        for number in table.search(name, conjuncts(where)):
            old = table.rows[number]
            row = tuple(setters[i](old) if i in setters else value for i, value in enumerate(old))
            self.write(table, number, row)

    def delete(self, name: str, where: Expression | None) -> None:
        table = self.table(name)
        for number in table.search(name, conjuncts(where)):
            self.write(table, number, None)

    def joined(self, query: Query) -> Plan:
        pending = conjuncts(query.where)
        plan: Plan | None = None
        for source in query.sources:
            table = self.table(source.table)
            layout = table.layout(source.alias)
            # Filtering before an outer join would turn rejected rows into nulls.
            early = [] if source.outer else [part for part in pending if is_within(part, layout)]
            pending = [part for part in pending if part not in early]
            scan = Scan(table, source.alias, early)
            plan = scan if plan is None else HashJoin(plan, scan, source)
        assert plan is not None
        return Filter(plan, pending) if pending else plan

    def select(self, query: Query) -> list[Row]:
        plan = self.joined(query)
        aliases: dict[Expression, Expression] = {
            Column(None, name): value for value, name in query.outputs
        }
        outputs = [value for value, _ in query.outputs]
        having = [rewrite(part, aliases) for part in conjuncts(query.having)]
        order = [(rewrite(key, aliases), down) for key, down in query.order]
        calls = [
            part
            for expression in outputs + having + [key for key, _ in order]
            for part in descend(expression)
            if isinstance(part, Apply) and part.name in AGGREGATES
        ]
        if calls or query.groups:
            keys = [rewrite(key, aliases) for key in query.groups]
            group = Group(plan, keys, list(dict.fromkeys(calls)))
            plan = Filter(group, [rewrite(part, group.columns) for part in having])
            outputs = [rewrite(value, group.columns) for value in outputs]
            order = [(rewrite(key, group.columns), down) for key, down in order]
        if order:
            plan = Sort(plan, order)
        getters = [bind(fold(value), plan.layout) for value in outputs]
        rows = (tuple(get(row) for get in getters) for row in plan)
        return list(islice(dict.fromkeys(rows) if query.distinct else rows, query.limit))


# A lending library

SCHEMA = [
    "CREATE TABLE members (id int PRIMARY KEY, name text NOT NULL, town text, fines int)",
    "CREATE TABLE books (id int PRIMARY KEY, title text NOT NULL, genre text,"
    + " year int, copies int)",
    "CREATE TABLE loans (id int PRIMARY KEY, member int NOT NULL, book int, day int, back int)",
    "CREATE INDEX ON loans (day)",
    "CREATE INDEX ON loans (member)",
    "CREATE INDEX ON books (year)",
]
REPORTS = [
    """SELECT b.genre, count(*) AS n, avg(l.back - l.day) FROM loans l JOIN books b ON b.id = l.book
       WHERE l.day >= {day} - 7 GROUP BY b.genre HAVING n > 1 ORDER BY n DESC, b.genre""",
    """SELECT m.name, count(l.id) AS held FROM members m LEFT JOIN loans l
       ON l.member = m.id AND l.back IS NULL GROUP BY m.name ORDER BY held DESC, name LIMIT 5""",
    """SELECT upper(title) || '/' || year FROM books WHERE title LIKE '%{word}%'
       AND year BETWEEN {year} AND {year} + 30 ORDER BY length(title), id LIMIT 8""",
    """SELECT DISTINCT coalesce(m.town, 'none'), b.genre FROM loans l
       JOIN members m ON m.id = l.member JOIN books b ON l.book = b.id
       WHERE l.day = {day} AND (b.year < {year} OR m.fines > 20)""",
    """SELECT year / 10 * 10 AS decade, sum(copies), min(title) FROM books
       WHERE genre IN ('crime', 'poetry') AND NOT copies = 0 GROUP BY decade ORDER BY decade""",
    "SELECT count(*), max(fines), sum(abs(fines - 10)) FROM members WHERE town IS NOT NULL",
]
MISTAKES = [
    "SELECT name FROM members WHERE",
    "SELECT title FROM shelves",
    "SELECT id FROM loans l JOIN books b ON l.book = b.id",
    "INSERT INTO members VALUES (900, 'New', NULL, 0), (1, 'Twin', NULL, 0)",
    "UPDATE books SET title = NULL WHERE id < 5",
    "UPDATE members SET fines = 'many' WHERE id = 2",
]
WORDS = ["river", "night", "glass", "winter", "garden", "stone", "letter", "crow", "harbour"]
MEMBERS, BOOKS = 80, 120


def stock(rng: random.Random) -> Iterator[str]:
    yield from SCHEMA
    for n in range(MEMBERS):
        town = rng.choice(["'Ely'", "'Hove'", "'Leek'", "'Ross'", "NULL"])
        yield f"INSERT INTO members VALUES ({n}, '{rng.choice(WORDS).title()} {n}', {town}, 0)"
    for n in range(BOOKS):
        title = " ".join(rng.choice(WORDS) for _ in range(rng.randrange(1, 4)))
        genre = rng.choice(["crime", "poetry", "travel", "history", "science"])
        year = rng.randrange(1900, 2020)
        yield f"INSERT INTO books VALUES ({n}, '{title}', '{genre}', {year}, 6)"


def business(day: int, rng: random.Random) -> Iterator[str]:
    for n in range(12):
        member, book = rng.randrange(MEMBERS), rng.randrange(BOOKS)
        yield "BEGIN"
        yield f"SELECT substr(title, 1, 8), copies FROM books WHERE id = {book}"
        yield f"INSERT INTO loans VALUES ({day * 100 + n}, {member}, {book}, {day}, NULL)"
        yield f"UPDATE books SET copies = (copies + 6) % 7 WHERE id = {book}"
        yield "ROLLBACK" if rng.random() < 0.15 else "COMMIT"
        visitor = rng.randrange(MEMBERS)
        yield f"UPDATE loans SET back = {day} WHERE member = {visitor} AND back IS NULL"
    yield f"UPDATE members SET fines = (fines + id) % 50 WHERE id % 9 = {day % 9}"
    yield f"DELETE FROM loans WHERE day < {day} - 14"
    yield rng.choice(MISTAKES)
    for report in REPORTS:
        yield report.format(day=day, word=rng.choice(WORDS), year=rng.randrange(1900, 2000))


def main() -> None:
    rng = random.Random(1974)
    database = Database()
    for statement in stock(rng):
        database.execute(statement)
    outcomes: Counter[str] = Counter()
    digest = 0
    for day in range(DAYS):
        for statement in business(day, rng):
            try:
                rows = database.execute(statement)
            except SqlError as error:
                outcomes[type(error).__name__] += 1
                continue
            outcomes["rows"] += len(rows)
            for row in rows:
                line = " | ".join(str(value).ljust(6) for value in row)
                digest = (digest * 131 + int.from_bytes(line.encode(), "big")) % 1_000_000_007
    print(sorted(outcomes.items()), digest)
    print({name: len(table.rows) for name, table in database.tables.items()})
    print(database.execute(REPORTS[1]))


main()
