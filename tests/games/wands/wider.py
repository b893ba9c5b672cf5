"""Cards that use the words which the usual set does not."""

from tests.games.wands import situations

WIDER = (
    "jab,Jab,blast,4,previous,damage 1",
    "quake,Quake,spell,4,all,damage 2",
    "feast,Feast,blast,4,all,draw 1",
    "purge,Purge,spell,4,chosen,discard all",
    "fumble,Fumble,spell,4,chosen,discard random 2",
    "filch,Filch,spell,4,chosen,steal 1",
    "plunder,Plunder,spell,4,others,steal 2",
    "switch,Switch,spell,4,chosen,swap hands",
    "whirl,Whirl,spell,4,all,swap hands",
    "haste,Haste,spell,4,self,extra turn",
    "wither,Wither,spell,4,chosen,damage half",
    "echo,Echo,counter,8,answered,double",
)
RESTLESS = situations.card_file(
    "a,A,blast,4,chosen,steal 1",
    "b,B,blast,3,chosen,swap hands; caster draw 1",
    "c,C,blast,3,others,steal 2",
    "d,D,blast,2,all,swap hands",
    "e,E,blast,3,chosen,discard random 1; damage 1",
    "f,F,blast,4,all,draw 1",
    "g,G,spell,3,next,discard 1; steal 1",
    "h,H,counter,3,answered,double; steal 1",
)


def wands(hands, extra=(), **position):
    return situations.wands(hands, extra=[*WIDER, *extra], **position)


def seen(state, seat):
    """What a seat knows of the other hands, as `card: seats`."""
    return sorted(
        f"{each['card']}: {' '.join(map(str, each['seats']))}" for each in state.view(seat)["seen"]
    )
