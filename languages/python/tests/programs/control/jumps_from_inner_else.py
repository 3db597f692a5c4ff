for outer in range(5):
    for inner in range(outer):
        if inner == 1 and outer == 2:
            break
    else:
        if outer == 3:
            print("break the outer loop")
            break
        print("continue", outer)
        continue
    print("inner loop broke", outer, inner)
else:
    print("never")
while True:
    while 0:
        pass
    else:
        break
print(outer, inner)
