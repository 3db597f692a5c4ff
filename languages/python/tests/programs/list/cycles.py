def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


items = [1]
items.append(items)
print(items, items == items, items[1][1][0], items in items)
shared = [0]
print([shared, shared])
table = {"list": []}
table["list"].append(table)
table["self"] = table
print(table)
pair = ([],)
pair[0].append(pair)
print(pair)
other = [1]
other.append(other)
misuse(lambda: items == other)
items.clear()
print(items)
