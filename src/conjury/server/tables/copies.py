"""The tables that this process has in memory, and the notices that keep them current."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from conjury.server.store import Store
from conjury.server.store.changes import TABLES
from conjury.server.tables.catching_up import catch_up, follow
from conjury.server.tables.table import Table

_KEPT_IDLE = 600

_Action = Callable[[Table], None]


class TableCopies:
    def __init__(self, store: Store, load: Callable[[str], Awaitable[Table]]) -> None:
        self._store = store
        self._load = load
        # Whatever still uses a table keeps it in `live`, so there are never two copies of one.
        self.live: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: OrderedDict[str, Table] = OrderedDict()
        self._loading: dict[str, asyncio.Task[Table]] = {}
        self._heard_while_loading: dict[str, list[_Action]] = {}
        self._following: dict[asyncio.Task[None], str] = {}
        store.listen(TABLES, self._hear)

    async def find(self, table_id: str) -> Table:
        """The table with every change that has been acknowledged, by whichever server."""
        table = self.live.get(table_id)
        is_fresh = table is None and table_id not in self._loading
        if table is None:
            if is_fresh:
                self._heard_while_loading[table_id] = []
                self._loading[table_id] = asyncio.create_task(self._load_once(table_id))
            table = await asyncio.shield(self._loading[table_id])
        if not is_fresh and (self._store.shared or table_id in self._following.values()):
            await catch_up(table)
        table.check_exists()
        self.keep(table)
        return table

    def keep(self, table: Table) -> None:
        self._recent[table.id] = table
        self._recent.move_to_end(table.id)
        if len(self._recent) > _KEPT_IDLE:
            self._recent.popitem(last=False)

    def forget(self, table: Table) -> None:
        self.live.pop(table.id, None)
        self._recent.pop(table.id, None)

    def at(self, table_id: str, action: _Action) -> None:
        """Act on news of a table, if it is in memory. One that is being read may have missed it."""
        if (table := self.live.get(table_id)) is not None:
            action(table)
        elif table_id in self._heard_while_loading:
            self._heard_while_loading[table_id].append(action)

    def at_all(self, action: _Action) -> None:
        for table_id in [*self.live, *self._loading]:
            self.at(table_id, action)

    def follow(self, table: Table, version: int | None = None, summary: Any = None) -> None:
        task = asyncio.create_task(follow(table, version, summary))
        self._following[task] = table.id
        task.add_done_callback(self._following.pop)

    def close(self) -> None:
        for task in self._following:
            task.cancel()

    async def _load_once(self, table_id: str) -> Table:
        try:
            table = await self._load(table_id)
        finally:
            del self._loading[table_id]
            heard = self._heard_while_loading.pop(table_id)
        table = self.live.setdefault(table_id, table)
        for action in heard:
            action(table)
        table.tend()
        return table

    def _hear(self, notice: Any) -> None:
        if notice is None:
            self.at_all(self.follow)
        else:
            table_id, version, summary = notice
            self.at(table_id, partial(self.follow, version=version, summary=summary))
