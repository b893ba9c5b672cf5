"""A trained network and its file: a NumPy archive of plain arrays, with a JSON header."""

import json
import os
import zlib
from dataclasses import asdict, dataclass
from typing import IO
from zipfile import BadZipFile, ZipFile

import numpy as np

from conjury.bots.master.network import Floats, Weights, shapes
from conjury.engine.errors import ModelError
from conjury.engine.wording import quoted

FORMAT = 1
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


def write_model(model: Model, file: IO[bytes]) -> None:
    header = json.dumps({"format": FORMAT, **asdict(model.header)}).encode()
    arrays = {"mean": model.mean, "spread": model.spread, **model.weights}
    np.savez_compressed(file, header=np.frombuffer(header, np.uint8), **arrays)  # type: ignore[arg-type]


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
    columns = len(header.columns)
    wanted = shapes(columns, len(header.tags), len(arrays["last"]))
    wanted |= {"mean": (columns,), "spread": (columns,)}
    words = [header.game, *header.traits, *header.columns, *header.ignored, *header.tags]
    if not (
        all(isinstance(word, str) for word in words)
        and isinstance(header.games, int)
        and min(header.games, header.seconds) >= 0
        and {name: array.shape for name, array in arrays.items()} == wanted
        and all(each.dtype == np.float32 and np.isfinite(each).all() for each in arrays.values())
        and (arrays["spread"] > 0).all()
    ):
        raise ValueError
    return Model(header, arrays.pop("mean"), arrays.pop("spread"), arrays)
