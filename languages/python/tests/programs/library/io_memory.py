import io


def attempt(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


text = io.StringIO("één\ntwee\ndrie")
print(text.readline(), text.tell(), text.write("TWÉ"), text.read(2), text.seek(2), text.read(3), list(text))
print(text.seek(15), text.write("!"), repr(text.getvalue()), text.truncate(2), text.tell(), text.getvalue())
for newline in None, "", "\n", "\r", "\r\n":
    text = io.StringIO("a\nb\r\nc\rd", newline)
    print(text.readlines(), text.newlines)
attempt(lambda: text.write(1), lambda: text.seek(-1), lambda: text.seek(1, 1), text.fileno, text.close, text.read)
data = io.BytesIO(b"one\ntwo")
print(next(data), data.seek(-1, 2), data.write(b"ice"), data.seek(-99, 1), data.readline(2), data.read())
with data.getbuffer() as view:
    view[0] = 79
attempt(data.getvalue, lambda: data.seek(-1), lambda: data.write("x"), lambda: data.read("x"))
wrapper = io.TextIOWrapper(data, "latin-1")
print(wrapper, wrapper.write("é"), wrapper.seek(0), list(wrapper), wrapper.detach().getvalue())
attempt(wrapper.read, data.close, data.getvalue)


class Letters(io.RawIOBase):
    left = b"ab\ncd\nef"

    def readable(self):
        return True

    def readinto(self, target):
        part, self.left = self.left[: min(2, len(target))], self.left[min(2, len(target)) :]
        target[: len(part)] = part
        return len(part)


class Loud(io.StringIO):
    def write(self, text):
        return super().write(text.upper())

    def readline(self):
        return super().readline().strip()


print(list(Letters()), Letters().read(), list(io.TextIOWrapper(io.BufferedReader(Letters()))))
attempt(lambda: io.BufferedWriter(Letters()), Letters().tell, io.TextIOBase().read)
with Loud() as loud:
    print("a", 1, file=loud)
    loud.writelines(["b\n"])
    print(loud.seek(0), list(loud), isinstance(loud, io.IOBase))
print(loud.closed)
