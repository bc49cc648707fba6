"""Language names and codes, and what keysift has for each."""

import re

from keysift.errors import OptionError, unknown

AUTO = "auto"  # in place of a language: detect it

# These have a tagger and a stop list of our own.
TAGGED = ("en", "fr", "pt", "es", "de")

NAMES = {
    "af": "afrikaans", "ar": "arabic", "bg": "bulgarian", "bn": "bengali", "br": "breton",
    "ca": "catalan", "cs": "czech", "da": "danish", "de": "german", "el": "greek",
    "en": "english", "eo": "esperanto", "es": "spanish", "et": "estonian", "eu": "basque",
    "fa": "persian", "fi": "finnish", "fr": "french", "ga": "irish", "gl": "galician",
    "gu": "gujarati", "ha": "hausa", "he": "hebrew", "hi": "hindi", "hr": "croatian",
    "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian", "ko": "korean",
    "ku": "kurdish", "la": "latin", "lt": "lithuanian", "lv": "latvian", "mr": "marathi",
    "ms": "malay", "nl": "dutch", "no": "norwegian", "pl": "polish", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sk": "slovak", "sl": "slovenian", "so": "somali",
    "st": "sesotho", "sv": "swedish", "sw": "swahili", "tl": "tagalog", "tr": "turkish",
    "uk": "ukrainian", "ur": "urdu", "vi": "vietnamese", "yo": "yoruba", "zu": "zulu",
}  # fmt: skip

# Written without spaces between words.
UNSEGMENTED = {"zh": "chinese", "ja": "japanese", "th": "thai"}

_ALIASES = {
    "eng": "en", "fra": "fr", "fre": "fr", "français": "fr", "francais": "fr", "por": "pt",
    "português": "pt", "portugues": "pt", "spa": "es", "español": "es", "espanol": "es",
    "deu": "de", "ger": "de", "deutsch": "de", "nb": "no", "italiano": "it",
}  # fmt: skip
_CODES = {
    **{code: code for code in NAMES | UNSEGMENTED},
    **{name: code for code, name in (NAMES | UNSEGMENTED).items()},
    **_ALIASES,
}

# Fixed here so that results do not depend on which stemmers a PyStemmer release adds.
_SNOWBALL = frozenset({
    "ar", "ca", "da", "de", "el", "en", "es", "et", "eu", "fi", "fr", "ga", "hi", "hu", "hy",
    "id", "it", "lt", "nl", "no", "pt", "ro", "ru", "sv", "tr",
})  # fmt: skip


def language_code(language: str) -> str:
    """The two-letter code for a code, locale or name: `pt`, `pt-BR`, `Portuguese`."""
    code = _CODES.get(re.split("[-_]", str(language).strip().lower())[0])
    if code is None:
        raise unknown("language", language, NAMES if len(str(language)) < 3 else NAMES.values())
    if code in UNSEGMENTED:
        raise needs_segmenter(UNSEGMENTED[code].title())
    return code


def language_or_auto(language: str) -> str:
    return AUTO if str(language).strip().lower() == AUTO else language_code(language)


def needs_segmenter(language: str) -> OptionError:
    return OptionError(
        f"{language} is written without spaces between words and needs a word segmenter, "
        "which keysift does not have. Use an extractor made for it."
    )


def language_name(code: str) -> str:
    return NAMES[code].title()


def snowball_name(code: str) -> str | None:
    """PyStemmer's name for the language's stemmer, or None where words stay unstemmed."""
    return NAMES[code] if code in _SNOWBALL else None
