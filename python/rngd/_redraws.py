"""A sealed stream's draws, made again from its secret and its records."""
import hmac
import math
from typing import Any

import numpy as np

from . import _core
from ._catalogue import DISTRIBUTIONS, UNKNOWN_DISTRIBUTION, UNKNOWN_PARAM
from ._chain import Fault
from ._draws import Options, draw, plan
from ._exports import Receipt
from ._states import state_of


def state_for(secret: bytes, salt: str, number: int) -> dict[str, str]:
    message = number.to_bytes(8, "little") + salt.encode(errors="replace")
    mac = hmac.digest(secret, message, "sha256")
    return {"engine": "philox4x32-10", "seed": str(int.from_bytes(mac[:8], "little")),
            "subsequence": str(int.from_bytes(mac[8:16], "little")), "position": "0"}


def unquoted(value: Any) -> Any:
    """JSON has infinities, and integers past 2^53, in quotes."""
    if isinstance(value, list):
        return [unquoted(element) for element in value]
    if isinstance(value, str):
        return int(value) if value.lstrip("-").isdecimal() else float(value)
    return value


def redraw(record: dict[str, Any], state: dict[str, str], most: int) -> list[Any] | None:
    """The values in the reply's shape, or None if there are more than `most`."""
    name, fields = record["distribution"], dict(record["fields"])
    known = DISTRIBUTIONS.get(name, UNKNOWN_DISTRIBUTION).params
    source = _core.Source(state_of(state))
    try:
        size = unquoted(fields.pop("shape") if "shape" in fields else fields.pop("count", None))
        # With a slice, even of the whole, the shape is the daemon's and not NumPy's.
        options = Options(fields.pop("dtype", None), fields.pop("method", None),
                          index=fields.pop("slice", ...))
        params = {key: value if known.get(key, UNKNOWN_PARAM).kind == _core.PARAM_CHOICE
                  else unquoted(value) for key, value in fields.items()}
        shape = plan(source, name, size, params, options).shape
        if math.prod(length or 1 for length in shape) > most:
            return None
        return list(np.array(draw(source, name, size, params, options), ndmin=1).tolist())
    except (TypeError, ValueError, OverflowError) as error:
        raise Fault(f"entry {record['entry']} is not a draw that this release can make: "
                    f"{error}") from None


def are_same(given: Any, expected: Any) -> bool:
    """An editor may have saved 2.0 as 2 or "2.0", or 1e+17 as its digits."""
    if given == expected:
        return True
    try:
        truth = np.array(unquoted(expected), object).ravel().tolist()
        kind = np.float64 if any(isinstance(each, float) for each in truth) else object
        return bool(np.array(unquoted(given), kind).ravel().tolist() == truth)
    except (TypeError, ValueError, OverflowError):
        return False


def members_of(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def check_reply(receipt: Receipt, record: dict[str, Any], state: dict[str, str],
                values: list[Any] | None) -> None:
    """Whoever drew must have been told what the record says, and given what the secret gives."""
    reply = receipt.reply
    told = {**reply, **members_of(reply.get("params"))}
    # A reply's shape is the result's, and a record's the one asked for.
    logged = {name: value for name, value in record["fields"].items() if name != "shape"}
    logged["distribution"] = record["distribution"]
    if values is not None:
        logged["values"] = values

    differing = [name for name in logged if name in told and not are_same(told[name], logged[name])]
    if "state" in reply and not all(are_same(members_of(reply["state"]).get(name), state[name])
                                    for name in state):
        differing.insert(0, "state")
    if differing:
        raise Fault(f"entry {receipt.entry} does not give the {differing[0]} in its receipt from "
                    f"{receipt.source}")
