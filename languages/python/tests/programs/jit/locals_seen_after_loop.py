def run(stop):
    text, pair = "", None
    for i in range(1500):
        half = i / 2
        pair = i, half
        text += "é" if i > 1250 else "e"
        if i == 1300:
            del half
        if i == stop:
            return sorted(locals()), eval("pair, len(text), text[-1]")
        try:
            half + 1
        except UnboundLocalError:
            print("unbound at", i)
    return pair


for stop in (1200, 1300, -1):
    print(run(stop))
