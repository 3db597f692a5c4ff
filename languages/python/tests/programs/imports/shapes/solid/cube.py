from .. import square as face
from ..square import area
print("loading", __name__, "in", __package__)


def volume(side):
    return area(side) * side


def beyond():
    from ... import anything
