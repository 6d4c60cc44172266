"""Signs that look like Python's, but come from an input method or a word processor."""

import re
import unicodedata

LOOK_ALIKES = dict(zip("“”‘’。【】《》−–—×÷·", "\"\"''.[]<>---*/*", strict=True)) | {"²": "**2"}
FROM_SEVERAL_KEYS = "、…￥"  # so there is no telling which sign was meant


def advice_on_signs(error: BaseException) -> str | None:
    """A sentence that names the sign at which Python stopped, and the one to type."""
    sign = _sign_at_fault(error) if isinstance(error, SyntaxError) else None
    if sign is None:
        return None
    if sign in FROM_SEVERAL_KEYS:
        return f"Python has no sign `{sign}`. Switch your keyboard to English, and type it again."
    needed = LOOK_ALIKES.get(sign, unicodedata.normalize("NFKC", sign))
    if not needed.isascii():
        return None
    if needed.isspace():
        return (
            "This line has a full-width space, or another special one. Delete it, and type an ordinary space."
        )
    if unicodedata.east_asian_width(sign) in ("F", "W"):
        return (
            f"`{sign}` is a full-width sign, and Python needs the half-width `{needed}`. "
            "Switch your keyboard to English, and type it again."
        )
    return f"`{sign}` only looks like Python's `{needed}`. Type it again, with your keyboard set to English."


def _sign_at_fault(error: SyntaxError) -> str | None:
    code_point = re.search(r"U\+([0-9A-F]{4})", error.msg or "")
    if code_point:
        return chr(int(code_point[1], 16))
    closing_quote = re.search("[”’]", error.text or "")
    return closing_quote[0] if closing_quote and "unterminated" in str(error) else None
