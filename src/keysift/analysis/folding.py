"""One spelling for text that looks the same: Unicode forms, quotes, hyphens, invisibles."""

import re
import unicodedata

_INVISIBLE = (
    "\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u206f"
    "\u180b-\u180d\u3164\ufff9-\ufffb\ufe00-\ufe0f\ufeff\U000e0000-\U000e01ef"
)
INVISIBLE = re.compile(f"[{_INVISIBLE}]")

# One character for one, so offsets stay put. They run before NFKC too, which would turn the
# acute accent into a space and a combining mark, and signs such as ™ into letters.
_PLAIN_FORM = {
    **dict.fromkeys("‘’‚‛ʼ´′‹›", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‐‑‒−", "-"),
    **dict.fromkeys("™℠ⓒⓇⓂℹ№℡₨", "®"),
    **dict.fromkeys("\u00a0\u202f", " "),
}
_HAS_PLAIN_FORM = re.compile(f"[{''.join(_PLAIN_FORM)}]")


def plain_marks(text: str) -> str:
    """Straighten quotes, hyphens and no-break spaces. The length does not change."""
    return _HAS_PLAIN_FORM.sub(lambda mark: _PLAIN_FORM[mark[0]], text)


def fold(text: str) -> str:
    """Fold Unicode form, quotes and hyphens, and drop invisible characters. Case is kept."""
    if text.isascii():
        return text
    return plain_marks(unicodedata.normalize("NFKC", INVISIBLE.sub("", plain_marks(text))))
