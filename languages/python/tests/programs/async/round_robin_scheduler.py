class Sleep:
    def __init__(self, time):
        self.time = time

    def __await__(self):
        return (yield self.time)


async def worker(name, period, times):
    for _ in range(times):
        now = await Sleep(period)
        print(now, name)
    if name == "faulty":
        raise OSError(name)
    return name.upper()


tasks = [worker("fast", 2, 4), worker("slow", 5, 2), worker("faulty", 3, 1)]
queue = [(task.send(None), i) for i, task in enumerate(tasks)]
while queue:
    queue.sort()
    now, i = queue.pop(0)
    try:
        queue.append((now + tasks[i].send(now), i))
    except StopIteration as stop:
        print("result", stop.value)
    except OSError as error:
        print("failed", error)
