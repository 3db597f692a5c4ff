def run():
    counts = {}
    for i in range(1500):
        kind = KeyError if i < 1100 else (KeyError, IndexError, OSError)[i % 3]
        try:
            try:
                raise kind(i)
            except KeyError as error:
                raise ValueError(i) from error
            except IndexError:
                raise
        except Exception as error:
            key = type(error).__name__, type(error.__cause__).__name__
            counts[key] = counts.get(key, 0) + error.args[0]
    return counts


print(run())
