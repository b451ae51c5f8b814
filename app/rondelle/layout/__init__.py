"""The packer: it places a card's symbols so that they are as large as the gap and the margin allow.

`packer.py` is the way in, and `job.py` says what it is asked. It works like a physical simulation: the symbols start
small, grow under a steady pressure, and push each other apart until they jam.

- `shapes.py`, `problem.py` and `candidates.py` hold the data, and `tuning.py` the tuned numbers.
- `sizes.py` plans how large the symbols are beside each other.
- `solver.py` improves a layout by gradient descent, with the forces from `forces.py`.
- `phrases.py` adds the force that keeps upright words from lining up.
- `search.py` looks for a good layout, with the random starts and moves from `moves.py` and the measures in `holes.py`.
- `clearance.py` checks the result exactly, and repairs it.
- `drag.py` runs the solver while the user drags a symbol.
"""

from typing import Literal

Effort = Literal["quick", "normal", "best"]
