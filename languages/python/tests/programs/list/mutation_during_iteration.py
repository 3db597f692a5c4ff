items = [1, 2, 2, 3, 4]
for item in items:
    if item == 2:
        items.remove(item)
print(items)
forward = iter(items)
print(list(forward))
items.append(5)
print(list(forward))
backward = reversed(items)
print(next(backward))
del items[1:]
print(list(backward))
queue = [0]
total = 0
for item in queue:
    total += item
    if item < 700:
        queue.append(item + 1)
print(total, len(queue))
