"""The common operations of each built-in type and module, for harness.py to run.

A group's setup defines `make(s)`, which gives the operand `a` for s = 0 and `b` for s = 1. An
operation is any number of statements and then an expression, on lines of their own. It sees `a`,
`b` and the loop counter `i`. In a sized group it also sees the size `n`, and `k`, an index below
`n` that jumps about. It must leave its operands as large as it found them.
"""

CASES = {}


def group(is_sized):
    def add(prefix, operand, setup="", /, **operations):
        for name, operation in operations.items():
            source = f"{setup}\ndef make(s): return {operand}\n"
            assert f"{prefix}.{name}" not in CASES
            CASES[f"{prefix}.{name}"] = (is_sized, source, operation)

    return add


fixed, sized = group(False), group(True)

NUMBERS = "shuffled(n, s)"
WORDS = "[str(x) for x in shuffled(n, s)]"
TEXT = "(('ab cd,efg ', 'hi,jk lm n')[s] * (n // 10))"
WIDE_TEXT = "(('äb 中d,e😀g ', 'hï,文k lm ñ')[s] * (n // 10))"

# Numbers

fixed(
    "int",
    "(12345, 678)[s]",
    arithmetic="(a + i) * b - i",
    divide="(a + i) // b + i % a",
    true_divide="i / a",
    bits="(i << 3 ^ a) & (i >> 1 | b)",
    compare="b < i <= a",
    power="(i & 1023) ** 3",
    modular_power="pow(a, i, 1000003)",
    divmod="divmod(i, a)",
    beyond_64_bits="(i + (1 << 62)) * a % 1000003",
    bit_length="(a + i).bit_length()",
    to_str="str(a + i)",
    hex="hex(a + i)",
    format="f'{a + i:>10,}'",
    bytes="int.from_bytes((a + i).to_bytes(8, 'little'), 'big')",
)
fixed("int", "('12345', '-678')[s]", from_str="int(a)")
sized(
    "bigint",
    "int.from_bytes(bytes(x % 251 + 1 for x in shuffled(n, s)), 'big')",
    add="a + b",
    multiply_small="a * (i + 3)",
    divide_small="a // (i + 3)",
    shift="a << 13",
    xor="a ^ b",
    hex="hex(a)",
    hash="hash(a)",
)
fixed(
    "bigint",
    "(7**1000, 3**900)[s]",
    multiply="a * b",
    divmod="divmod(a * a, b)",
    modular_power="pow(a, 65537, b)",
    to_str="str(a)",
)
fixed("bool", "s == 0", logic="(a and not b) or i > 5", add="a + b + i")
fixed(
    "float",
    "(1.25, 3.7)[s]",
    arithmetic="(a + i) * b - a / b",
    power="(a + i) ** b",
    modulo="(a * i) % b",
    compare="a < b < i",
    to_int="int(a * i)",
    round="round(a * i)",
    round_digits="round(a * i, 2)",
    repr="repr(i / a)",
    format="f'{a * i:.3f}'",
    hash="hash(a * i)",
)
fixed("float", "('1.25', '-3.7e10')[s]", from_str="float(a)")
fixed("complex", "(1 + 2j, 0.5 - 3j)[s]", arithmetic="a * b + i", divide="a / b", abs="abs(a + i)")

# Strings and bytes

for prefix, text in (("str", TEXT), ("wide_str", WIDE_TEXT)):
    sized(
        prefix,
        text,
        index="a[k]",
        short_slice="a[k : k + 3]",
        slice="a[1:]",
        reverse="a[::-1]",
        iterate="t = 0\nfor c in a: t += ord(c)\nt",
        concatenate="a + b",
        append="t = ''\nfor c in a: t += c\nt",
        repeat="a[:2] * n",
        equal="a[:-1] + '!' == a",
        hash="{a[1:]: i}",
        contains="'xyz' in a",
        find_from="a.find(',', k)",
        startswith_at="a.startswith('cd', k)",
        count="a.count(',')",
        replace="a.replace(',', '; ')",
        split="a.split()",
        split_on="a.split(',')",
        partition="a.rpartition(',')",
        strip="a.strip(' n')",
        upper="a.upper()",
        translate="a.translate({44: 59, 32: 95})",
        pad="a.center(2 * n)",
        encode_decode="a.encode().decode()",
        repr="repr(a)",
        sorted="sorted(a)",
    )
