"""Written by `.ci/steps/python --stubs` from the declarations in src/request."""

import os

from typing_extensions import Unpack

from inarow import _keywords as k
from inarow._positions import Position
from inarow._results import Answer

__all__ = ['prove', 'verify']

def prove(position: Position = (), /, **keywords: Unpack[k.Prove]) -> Answer: ...
def verify(file: str | os.PathLike[str], /, **keywords: Unpack[k.Verify]) -> Answer: ...
