"""A tree-walking Lisp interpreter with closures and tail calls, running list programs."""

from __future__ import annotations

import operator
from typing import Any, NamedTuple

ROUNDS = 160
PRELUDE = """
(define fold (lambda (f acc xs) (if (null? xs) acc (fold f (f acc (car xs)) (cdr xs)))))
(define reverse (lambda (xs) (fold (lambda (acc x) (cons x acc)) nil xs)))
(define append (lambda (xs ys) (fold (lambda (acc x) (cons x acc)) ys (reverse xs))))
(define map (lambda (f xs) (reverse (fold (lambda (acc x) (cons (f x) acc)) nil xs))))
(define keep (lambda (ok xs) (reverse (fold (lambda (acc x) (if (ok x) (cons x acc) acc)) nil xs))))
(define upto (lambda (n acc) (if (= n 0) acc (upto (- n 1) (cons n acc)))))
(define generator (lambda (seed)
  (lambda (ignored) (begin (set! seed (% (* seed 16807) 2147483647)) (% seed 10000)))))
(define sort (lambda (xs)
  (if (null? xs) nil
    (let ((pivot (car xs)) (rest (cdr xs)))
      (append (sort (keep (lambda (x) (< x pivot)) rest))
              (cons pivot (sort (keep (lambda (x) (>= x pivot)) rest))))))))
(define change (lambda (amount coins)
  (cond ((= amount 0) 1) ((< amount 0) 0) ((null? coins) 0)
        (else (+ (change amount (cdr coins)) (change (- amount (car coins)) coins))))))
(define digest (lambda (xs) (fold (lambda (h x) (% (+ (* h 31) x) 1000003)) 7 xs)))
"""


class Pair(NamedTuple):
    head: Any
    tail: Any


class Scope:
    def __init__(self, names: dict[str, Any], outer: Scope | None = None) -> None:
        self.names = names
        self.outer = outer

    def owner(self, name: str) -> dict[str, Any]:
        scope: Scope | None = self
        while scope is not None:
            if name in scope.names:
                return scope.names
            scope = scope.outer
        raise NameError(name)


class Closure:
    def __init__(self, parameters: list[str], body: Any, scope: Scope) -> None:
        self.parameters = parameters
        self.body = body
        self.scope = scope


def read(source: str) -> list[Any]:
    nest: list[list[Any]] = [[]]
    for token in source.replace("(", " ( ").replace(")", " ) ").split():
        if token == "(":
            nest.append([])
        elif token == ")":
            finished = nest.pop()
            nest[-1].append(finished)
        else:
            try:
                nest[-1].append(int(token))
            except ValueError:
                nest[-1].append(token)
    return nest[0]


def evaluate(form: Any, scope: Scope) -> Any:
    while True:
        if isinstance(form, str):
            return scope.owner(form)[form]
        if not isinstance(form, list):
            return form
        head, *rest = form
        if head == "if":
            test, then, otherwise = rest
            form = then if evaluate(test, scope) else otherwise
        elif head == "cond":
            for test, form in rest:
                if evaluate(test, scope):
                    break
        elif head == "lambda":
            return Closure(rest[0], rest[1], scope)
        elif head == "let":
            scope = Scope({name: evaluate(value, scope) for name, value in rest[0]}, scope)
            form = rest[1]
        elif head == "begin":
            for step in rest[:-1]:
                evaluate(step, scope)
            form = rest[-1]
        elif head in ("define", "set!"):
            names = scope.names if head == "define" else scope.owner(rest[0])
            names[rest[0]] = evaluate(rest[1], scope)
            return None
        else:
            function = evaluate(head, scope)
            arguments = [evaluate(argument, scope) for argument in rest]
            if not isinstance(function, Closure):
                return function(*arguments)
            scope = Scope(dict(zip(function.parameters, arguments)), function.scope)
            form = function.body


def main() -> None:
    top = Scope({"nil": None, "else": True, "cons": Pair, "null?": lambda value: value is None})
    top.names.update(car=lambda pair: pair.head, cdr=lambda pair: pair.tail)
    top.names.update({"+": operator.add, "-": operator.sub, "*": operator.mul, "%": operator.mod})
    top.names.update({"=": operator.eq, "<": operator.lt, ">=": operator.ge})
    for form in read(PRELUDE):
        evaluate(form, top)
    results = []
    for n in range(1, ROUNDS + 1):
        source = f"""(digest (sort (map (generator {n}) (upto 120 nil))))
                     (change {20 + n % 8} (map (lambda (x) (* x x)) (upto 5 nil)))"""
        results += [evaluate(form, top) for form in read(source)]
    print(sum(results), results[-4:])


main()
