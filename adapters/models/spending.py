"""The spending cap of one run."""

import threading
from dataclasses import dataclass

from adapters.models.interface import Usage
from domain.errors import WhelError

# Providers charge a premium for writing to their prompt cache. Doubling it, and taking no discount, errs high.
_CACHE_WRITE_FACTOR = 2


class SpendingCapError(WhelError):
    """The next request might take the run over its cap."""


@dataclass(frozen=True, slots=True)
class Prices:
    """Per million tokens, in the user's own currency."""

    input: float
    output: float

    def cost(self, usage: Usage) -> float:
        read = usage.input_tokens + usage.cache_read_tokens + _CACHE_WRITE_FACTOR * usage.cache_write_tokens
        return (read * self.input + usage.output_tokens * self.output) / 1e6


@dataclass(frozen=True, slots=True)
class Spending:
    """What a run has used so far. `cost` is an upper estimate, and None where no prices are set."""

    requests: int
    cached_replies: int
    usage: Usage
    cost: float | None


class Budget:
    """A request goes out only if its worst case fits beside all that is spent or under way, so the cap holds."""

    def __init__(self, max_tokens: int, max_cost: float | None = None, prices: Prices | None = None) -> None:
        self.prices = prices
        self._max_tokens = max_tokens
        self._max_cost = max_cost
        self._spent = Usage()
        self._requests = 0
        self._cached = 0
        self._under_way: list[Usage] = []
        self._changed = threading.Condition()

    def fits(self, worst: Usage) -> bool:
        total = sum(self._under_way, self._spent + worst)
        too_dear = self.prices is not None and self._max_cost is not None and self.prices.cost(total) > self._max_cost
        return total.total <= self._max_tokens and not too_dear

    def reserve(self, worst: Usage) -> None:
        """Wait for room, since requests under way mostly cost less than their worst case."""
        with self._changed:
            self._changed.wait_for(lambda: self.fits(worst) or not self._under_way)
            if not self.fits(worst):
                raise self.exceeded(worst)
            self._under_way.append(worst)

    def release(self, worst: Usage) -> None:
        with self._changed:
            self._under_way.remove(worst)
            self._changed.notify_all()

    def charge(self, usage: Usage) -> None:
        with self._changed:
            self._spent += usage
            self._requests += 1

    def count_cached(self, replies: int) -> None:
        with self._changed:
            self._cached += replies

    def spending(self) -> Spending:
        cost = self.prices.cost(self._spent) if self.prices else None
        return Spending(self._requests, self._cached, self._spent, cost)

    def exceeded(self, worst: Usage) -> SpendingCapError:
        if self.prices and self._spent.total + worst.total <= self._max_tokens:
            name = "WHEL_MODEL_COST_CAP"
            cap = f"{self._max_cost:g}"
            spent = f"{self.prices.cost(self._spent):.4f}"
            following = f"{self.prices.cost(worst):.4f}"
        else:
            name = "WHEL_MODEL_TOKEN_CAP"
            cap = f"{self._max_tokens:,} tokens"
            spent = f"{self._spent.total:,}"
            following = f"{worst.total:,}"
        return SpendingCapError(
            f"Stopped at the spending cap of {cap}: {spent} spent, and the next request could take {following}. "
            f"The replies so far are kept. Run it again to go on from here, or raise {name}."
        )
