"""Signs that look like Python's, but come from an input method or a word processor."""

import re
import unicodedata

LOOK_ALIKES = dict(zip("“”‘’。、【】《》−–—×÷·", "\"\"''.,[]<>---*/*", strict=True)) | {"²": "**2"}


def advice_on_signs(error: BaseException) -> str | None:
    """A sentence that names the sign at which Python stopped, and the one to type."""
    if not isinstance(error, SyntaxError):
        return None
    code_point = re.search(r"U\+([0-9A-F]{4})", error.msg)
    closing_quote = re.search("[”’]", error.text or "")
    if code_point:
        sign = chr(int(code_point[1], 16))
    elif closing_quote and error.msg.startswith("unterminated"):
        sign = closing_quote[0]
    else:
        return None
    needed = LOOK_ALIKES.get(sign, unicodedata.normalize("NFKC", sign))
    if not needed.isascii():
        return None
    if needed.isspace():
        return (
            "This line has a full-width space, or another special one. Delete it, and type an ordinary space."
        )
    if unicodedata.east_asian_width(sign) in ("F", "W"):
        return (
            f"`{sign}` is full-width punctuation, and Python needs `{needed}`. "
            "Switch your keyboard to English, and type it again."
        )
    return f"`{sign}` only looks like Python's `{needed}`. Type it again, with your keyboard set to English."
