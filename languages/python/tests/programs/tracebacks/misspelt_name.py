def perimeter(width, height):
    return 2 * (width + height)


def area(width, height):
    return width * heigth


def describe(width, height):
    print("perimeter", perimeter(width, height))
    print("area", area(width, height))


for size in (1, 2):
    describe(size, size + 1)