sized("str", WORDS, join="','.join(a)")
sized("str", "('12345', '6789\\n')[s] * (n // 5)", isdigit="a.isdigit()", lines="a.splitlines()")
fixed(
    "str",
    "('spam', 'Eggs')[s]",
    f_string="f'{a} and {b!r}: {i}'",
    percent="'%s and %5s: %d' % (a, b, i)",
    format="'{} and {:>5}: {}'.format(a, b, i)",
    compare="a < b",
    chr_ord="chr(ord(a[0]) + (i & 7))",
    classify="a[0].isalpha() and a.islower()",
)
sized(
    "bytes",
    TEXT + ".encode()",
    index="a[k]",
    slice="a[1:]",
    concatenate="a + b",
    sum="sum(a)",
    find="a.find(b'xyz')",
    split_join="b';'.join(a.split(b','))",
    replace="a.replace(b',', b'; ')",
    decode="a.decode()",
    hex="bytes.fromhex(a.hex())",
    from_list="bytes(list(a))",
)
sized(
    "bytearray",
    f"bytearray({TEXT}.encode())",
    store="a[k] = i & 255\nb[k]",
    append_pop="a.append(i & 255)\na.pop()",
    consume="a += b'xy'\ndel a[:2]\na[0]",
    store_slice="a[::2] = b[1::2]\na[0]",
    copy="bytes(a)",
)
sized(
    "memoryview",
    f"memoryview(bytearray({TEXT}.encode()))",
    store="a[k] = i & 255\nb[k]",
    slice="a[k:]",
    tobytes="a.tobytes()",
)

# Containers

for prefix in ("list", "tuple"):
    sized(
        prefix,
        f"{prefix}({NUMBERS})",
        index="a[k]",
        slice="a[1:]",
        concatenate="a + b",
        repeat="a[:1] * n",
        iterate="t = 0\nfor x in a: t += x\nt",
        contains="-1 in a",
        find="a.index(n - 1)",
        count="a.count(k)",
        equal="a[:-1] + a[-1:] == a",
        star="x, *rest = a\nrest",
        repr="repr(a)",
    )
