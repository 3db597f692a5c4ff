factor = 100


class Table:
    factor = 2
    sizes = [1, 2]
    scaled = [size * factor for size in sizes]
    lazy = list(size * factor for size in sizes)
    shadowing = [factor for factor in sizes]
    try:
        pairs = [(a, b) for a in sizes for b in sizes]
    except NameError as error:
        print(error)

    def names(self):
        return [__class__.__name__ + str(size) for size in self.sizes]


print(Table.scaled, Table.lazy, Table.shadowing, Table.factor)
print(hasattr(Table, "size"), Table().names())
