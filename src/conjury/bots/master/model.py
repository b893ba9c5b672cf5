"""A trained network and its file: a NumPy archive of plain arrays, with a JSON header."""

import json
import os
import zlib
from dataclasses import asdict, dataclass
from typing import IO
from zipfile import BadZipFile, ZipFile

import numpy as np

from conjury.bots.master import network, policy
from conjury.bots.master.network import Floats, Weights
from conjury.bots.master.policy import Policy
from conjury.engine.errors import ModelError
from conjury.engine.wording import quoted

FORMAT = 2
_POLICY = "policy_"  # begins the names of its arrays, which format 1 did not have
MOST_MEGABYTES = 50  # once unpacked


@dataclass(frozen=True)
class Header:
    """`traits` are the options and cards that it fits. `columns` and `tags` are its inputs.

    The `ignored` columns never varied. `games` and `seconds` are the training so far.
    """

    game: str
    traits: list[str]
    columns: list[str]
    ignored: list[str]
    tags: list[str]
    command: str = ""
    games: int = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class Model:
    """Each column has its `mean` taken off, and is divided by its `spread`."""

    header: Header
    mean: Floats
    spread: Floats
    weights: Weights
    policy: Policy | None = None


def write_model(model: Model, file: IO[bytes]) -> None:
    header = json.dumps({"format": FORMAT, **asdict(model.header)}).encode()
    arrays = _arrays(model)
    if model.policy is not None:
        arrays |= {_POLICY + name: array for name, array in _arrays(model.policy).items()}
    np.savez_compressed(file, header=np.frombuffer(header, np.uint8), **arrays)  # type: ignore[arg-type]


def _arrays(part: Model | Policy) -> Weights:
    return {"mean": part.mean, "spread": part.spread, **part.weights}


def read_model(path: str | os.PathLike[str]) -> Model:
    name = quoted(os.fspath(path))
    try:
        with open(path, "rb") as file:
            if sum(each.file_size for each in ZipFile(file).infolist()) > MOST_MEGABYTES << 20:
                raise ModelError(f"{name} is too large: a model has at most {MOST_MEGABYTES} MB.")
            file.seek(0)
            with np.load(file, allow_pickle=False) as archive:
                arrays = dict(archive)
        fields = json.loads(arrays.pop("header").tobytes())
        if (version := fields.pop("format")) > FORMAT:
            raise ModelError(f"{name} has model format {version}, which needs a newer Conjury.")
        return _checked(Header(**fields), arrays)
    except OSError as error:
        raise ModelError(f"Cannot read the model {name}: {error.strerror or error}.") from None
    except _DAMAGE:
        raise ModelError(f"{name} is damaged, or is no model from `conjury train`.") from None


_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    MemoryError,
    RuntimeError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)


def _checked(header: Header, arrays: Weights) -> Model:
    words = [header.game, *header.traits, *header.columns, *header.ignored, *header.tags]
    is_counted = isinstance(header.games, int) and min(header.games, header.seconds) >= 0
    if not is_counted or not all(isinstance(word, str) for word in words):
        raise ValueError
    names = [name for name in arrays if name.startswith(_POLICY)]
    learned = None
    if own := {name.removeprefix(_POLICY): arrays.pop(name) for name in names}:
        width, outputs = own["last"].shape
        learned = Policy(*_parts(own, policy.shapes(len(own["first"]), outputs - 1, width)))
    wanted = network.shapes(len(header.columns), len(header.tags), len(arrays["last"]))
    return Model(header, *_parts(arrays, wanted), learned)


def _parts(arrays: Weights, wanted: dict[str, tuple[int, ...]]) -> tuple[Floats, Floats, Weights]:
    """The mean, the spread and the weights, if they are sound and have the shapes wanted."""
    inputs = wanted["first"][:1]
    wanted = wanted | {"mean": inputs, "spread": inputs}
    if not (
        {name: array.shape for name, array in arrays.items()} == wanted
        and all(each.dtype == np.float32 and np.isfinite(each).all() for each in arrays.values())
        and (arrays["spread"] > 0).all()
    ):
        raise ValueError
    return arrays.pop("mean"), arrays.pop("spread"), arrays
