"""An assembler and a bytecode VM with a stack, call frames and a flat memory."""

from __future__ import annotations

RUNS = 310
NAMES = ["push", "load", "store", "jump", "jz", "call", "add", "sub", "mul", "div", "mod"]
NAMES += ["lt", "eq", "peek", "poke", "ret", "out", "halt"]
PUSH, LOAD, STORE, JUMP, JZ, CALL, ADD, SUB, MUL, DIV, MOD = range(11)
LT, EQ, PEEK, POKE, RET, OUT, HALT = range(11, 18)

SIEVE = """
    push 2 store 1
    outer: load 1 load 0 lt jz done
    load 1 peek push 0 eq jz next
    load 2 push 1 add store 2  load 1 load 1 mul store 3
    inner: load 3 load 0 lt jz next
    push 1 load 3 poke  load 3 load 1 add store 3 jump inner
    next: load 1 push 1 add store 1 jump outer
    done: load 2 out halt
"""
HAILSTONES = """
    loop: load 0 jz done
    load 1 load 0 call length add store 1  load 0 push 1 sub store 0 jump loop
    done: load 1 out halt
    length: push 1 load 0 lt jz finish
    load 1 push 1 add store 1  load 0 push 2 mod jz even
    load 0 push 3 mul push 1 add store 0 jump length
    even: load 0 push 2 div store 0 jump length
    finish: load 1 ret
"""
STAIRS = """
    load 0 call ways out halt
    ways: load 0 push 3 lt jz more push 1 ret
    more: load 0 push 1 sub call ways load 0 push 3 sub call ways add ret
"""


def assemble(source: str) -> list[int]:
    labels: dict[str, int] = {}
    words: list[str] = []
    for word in source.split():
        if word.endswith(":"):
            labels[word[:-1]] = len(words)
        else:
            words.append(word)
    symbols = {**{name: number for number, name in enumerate(NAMES)}, **labels}
    return [int(word) if word.isdigit() else symbols[word] for word in words]


class Frame:
    def __init__(self, argument: int, return_to: int) -> None:
        self.slots = [argument, 0, 0, 0]
        self.return_to = return_to


class Machine:
    def __init__(self) -> None:
        self.output: list[int] = []
        self.steps = 0

    def run(self, code: list[int], argument: int) -> None:
        memory = [0] * argument
        stack: list[int] = []
        frames = [Frame(argument, 0)]
        pc = 0
        while True:
            op = code[pc]
            pc += 1
            self.steps += 1
            if op <= CALL:
                operand = code[pc]
                pc += 1
                if op == PUSH:
                    stack.append(operand)
                elif op == LOAD:
                    stack.append(frames[-1].slots[operand])
                elif op == STORE:
                    frames[-1].slots[operand] = stack.pop()
                elif op == CALL:
                    frames.append(Frame(stack.pop(), pc))
                    pc = operand
                elif op == JUMP or not stack.pop():
                    pc = operand
            elif op <= EQ:
                right = stack.pop()
                stack[-1] = self.arithmetic(op, stack[-1], right)
            elif op == PEEK:
                stack.append(memory[stack.pop()])
            elif op == POKE:
                address = stack.pop()
                memory[address] = stack.pop()
            elif op == RET:
                pc = frames.pop().return_to
            elif op == OUT:
                self.output.append(stack.pop())
            elif op == HALT:
                return
            else:
                raise ValueError(f"bad opcode {op} at {pc - 1}")

    @staticmethod
    def arithmetic(op: int, left: int, right: int) -> int:
        if op == ADD:
            return left + right
        if op == SUB:
            return left - right
        if op == MUL:
            return left * right
        if op == DIV:
            return left // right
        if op == MOD:
            return left % right
        return int(left < right if op == LT else left == right)


def main() -> None:
    machine = Machine()
    for run in range(RUNS):
        machine.run(assemble(SIEVE), 6000 + 10 * run)
        machine.run(assemble(HAILSTONES), 250 + run)
        machine.run(assemble(STAIRS), 22 + run % 4)
    print(machine.steps, sum(machine.output), machine.output[-3:])


main()
