"""Public names that have moved. Each still imports from where a release had it."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

_OLD_MAGICIAN = "conjury.games.first_class.core.modules.magician"
_MAGICIAN = "conjury.games.first_class.modules.magician.rules"

# Old name: new name, both in full. A module whose file is gone is made up of its names here.
MOVED = {
    # The engine
    "conjury.engine.words.Cast": "conjury.engine.player_names.PlayerNames",
    "conjury.engine.errors.advice": "conjury.engine.wording.advice",
    "conjury.engine.errors.closest": "conjury.engine.wording.closest",
    "conjury.engine.errors.counted": "conjury.engine.wording.counted",
    "conjury.engine.errors.listed": "conjury.engine.wording.listed",
    "conjury.engine.errors.quoted": "conjury.engine.wording.quoted",
    "conjury.engine.errors.unknown": "conjury.engine.wording.unknown",
    "conjury.engine.errors.whole_number": "conjury.engine.checks.whole_number",
    # Card files
    "conjury.cardfiles.Sheet": "conjury.cardfiles.CardSheet",
    # Wands
    "conjury.games.wands.core.strategy.WandsStrategy": (
        "conjury.games.wands.bots.strategy.WandsStrategy"
    ),
    "conjury.games.wands.core.weights.CROWD": "conjury.games.wands.bots.weights.CROWD",
    "conjury.games.wands.core.weights.FITTED": "conjury.games.wands.bots.weights.FITTED",
    "conjury.games.wands.core.weights.PLAIN": "conjury.games.wands.bots.weights.PLAIN",
    "conjury.games.wands.core.weights.Weights": "conjury.games.wands.bots.weights.Weights",
    # Claim
    # First Class
    f"{_OLD_MAGICIAN}.DROP": f"{_MAGICIAN}.state.DROP",
    f"{_OLD_MAGICIAN}.GOODIES_DRAWN": f"{_MAGICIAN}.state.GOODIES_DRAWN",
    f"{_OLD_MAGICIAN}.HANDS": f"{_MAGICIAN}.state.HANDS",
    f"{_OLD_MAGICIAN}.KEEP": f"{_MAGICIAN}.state.KEEP",
    f"{_OLD_MAGICIAN}.PENALTY": f"{_MAGICIAN}.state.PENALTY",
    f"{_OLD_MAGICIAN}.SHARE": f"{_MAGICIAN}.state.SHARE",
    f"{_OLD_MAGICIAN}.USES": f"{_MAGICIAN}.state.USES",
    f"{_OLD_MAGICIAN}.Props": f"{_MAGICIAN}.state.Props",
    f"{_OLD_MAGICIAN}.magician_in": f"{_MAGICIAN}.state.magician_in",
    f"{_OLD_MAGICIAN}.Assign": f"{_MAGICIAN}.goodies.Assign",
    f"{_OLD_MAGICIAN}.DrawGoodies": f"{_MAGICIAN}.goodies.DrawGoodies",
    f"{_OLD_MAGICIAN}.Receive": f"{_MAGICIAN}.goodies.Receive",
    f"{_OLD_MAGICIAN}.use_of": f"{_MAGICIAN}.goodies.use_of",
    f"{_OLD_MAGICIAN}.DrawBaddy": f"{_MAGICIAN}.baddies.DrawBaddy",
    f"{_OLD_MAGICIAN}.Mark": f"{_MAGICIAN}.baddies.Mark",
    f"{_OLD_MAGICIAN}.Curtain": f"{_MAGICIAN}.trick.EndTrick",
    f"{_OLD_MAGICIAN}.Give": f"{_MAGICIAN}.trick.ChooseHider",
    f"{_OLD_MAGICIAN}.Hide": f"{_MAGICIAN}.trick.Hide",
    f"{_OLD_MAGICIAN}.Pick": f"{_MAGICIAN}.trick.Pick",
    f"{_OLD_MAGICIAN}.Magician": f"{_MAGICIAN}.hooks.Magician",
    # Bots and the coach
    "conjury.coach.Choice": "conjury.coach.review_result.RatedMove",
    # The lab and the adapters
    "conjury.lab.Standing": "conjury.lab.standings.BotStanding",
    "conjury.lab.standings.Standing": "conjury.lab.standings.BotStanding",
    "conjury.lab.balance.report.Change": "conjury.lab.balance.report.FigureChange",
    "conjury.lab.balance.report.Finding": "conjury.lab.balance.report.BalanceFinding",
    "conjury.lab.balance.report.Seat": "conjury.lab.balance.report.SeatFigures",
    # The server
    "conjury.server.store.Change": "conjury.server.store.changes.TableChange",
}

_MODULES = {old.rpartition(".")[0] for old in MOVED}
_MODULES_AND_PACKAGES = {
    ".".join(module.split(".")[:depth])
    for module in _MODULES
    for depth in range(2, module.count(".") + 2)
}


def _answer_to_old_names(module: ModuleType) -> None:
    def find(name: str) -> object:
        new = MOVED.get(f"{module.__name__}.{name}")
        if new is None:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        home, _, new_name = new.rpartition(".")
        return getattr(import_module(home), new_name)

    vars(module)["__getattr__"] = find


class _LoaderWithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _answer_to_old_names(module)


class _OldNameFinder:
    """An import hook, so that no module needs to know what has left it, or stay as an empty file.

    A compiled module cannot answer to a name that has left it.
    """

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name not in _MODULES_AND_PACKAGES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:  # gone, or only a folder of stale bytecode
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        if name in _MODULES and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _LoaderWithOldNames(name, spec.origin)
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes it."""

    def exec_module(self, module: ModuleType) -> None:
        _answer_to_old_names(module)


sys.meta_path.insert(0, _OldNameFinder())
