# Compiled code holds a global's value as a constant while a call rebinds the global and collects.
import gc

TABLE = tuple(str(n) for n in range(100, 105))
STEPS = [compile("pass", "step", "exec"), compile("TABLE = ('new',); gc.collect(); gc.collect()", "step", "exec")]


def run(count, scope):
    seen = []
    # The choice is made ahead, since a branch would leave compiled code before the call.
    for step in [STEPS[i == count - 3] for i in range(count)]:
        before = TABLE
        exec(step, scope)
        seen.append((before[-1], TABLE[-1]))
    return seen[-5:]


print(run(400, globals()))
