"""Solve a Markov chain for where it ends up.

A fight ends up in a strongly connected component that nothing leaves: either a state in which it is
over, or a stalemate. All other states are passing. With Q the chances between those, the expected
visits v from a start s satisfy (I - Q)ᵀ v = s, and the expected reward h from each satisfies (I -
Q) h = r. Sorted by component, I - Q is block triangular with small blocks, so it factorises with
little fill.
"""

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import splu

from mindfray.odds.batch.arrays import Floats
from mindfray.odds.batch.meter import Meter

_MOST_FILL = 40_000_000
_NEGLIGIBLE = 1e-14


class Chain:
    def __init__(self, chances: csr_array, meter: Meter) -> None:
        self._chances, self._meter = chances, meter
        count, component = connected_components(chances, connection="strong")
        origin = np.repeat(component, np.diff(chances.indptr))
        left = np.zeros(count, bool)
        left[origin[origin != component[chances.indices]]] = True
        self._final = ~left[component]
        passing = np.flatnonzero(~self._final)
        # Components are numbered from the end of the fight. The other way round fills in less.
        self._passing = passing[np.argsort(component[passing], kind="stable")[::-1]]
        self._q = chances[self._passing][:, self._passing]
        self._factors = None
        # Where fighters recover, components can be huge. Those are summed step by step.
        sizes = np.bincount(component[passing]).astype(float)
        if len(passing) and (sizes**2).sum() < _MOST_FILL + 100 * len(passing):
            transposed = (eye_array(len(passing), format="csr") - self._q).T
            self._factors = splu(
                transposed, permc_spec="NATURAL", diag_pivot_thresh=0, relax=1, panel_size=1
            )

    def visits(self, start: Floats) -> Floats:
        """The expected number of visits to each passing state, and 0 for the others."""
        return self._solve(start, forward=True)

    def ends(self, start: Floats, visits: Floats) -> Floats:
        """The chance that each state is the first final one reached."""
        return np.where(self._final, np.maximum(0, start + visits @ self._chances), 0)

    def worth(self, reward: Floats) -> Floats:
        """From each state, the expected reward of the final state that it comes to."""
        reward = np.where(self._final, reward, 0)
        return reward + self._solve(self._chances @ reward, forward=False)

    def _solve(self, given: Floats, forward: bool) -> Floats:
        solution, term = np.zeros(len(given)), given[self._passing]
        if self._factors:
            solution[self._passing] = self._factors.solve(term, "N" if forward else "T")
            return solution
        step, total = self._q.T if forward else self._q, term.copy()
        while np.abs(term).sum() > _NEGLIGIBLE * np.abs(total).sum():
            self._meter.spend_arithmetic(step.nnz + len(term))
            term = step @ term
            total += term
        solution[self._passing] = total
        return solution
