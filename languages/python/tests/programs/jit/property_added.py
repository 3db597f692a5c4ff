class Point:
    def __init__(self):
        self.x = 0


stored = []


def run(point):
    total = 0
    for i in range(1800):
        point.x = i
        total += point.x
        if i == 1200:
            Point.x = property(lambda self: -1, lambda self, value: stored.append(value))
        elif i == 1500:
            print(vars(point))
            del Point.x
    return total


print(run(Point()), len(stored), stored[0], stored[-1])
