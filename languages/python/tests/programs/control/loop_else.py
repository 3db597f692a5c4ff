for items in ([], [1, 3], [1, 2, 3]):
    for item in items:
        if item % 2 == 0:
            print("found", item)
            break
    else:
        print("none in", items)
n = 3
while n:
    n -= 1
    continue
else:
    print("while ended", n)
while False:
    print("never")
else:
    print("else of a loop that never ran")
