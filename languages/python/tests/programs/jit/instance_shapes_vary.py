class Bag:
    x = -1


def make(i):
    bag = Bag()
    if i > 1000:
        setattr(bag, f"pad{i % 40}", 0)
    bag.x = i
    if i > 1200 and i % 3 == 0:
        del bag.x
    if i > 1400 and i % 5 == 0:
        bag.__dict__["x"] = 0.5
    if i > 1500 and i % 7 == 0:
        bag.__dict__ = {"x": 2**65}
    return bag


bags = [make(i) for i in range(1600)]
print(sum(bag.x for bag in bags[:1400]), sum(int(bag.x * 2) for bag in bags))
print(vars(bags[1001]), vars(bags[1203]), vars(bags[1410]))
