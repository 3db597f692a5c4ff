class Count:
    entered = failed = 0

    def __enter__(self):
        self.entered += 1

    def __exit__(self, kind, error, traceback):
        self.failed += kind is not None
        return kind is KeyError


def run(count):
    body = cleanup = 0
    for i in range(2000):
        try:
            with count:
                if i % 3 == 0:
                    continue
                if i > 1200 and i % 10 == 0:
                    raise KeyError
                if i == 1801:
                    break
                body += 1
        finally:
            cleanup += 1
    return i, body, cleanup, vars(count)


print(run(Count()))
