"""Typer keeps only the last value of a flag that is given twice, and says nothing."""

from collections import Counter
from typing import Any

from typer.core import TyperCommand

from conjury.cli.screen import Screen
from conjury.engine.errors import OptionError


class RepeatCheckingCommand(TyperCommand):
    """A second file or name is refused, since both were probably meant.

    A second number or switch only gets a note: scripts override a default by repeating it.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(args=list(args))
        rest = super().parse_args(ctx, args)
        for option, times in Counter(given).items():
            value = ctx.params.get(option.name)
            if times == 1 or option.multiple or (value is True and not option.secondary_opts):
                continue
            repeat = f"{' or '.join(option.opts + option.secondary_opts)} is given {times} times"
            if not isinstance(value, int | float):
                raise OptionError(f"{repeat}, but takes one value. Give it once.")
            Screen(stderr=True).say(f"{repeat}. Only the last counts.")
        return rest
