def parse(text):
    try:
        return int(text)
    except ValueError:
        return text + 1


def main():
    try:
        parse("twelve")
    finally:
        print("cleaning up")
        [].pop()


main()
