"""Files and words in, symbols out: each with its art and its silhouette."""

from typing import Literal

Cutout = Literal["auto", "none", "background", "subject", "head", "bust", "circle", "rounded", "hexagon"]
Ink = Literal["colour", "grey", "outline"]
