early = "early"
from . import second
late = "late"
