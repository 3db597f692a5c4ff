names = [f"a{i}" for i in range(300)]
listed = ", ".join(names)
exec(f"def wide({listed}): return a0, a127, a128, a255, a256, a299")
print(wide(*range(300)))
print(wide(**{name: name for name in reversed(names)}))
print(eval(f"wide({', '.join(str(-i) for i in range(300))})"))
exec(f"""def captured(values):
    {listed} = values
    return lambda: {" + ".join(names[::3])}
""")
print(captured(range(300))())


def count(*args, **kwargs):
    return len(args), len(kwargs)


print(count(*range(5000), **dict.fromkeys(names)))
