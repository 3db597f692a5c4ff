class Store:
    class Missing(LookupError):
        pass

    def fetch(self, key):
        try:
            return {}[key]
        except KeyError:
            raise self.Missing("two\nlines") from None


try:
    Store().fetch("key")
except LookupError as error:
    error.add_note("while fetching")
    error.add_note("a note of\ntwo lines")
    raise
