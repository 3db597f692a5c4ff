def grow(rounds):
    text, check = "é", 0
    for i in range(rounds):
        older = text
        text += "aж\n"[: 1 + i % 3]
        check += ord(text[i]) + ord(text[len(text) * 7 // 8]) + ord(older[len(older) // 2])
        check += text.rfind("\n") + text.find("ж", i)
    return check, len(text)


print(grow(900))
