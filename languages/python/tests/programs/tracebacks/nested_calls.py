class Account:
    def __init__(self, entries):
        self.entries = entries

    def mean(self):
        return sum(self.entries) / len(self.entries)


def report(accounts):
    for account in accounts:
        print("mean", account.mean())


def main():
    accounts = [Account([1, 2]), Account([])]
    report(accounts)


main()
