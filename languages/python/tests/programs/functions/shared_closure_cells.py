def counter(count):
    def step(by=1):
        nonlocal count
        count += by

    def read():
        return count
    count *= 10
    return step, read


step, read = counter(1)
other_step, other_read = counter(2)
step()
step(5)
other_step()
print(read(), other_read(), counter.__closure__, len(read.__closure__))
read.__closure__[0].cell_contents = 100
step()
print(read(), step.__closure__[0].cell_contents)