sized(
    "list",
    NUMBERS,
    store="a[k] = i\nb[k]",
    append_pop="a.append(i)\na.pop()",
    front="a.insert(0, i)\na.pop(0)",
    grow="t = []\nfor x in a: t.append(x)\nt",
    extend="a.extend(b)\ndel a[n:]\na[-1]",
    remove="a.remove(k)\na.append(k)\na[0]",
    store_slice="a[1:] = b[:-1]\na[1]",
    reverse="a.reverse()\na[0]",
    copy="a.copy()",
    comprehension="[x + 1 for x in a if x & 1]",
    sort="sorted(a)",
    sort_key="sorted(a, key=lambda x: -x)",
)
sized("list", WORDS, sort_strings="sorted(a)")
sized("list", f"[x / 3 for x in {NUMBERS}]", sort_floats="sorted(a)", sum_floats="sum(a)")
sized("list", f"[(x & 7, x) for x in {NUMBERS}]", sort_tuples="sorted(a)")
sized("tuple", f"tuple({NUMBERS})", hash="{a[1:]: i}", from_list="tuple(list(a))")
fixed("tuple", "(1, 2, s)", unpack="x, y, z = a\n(z, y, x)", compare="a < b")
sized(
    "dict",
    f"dict.fromkeys({NUMBERS}, s)",
    lookup="a[k]",
    get_missing="a.get(k + n, i)",
    increment="a[k] += 1\na[k]",
    setdefault="a.setdefault(k, i)",
    pop_insert="a[k] = a.pop(k)\nlen(a)",
    popitem="a[-1] = i\na.popitem()",
    items="t = 0\nfor x, y in a.items(): t += x + y\nt",
    values="sum(a.values())",
    keys="list(a)",
    comprehension="{x: i for x in a}",
    copy="a.copy()",
    merge="a | b",
    equal="a == a.copy()",
)
sized(
    "dict",
    f"(keys := {WORDS}, dict.fromkeys(keys, s))",
    lookup_str="a[1][a[0][k]]",
    build_str="dict(zip(a[0], b[0]))",
)
sized("dict", "{(x, x & 7): s for x in range(n)}", lookup_tuple="a[k, k & 7]")
fixed("dict", "s", literal="{'x': a, 'y': b, 'z': i}")
sized(
    "set",
    f"{{x + s * n // 2 for x in {NUMBERS}}}",
    contains="k in a",
    add_remove="a.add(-1 - k)\na.remove(-1 - k)\nlen(a)",
    pop_add="a.add(a.pop())\nlen(a)",
    union="a | b",
    intersection="a & b",
    small_intersection="a & {k, 1}",
    difference="a - b",
    symmetric_difference="a ^ b",
    subset="a <= a.copy()",
    iterate="t = 0\nfor x in a: t += x\nt",
    comprehension="{x >> 1 for x in a}",
)
sized("set", WORDS, from_strings="set(a)")
sized("frozenset", NUMBERS, build_hash="{frozenset(a): i}")
sized("frozenset", f"frozenset({NUMBERS})", contains="k in a", as_key="{a: i}", union="a | b")
sized(
    "range",
    "range(s, n + s)",
    iterate="t = 0\nfor x in a: t ^= x\nt",
    index="a[k]",
    contains="k in a",
    slice="a[k::2]",
    to_list="list(reversed(a))",
)
fixed("slice", "s + 1", indices="slice(a, i, b).indices(100)")

# Built-in functions and the language

sized(
    "builtins",
    NUMBERS,
    len="len(a)",
    sum="sum(a)",
    min_max="min(a) + max(a)",
    max_key="max(a, key=lambda x: x ^ 5)",
    any="any(x < 0 for x in a)",
    enumerate="t = 0\nfor j, x in enumerate(a): t += j ^ x\nt",
    zip="t = 0\nfor x, y in zip(a, b): t += x ^ y\nt",
    map="list(map(abs, a))",
    filter="list(filter(lambda x: x & 1, a))",
    next="next(iter(a))",
)
fixed(
    "builtins",
    "(3, 4.5)[s]",
    isinstance="isinstance(a, (str, int))",
    type="type(a) is int",
    min_of_two="min(a, i)",
    abs="abs(a - i)",
    eval="eval('a + 1', {'a': a})",
)
fixed(
    "function",
    "s",
    """
def plain(x, y=2): return x + y
def variadic(*args, **named): return len(args) + len(named)
def adder(x): return lambda y: x + y
def fib(x): return x if x < 2 else fib(x - 1) + fib(x - 2)
""",
    call="plain(a, i)",
    keywords="plain(y=a, x=i)",
    variadic="variadic(a, *(b, i), z=i)",
    closure="adder(a)(i)",
    recursion="fib(8 + a)",
)
fixed(
    "object",
    "(Point, Child)[s](s, 2)",
    """
class Point:
    def __init__(self, x, y): self.x, self.y = x, y
    def total(self): return self.x + self.y
    def __add__(self, other): return self.x + other.y
    def __enter__(self): return self.x
    def __exit__(self, *error): pass
    @property
    def double(self): return self.x * 2
    @classmethod
    def at(cls, x): return cls(x, x)
class Child(Point):
    def total(self): return super().total() + 1
class Slotted:
    __slots__ = ('x',)
    def __init__(self, x): self.x = x
""",
    create="Point(i, i)",
    slots="Slotted(i)",
    attribute="a.y = i\nb.y",
    method="a.total()",
    property="a.double",
    classmethod="a.at(i)",
    operator="a + b",
    getattr="getattr(a, 'x') + hasattr(a, 'z')",
    vars="vars(a)['x']",
    hash="{a: i}",
    context="with a as t: pass\nt",
    match="match a:\n case Child(x=t): pass\n case Point(y=t): pass\nt",
    define_class="class T(Point): x = i\nT.x",
)
fixed(
    "exception",
    "s",
    "def fail(x): raise ValueError(x)",
    catch="try: fail(i)\nexcept ValueError as e: t = e.args\nt",
    key_error="try: t = {0: i}[a]\nexcept KeyError: t = -1\nt",
)
sized(
    "generator",
    NUMBERS,
    """
def each(items):
    for x in items: yield x
def delegate(items): yield from each(items)
def running(t=0):
    while True: t += yield t
async def leaf(x): return x + 1
async def total(items):
    t = 0
    for x in items: t += await leaf(x)
    return t
""",
    iterate="sum(each(a))",
    yield_from="sum(delegate(a))",
    send="g = running()\nnext(g)\nfor x in a: t = g.send(x)\nt",
    coroutine="try: total(a).send(None)\nexcept StopIteration as e: t = e.value\nt",
)

