import traceback

for name in "missing.py", "null\0byte.py":
    error = SyntaxError("invalid syntax", (name, 1, 8, "x = 1 +\n", 1, 9))
    print(traceback.format_exception_only(error))
