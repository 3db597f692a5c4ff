import gc
import os

open("a", "w").write("first")
open("a", "a").write(" second")
print(open("a").read())
open("b", "wb").write(b"123")
print(os.path.getsize("b"))
open("c", "w").write("moved")
os.rename("c", "d")
print(open("d").read())
reader, writer = os.pipe()
open(writer, "w").write("collected")
[str(number) for number in range(20)]
gc.collect()
print(os.read(reader, 20))
print(sum(len(open("b").read()) for _ in range(100)))
