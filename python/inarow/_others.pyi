"""Written by `.ci/steps/python --stubs` from the declarations in src/request."""

import os

from typing_extensions import Unpack

from inarow import _keywords as k
from inarow._positions import Position
from inarow._results import Answer

__all__ = []