# Modules

fixed(
    "sys",
    "('spam', 'eggs')[s]",
    "import sys",
    intern="sys.intern(a + b)",
    attribute="sys.maxsize - i",
    exc_info="sys.exc_info()",
)
fixed(
    "math",
    "(1.25, 3.7)[s]",
    "import math",
    sqrt="math.sqrt(a + i)",
    trigonometry="math.sin(a + i) + math.atan2(a, i)",
    exp_log="math.exp(a) + math.log(b + i)",
    floor="math.floor(a * i)",
    hypot="math.hypot(a, i)",
    isclose="math.isclose(a, i)",
    gcd="math.gcd(i, 720720)",
    isqrt="math.isqrt(i)",
    comb="math.comb(40, i & 31)",
    factorial="math.factorial(i & 127)",
)
sized(
    "math",
    f"[1 + x / n / n for x in {NUMBERS}]",
    "import math",
    fsum="math.fsum(a)",
    prod="math.prod(a)",
    dist="math.dist(a, b)",
)
fixed(
    "cmath",
    "(1 + 2j, 0.5 - 3j)[s]",
    "import cmath",
    exp="cmath.exp(a)",
    sqrt="cmath.sqrt(a + i)",
    polar="cmath.rect(*cmath.polar(a))",
)
fixed("time", "s", "import time", time="time.time() > a", perf_counter="time.perf_counter() >= 0")
RANDOM = "import random\nrandom.seed(1)"
fixed(
    "random",
    "s + 10",
    RANDOM,
    random="random.random()",
    randint="random.randint(1, a)",
    uniform="random.uniform(a, b)",
    gauss="random.gauss(a, b)",
    getrandbits="random.getrandbits(a)",
)
sized(
    "random",
    NUMBERS,
    RANDOM,
    choice="random.choice(a)",
    choices="random.choices(a, k=n)",
    sample="random.sample(a, 5)",
    shuffle="random.shuffle(a)\na",
)
sized(
    "itertools",
    NUMBERS,
    "from itertools import *",
    chain="sum(chain(a, b))",
    count="sum(islice(count(i), n))",
    cycle="sum(islice(cycle(a), 2 * n))",
    repeat="sum(repeat(i, n))",
    accumulate="list(accumulate(a))",
    compress="list(compress(a, b))",
    takewhile="sum(takewhile(lambda x: x >= 0, a))",
    groupby="sum(len(list(g)) for _, g in groupby(a, lambda x: x & 4))",
    starmap="sum(starmap(max, zip_longest(a, b)))",
    pairwise="sum(x ^ y for x, y in pairwise(a))",
    tee="sum(map(sum, tee(a)))",
    product="sum(x ^ y for x, y in product(a, (1, 2)))",
    permutations="sum(p[-1] for p in islice(permutations(a[:10]), n))",
    combinations="sum(c[-1] for c in islice(combinations(a, 3), n))",
)
fixed(
    "functools",
    "s",
    """
from functools import *
def add(x, y): return x + y
add_one, cached, bounded = partial(add, 1), cache(add), lru_cache(64)(add)
@singledispatch
def generic(x): return 0
generic.register(int, lambda x: x)
""",
    partial="add_one(i)",
    cache="cached(a, i & 255)",
    lru_miss="bounded(a, i)",
    singledispatch="generic(i)",
    wraps="wraps(add)(lambda: a).__name__",
)
sized(
    "functools",
    NUMBERS,
    "from functools import *",
    reduce="reduce(lambda x, y: x ^ y, a)",
    cmp_to_key="max(a, key=cmp_to_key(lambda x, y: x - y))",
)
sized(
    "operator",
    NUMBERS,
    "import operator",
    mul="sum(map(operator.mul, a, b))",
    itemgetter="sum(map(operator.itemgetter(1), zip(a, b)))",
    attrgetter="sum(map(operator.attrgetter('real'), a))",
    methodcaller="sum(map(operator.methodcaller('bit_length'), a))",
)
COLLECTIONS = "from collections import *"
sized(
    "collections.deque",
    f"deque({NUMBERS})",
    COLLECTIONS,
    queue="a.append(i)\na.popleft()",
    backwards="a.appendleft(i)\na.pop()",
    rotate="a.rotate(3)\na[0]",
    iterate="sum(a)",
    bounded="deque(a, maxlen=5)",
)
sized(
    "collections",
    NUMBERS,
    COLLECTIONS,
    defaultdict="t = defaultdict(list)\nfor x in a: t[x & 1023].append(x)\nt",
)
sized(
    "collections.Counter",
    f"Counter(x * x % n for x in {NUMBERS})",
    COLLECTIONS,
    increment="a[k] += 1\na[k]",
    build="Counter(a.elements())",
    most_common="a.most_common(3)",
    add="a + b",
)
sized(
    "collections.OrderedDict",
    f"OrderedDict.fromkeys({NUMBERS}, s)",
    COLLECTIONS,
    move_to_end="a.move_to_end(k)\na[k]",
    move_to_front="a.move_to_end(k, last=False)\na[k]",
    evict="x, y = a.popitem(last=False)\na[x] = y\nx",
)
fixed(
    "collections.namedtuple",
    "Point(s, 2)",
    COLLECTIONS + "\nPoint = namedtuple('Point', 'x y')",
    create="Point(i, y=i)",
    field="a.x + b.y",
    replace="a._replace(x=i)",
)
fixed("collections", "ChainMap({s: 1}, {2: s})", COLLECTIONS, ChainMap="a[2]")
fixed(
    "collections.abc",
    "([1], Table())[s]",
    """
from collections.abc import Mapping, Sequence
class Table(Mapping):
    def __getitem__(self, key): return key
    def __iter__(self): return iter((1, 2))
    def __len__(self): return 2
table = Table()
""",
    isinstance="isinstance(a, Sequence)",
    mixin="table.get(i)",
)
sized(
    "heapq",
    "list(range(s, n + s))",
    "import heapq",
    push_pop="heapq.heappush(a, k)\nheapq.heappop(a)",
    replace="heapq.heapreplace(a, a[0] + k)",
    heapify="t = a[::-1]\nheapq.heapify(t)\nt",
    nsmallest="heapq.nsmallest(3, a)",
    merge="sum(heapq.merge(a, b))",
)
sized(
    "heapq",
    "[(x, s) for x in range(n)]",
    "import heapq",
    push_pop_tuples="heapq.heappush(a, (k, i))\nheapq.heappop(a)",
)
sized(
    "bisect",
    "list(range(s, n + s))",
    "import bisect",
    search="bisect.bisect_left(a, k)",
    search_key="bisect.bisect(a, k, key=lambda x: x + 1)",
    insort="bisect.insort(a, k)\na.pop()",
)
sized(
    "array",
    f"array('d', {NUMBERS})",
    "from array import array",
    store="a[k] = i\nb[k]",
    append_pop="a.append(i)\na.pop()",
    sum="sum(a)",
    slice="a[1:]",
    lists="array('d', a.tolist())",
    tobytes="a.tobytes()",
)
sized(
    "struct",
    "bytes([s, 1, 2, 3]) * n",
    "import struct",
    unpack_from="struct.unpack_from('<hH', a, 4 * k)",
    bulk="struct.pack(f'>{n}i', *struct.unpack(f'<{n}i', a))",
)
fixed(
    "struct",
    "s",
    "import struct\nrecord = struct.Struct('<iHd')",
    pack="struct.pack('<iHd', i, a, 0.5)",
    compiled="record.unpack(record.pack(i, a, 0.5))",
)
sized(
    "io",
    f"{TEXT}.replace(',', '\\n')",
    "import io",
    string_write="f = io.StringIO()\nfor c in a: f.write(c)\nf.getvalue()",
    string_lines="sum(map(len, io.StringIO(a)))",
    bytes_read="f = io.BytesIO(a.encode())\nwhile c := f.read(4): t = c\nt",
    print="f = io.StringIO()\nfor x in range(n): print(x, i, file=f)\nf.getvalue()",
)
FILES = """
import os
from pathlib import Path
folder = os.environ['SWEEP_FOLDER']
def create(s):
    path = os.path.join(folder, f'{s}.txt')
    with open(path, 'w') as f: f.write('some text\\n' * (n // 10))
    return path
"""
sized(
    "open",
    "create(s)",
    FILES,
    read="with open(a) as f: t = f.read()\nt",
    read_binary="with open(a, 'rb') as f: t = f.read()\nt",
    lines="with open(a) as f: t = sum(len(line) for line in f)\nt",
    write="with open(a, 'r+') as f:\n for _ in range(n // 10): t = f.write('more text\\n')\nt",
)
fixed(
    "os",
    "create(s)",
    FILES,
    stat="os.stat(a).st_size",
    listdir="sorted(os.listdir(folder))",
    environ="os.environ.get('SWEEP_FOLDER') == a",
    exists="os.path.exists(a)",
)
fixed(
    "os.path",
    "('/usr/lib/../x.tar.gz', 'a/./b/c.py')[s]",
    "import os",
    join="os.path.join(a, 'more', 'parts')",
    split="os.path.splitext(os.path.basename(a))",
    normpath="os.path.normpath(a)",
)
fixed(
    "pathlib",
    "Path(create(s))",
    FILES,
    join="(a.parent / 'more' / 'x.py').name",
    with_suffix="a.with_suffix('.md').suffix",
    read_text="a.read_text()",
    glob="len(list(a.parent.glob('*.txt')))",
)
RECORDS = "[{'id': x + s, 'name': f'n{x}', 'tags': [x / 4, None, True]} for x in range(n // 10)]"
sized("json", RECORDS, "import json", dumps="json.dumps(a)", indented="json.dumps(a, indent=2)")
sized("json", f"json.dumps({RECORDS})", "import json", loads="json.loads(a)")
for prefix, text in (("re", TEXT), ("re.wide", WIDE_TEXT)):
    sized(
        prefix,
        text,
        "import re\ntoken = re.compile(r'(?P<word>\\w+)|(?P<other>\\W)')",
        match_at="token.match(a, k).lastgroup",
        search_missing="re.search(r'[xy]z\\d', a)",
        findall="re.findall(r'\\w+', a)",
        finditer="sum(m.end() - len(m.group()) for m in token.finditer(a))",
        split="re.split(r'[ ,]+', a)",
        sub="re.sub(r'(\\w),', r'\\1;', a)",
        sub_function="token.sub(lambda m: m[0].upper(), a)",
        lookaround="re.findall(r'(?<=,)\\w(?! )', a)",
        backreference="re.search(r'(\\w)\\1', a)",
    )
