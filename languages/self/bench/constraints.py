"""An incremental solver for a chain of two-way constraints. Editing a variable turns
only the constraints that point at it, and the resulting plan is then replayed."""

from __future__ import annotations


class Variable:
    def __init__(self) -> None:
        self.value = 0
        self.determined_by: Constraint | None = None
        self.constraints: list[Constraint] = []


class Constraint:
    def connect(self, a: Variable, b: Variable) -> None:
        self.left = a
        self.right = b
        self.forward = True
        a.constraints.append(self)
        b.constraints.append(self)
        b.determined_by = self

    def input(self) -> Variable:
        return self.left if self.forward else self.right

    def output(self) -> Variable:
        return self.right if self.forward else self.left

    def execute(self) -> None:
        if self.forward:
            self.right.value = self.apply(self.left.value)
        else:
            self.left.value = self.invert(self.right.value)

    def apply(self, x: int) -> int:
        raise NotImplementedError

    def invert(self, x: int) -> int:
        raise NotImplementedError


class Equality(Constraint):
    def apply(self, x: int) -> int:
        return x

    def invert(self, x: int) -> int:
        return x


class Offset(Constraint):
    def __init__(self, amount: int) -> None:
        self.amount = amount

    def apply(self, x: int) -> int:
        return x + self.amount

    def invert(self, x: int) -> int:
        return x - self.amount


class Reflection(Constraint):
    def __init__(self, centre: int) -> None:
        self.centre = centre

    def apply(self, x: int) -> int:
        return 2 * self.centre - x

    def invert(self, x: int) -> int:
        return 2 * self.centre - x


def release(edited: Variable) -> None:
    current = edited.determined_by
    edited.determined_by = None
    while current is not None:
        source = current.input()
        previous = source.determined_by
        current.forward = not current.forward
        source.determined_by = current
        current = previous


def plan_for(edited: Variable) -> list[Constraint]:
    plan = []
    todo = [edited]
    while len(todo) > 0:
        known = todo.pop()
        for each in known.constraints:
            if each.input() is known:
                plan.append(each)
                todo.append(each.output())
    return plan


def constraint_at(i: int) -> Constraint:
    if i % 5 == 0:
        return Reflection(i)
    if i % 3 == 0:
        return Offset(i)
    return Equality()


def run() -> None:
    checksum = 0
    chain = [Variable()]
    for i in range(1, 200):
        chain.append(Variable())
        constraint_at(i).connect(chain[i - 1], chain[i])
    for round_ in range(1, 55000 + 1):
        edited = chain[round_ * 73 % len(chain)]
        release(edited)
        plan = plan_for(edited)
        for step in range(1, 21):
            edited.value = round_ + step
            for each in plan:
                each.execute()
            checksum = (checksum * 3 + chain[0].value + chain[-1].value) % 1000000007
    print(checksum)


run()
