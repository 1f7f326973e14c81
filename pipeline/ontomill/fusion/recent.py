"""What fusion keeps in memory between batches: a new report mostly bears on those that came shortly before it."""

from collections import OrderedDict
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Recent(OrderedDict[Key, Value], Generic[Key, Value]):
    """Forgets only when told to, so that nothing goes while a batch is using it."""

    def use(self, key: Key) -> Value | None:
        if key in self:
            self.move_to_end(key)
        return self.get(key)

    def keep_latest(self, count: int) -> None:
        while len(self) > count:
            self.popitem(last=False)
