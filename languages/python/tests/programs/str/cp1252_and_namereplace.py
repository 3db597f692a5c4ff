text = bytes(range(256)).decode("cp1252", "replace")
print(ascii(text[120:170]), text.encode("windows-1252", "replace")[120:170])
print("é€\x80\ud800".encode("ascii", "namereplace"))
for attempt in lambda: b"a\x81".decode("cp1252"), lambda: "a\x80\u0100".encode("cp1252"):
    try:
        attempt()
    except UnicodeError as error:
        print(error)
