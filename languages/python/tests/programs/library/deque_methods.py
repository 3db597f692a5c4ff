import copy
from collections import deque
from typing import Any


def attempt(function: Any, *arguments: Any, **options: Any) -> None:
    try:
        print(function(*arguments, **options))
    except (ArithmeticError, LookupError, TypeError, ValueError, RuntimeError, BufferError) as error:
        print(type(error).__name__, error)


d: deque[Any] = deque("abc")
d.appendleft(0)
d.extend(range(8))
d.extendleft("xy")
print(d, len(d), d[0], d[-1], "a" in d, d.count(0), d.index(0, 3), list(reversed(d)))
for steps in 1, -3, 11, 100:
    d.rotate(steps)
    d.insert(steps, steps)
    del d[steps % 7]
    print(d)
d.remove("b")
d.reverse()
d[2] = d
print(d, d.pop(), d.popleft(), d.maxlen)
short = deque(range(5), maxlen=3)
short.appendleft(9)
short += short
print(short, short * 2, short + deque([7]), copy.deepcopy(short), deque([1], 0), 2 * deque("ab"))
print(short == copy.copy(short), short < deque([10]), short == [9, 2, 3], bool(deque()))
attempt(short.insert, 0, 1)
attempt(short.index, 77)
attempt(short.remove, 77)
attempt(short.__getitem__, 3)
attempt(lambda items: items[:1], short)
attempt(short.__add__, [])
attempt(deque().popleft)
attempt(deque, [], -1)
attempt(hash, short)
attempt(list, map(short.append, short))


class Stack(deque[int]):
    def top(self) -> int:
        return self[-1]


stack = Stack([1], 5)
stack.append(2)
print(stack, stack.top(), stack.copy(), stack.popleft(), len(stack))

queue: deque[list[int]] = deque()
window: deque[int] = deque(maxlen=7)
total = 0
for step in range(500):
    queue.append([step])
    queue.appendleft([-2 * step])
    window.append(step)
    if step % 3:
        total += queue.popleft()[0] + window[0]
    elif queue:
        total += queue.pop()[0] + len(queue)
print(total, len(queue), window, sum(item[0] for item in queue))
