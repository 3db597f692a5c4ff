def run(divide):
    total = failures = 0
    for i in range(1500):
        try:
            total += divide(i, 1 + i % 5 if i < 1200 else i % 5)
        except ZeroDivisionError as error:
            failures += 1
            message = str(error)
    return total, failures, message


print(run(lambda a, b: a // b))
print(run(lambda a, b: a % b))
print(run(lambda a, b: a / b))
print(run(lambda a, b: float(a) // b))
