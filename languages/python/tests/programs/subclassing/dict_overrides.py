class Upper(dict):
    def __setitem__(self, key, value):
        super().__setitem__(key.upper(), value)

    def __getitem__(self, key):
        return ("got", super().__getitem__(key))


class Record(dict):
    __getattr__ = dict.get
    __setattr__ = dict.__setitem__


table = Upper(a=1)
table["b"] = 2
table.update(c=3)
table.setdefault("d", 4)
print(table, table["a"], table.get("a"), list(table.values()), dict(table), {**table})
print(Upper.fromkeys("xy", 0), table == dict(table), "{a}".format_map(table))
record = Record(x=1)
record.y = 2
print(record, record.x, record.z, vars(record))
