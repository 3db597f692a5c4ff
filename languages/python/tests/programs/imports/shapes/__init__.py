"""A package with a subpackage."""
print("loading", __name__)
__all__ = ["UNIT", "square"]
UNIT = 1
unlisted = 2
