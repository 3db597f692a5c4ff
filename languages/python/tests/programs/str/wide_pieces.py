import os.path
import random

random.seed(9)
checksum = 0


def note(*results):
    global checksum
    for result in results:
        if isinstance(result, str):
            assert len(result) == len(list(result))
        checksum = (checksum * 31 + sum(map(ord, ascii(result))) + len(repr(result))) % 1000003


for step in range(400):
    alphabet = random.choice(["ab ,", "aé中😀 ,", "中文", "a'\\\n\x7f\xa0\ud800,", "a" * 60 + 'é"'])
    text = "".join(random.choices(alphabet, k=random.choice([0, 1, 2, 7, 33, 64, 65, 300, 1100])))
    start, stop = (random.randint(-len(text) - 1, len(text) + 1) for _ in range(2))
    note(text[start:stop], text[start:stop:-1], text[::-1], text[start::3], text[start : start + 2])
    note(text.find(",", start), text.rfind(",", 0, stop), text.count("", start, stop))
    note(*text.partition(","), *text.rpartition(","), text.strip("a中 "), *text.splitlines(True))
    note(text[:3] * step, text.center(step, alphabet[1]), text.ljust(step), text.upper(), repr(text))
    note(text.translate({97: 98, 44: None}), text.translate({97: 98, 32: 95}), text.translate({97: "é"}))
    data = text.encode(errors="replace")
    note(data.decode(), data[::-1], data.center(step), data[:2] * step, bytes.fromhex(data.hex().upper()))
    note(sorted(text[at : at + 9] for at in range(0, len(text), 5)))
    note(os.path.normpath("".join(random.choices(["/", "/", "..", ".", "é"], k=step % 12))))
    if step % 50 == 49:
        print(checksum)