fixed("re", "('a.b', 'c+d')[s]", "import re", compile="re.compile(f'({a})+{i}').groups")
fixed(
    "string",
    "('spam and eggs', 'ham')[s]",
    "import string\ntemplate = string.Template('$x with ${y}')",
    Template="template.substitute(x=a, y=i)",
    capwords="string.capwords(a)",
    constants="a[0] in string.ascii_letters",
)
sized("copy", RECORDS, "import copy", shallow="copy.copy(a)", deep="copy.deepcopy(a)")
fixed(
    "enum",
    "(Colour.RED, Colour.BLUE)[s]",
    """
from enum import Enum, Flag
class Colour(Enum): RED = 0; BLUE = 1
class Mode(Flag): READ = 1; WRITE = 2
""",
    member="a is Colour.RED",
    value="a.value",
    by_value="Colour(i & 1).name",
    as_key="{a: i}[a]",
    flags="Mode.READ in Mode(1 + (i & 1)) | Mode.WRITE",
)
fixed(
    "abc",
    "(Square(), 1)[s]",
    """
from abc import ABC, abstractmethod
class Shape(ABC):
    @abstractmethod
    def area(self): pass
class Square(Shape):
    def area(self): return 1
""",
    isinstance="isinstance(a, Shape)",
    create="Square()",
)
fixed(
    "dataclasses",
    "Point(s, 2)",
    """
from dataclasses import *
@dataclass(frozen=True, order=True)
class Point:
    x: int
    y: int = 0
""",
    create="Point(i, y=i)",
    compare="a == b or a < b",
    hash="{a: i}",
    repr="repr(a)",
    replace="replace(a, x=i).x",
    asdict="asdict(a)",
    define="@dataclass\nclass T: x: int = i\nT().x",
)
fixed(
    "typing",
    "(int, str)[s]",
    """
from typing import *
T = TypeVar('T')
class Box(Generic[T]): pass
class Point(NamedTuple):
    x: int
    y: int
""",
    cast="cast(a, i)",
    subscript="len(get_args(Optional[List[a]]))",
    generic="Box[a]()",
    NamedTuple="Point(i, i)",
)
fixed(
    "types",
    "{'x': s}",
    "from types import *",
    SimpleNamespace="SimpleNamespace(y=i, **a).x",
    MappingProxyType="MappingProxyType(a)['x']",
    MethodType="MethodType(len, a)()",
)
fixed(
    "contextlib",
    "s",
    "from contextlib import *\n@contextmanager\ndef managed(x): yield x",
    contextmanager="with managed(i) as t: pass\nt",
    suppress="with suppress(ZeroDivisionError): t = -1; t = i // a\nt",
    ExitStack="with ExitStack() as stack: t = stack.enter_context(nullcontext(i))\nt",
)
fixed(
    "fractions",
    "Fraction(3 + s, 7 + 4 * s)",
    "from fractions import Fraction",
    create="Fraction(i, 360).denominator",
    arithmetic="(a * b + i).numerator",
    compare="a < b",
    hash="hash(a)",
)
fixed(
    "traceback",
    "s",
    "import traceback\ndef fail(x): raise ValueError(x)",
    format="try: fail(a)\nexcept ValueError: t = traceback.format_exc()\nt.splitlines()[-1]",
)
sized("gc", "[[x] for x in range(n // 10)]", "import gc", collect="gc.collect() >= 0")
fixed("gc", "s", cycles="t = [a]\nt.append(t)\nt[0]")
fixed(
    "weakref",
    "Thing()",
    "import weakref\nclass Thing: pass\n"
    "values, keys = weakref.WeakValueDictionary(), weakref.WeakKeyDictionary()",
    ref="weakref.ref(a)() is a",
    values="values[i & 63] = a\nvalues[i & 63] is a",
    keys="keys[a] = i\nkeys[a]",
)
sized(
    "hashlib",
    TEXT + ".encode()",
    "import hashlib",
    md5="hashlib.md5(a).hexdigest()",
    sha1="hashlib.sha1(a).hexdigest()",
    sha256="hashlib.sha256(a).digest()",
    sha512="hashlib.sha512(a).digest()",
)
fixed(
    "argparse",
    "(['-n', '3', 'x'], ['y', 'z', '--verbose'])[s]",
    """
import argparse
def build():
    parser = argparse.ArgumentParser(prog='tool')
    parser.add_argument('-n', type=int, default=1)
    parser.add_argument('--verbose', action='store_true')
    parser.add_argument('files', nargs='+')
    return parser
parser = build()
""",
    build="build().prog",
    parse="parser.parse_args(a).files",
)
fixed("__future__", "s", lookup="import __future__\n__future__.annotations.compiler_flag + a")
