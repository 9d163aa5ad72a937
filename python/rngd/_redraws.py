"""A sealed stream's draws, made again from its secret and its records."""
import hmac
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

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


def redraw(record: dict[str, Any], state: dict[str, str], most: int) -> NDArray[Any] | None:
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
        return np.array(draw(source, name, size, params, options), ndmin=1)
    except (TypeError, ValueError, OverflowError) as error:
        raise Fault(f"entry {record['entry']} is not a draw that this release can make: "
                    f"{error}") from None


def are_same(given: Any, values: NDArray[Any]) -> bool:
    """An editor may have saved 2.0 as 2 or "2.0", or 1e+17 as its digits."""
    try:
        exact = np.array(unquoted(given), np.float64 if values.dtype.kind == "f" else object)
        return bool(exact.tolist() == values.tolist())
    except (TypeError, ValueError, OverflowError):
        return False


def check_reply(receipt: Receipt, state: dict[str, str], values: NDArray[Any] | None) -> None:
    """Whoever drew must have been given what the secret gives."""
    reply = receipt.reply
    if reply.get("state", state) != state:
        differing = "state"
    elif values is not None and "values" in reply and not are_same(reply["values"], values):
        differing = "values"
    else:
        return
    raise Fault(f"entry {receipt.entry} does not give the {differing} in its receipt from "
                f"{receipt.source}")
