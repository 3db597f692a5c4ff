good = """
def add(a, b):
    return a + b
"""
bad = """
def add(a, b):
    return (a + b
"""


def load(source):
    names = {}
    exec(compile(source, "<plugin>", "exec"), names)
    return names["add"]


print(load(good)(1, 2))
print(load(bad)(1, 2))
