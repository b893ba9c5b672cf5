"""Records to tamper with."""

import json
from pathlib import Path

from conjury.engine.records import checksum

# Frozen: whatever becomes of the format and the rules, this file has to open.
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "records" / "format-1.json"


def write(path, document, resealed=False):
    """`resealed` works the checksum out again, as a careful forger or another version would."""
    if resealed:
        document = {**document, "checksum": checksum(document)}
    path.write_text(json.dumps(document), encoding="utf-8")
    return path
