import heapq


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


numbers = [n * 37 % 101 for n in range(120)]
for suffix in "", "_max":
    heapify, push, pop, replace, pushpop = [
        getattr(heapq, name + suffix)
        for name in ("heapify", "heappush", "heappop", "heapreplace", "heappushpop")
    ]
    heap = numbers[:12]
    heapify(heap)
    print(heap)
    for n in numbers[12:16]:
        push(heap, n)
    print(replace(heap, 50), pushpop(heap, -1), pushpop(heap, 200), pushpop([], 1), heap)
    print([pop(heap) for _ in range(len(heap))])
for n in 0, 1, 4:
    print(heapq.nsmallest(n, numbers), heapq.nlargest(n, iter(numbers)))
    print(heapq.nsmallest(n, numbers, lambda x: x % 7), heapq.nlargest(n, numbers, lambda x: x % 7))
print(heapq.nlargest(5, "ab"), heapq.nsmallest(1, []))
print(list(heapq.merge([1, 4], [], [1.0, 2, 9], [3])), list(heapq.merge()))
print(list(heapq.merge(["ccc", "a"], ["ddd", "bb", "e"], key=len, reverse=True)))
attempt(lambda: heapq.heappop([]))
attempt(lambda: heapq.heappush((), 1))
heap = [1, 2]
attempt(lambda: heapq.heappush(heap, "a"))
print(heap)
