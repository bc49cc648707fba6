"""Methods by name. A method's module is imported when the method is first asked for."""

from collections.abc import Callable, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import Any

from keysift.errors import OptionError, unknown
from keysift.methods.base import Method
from keysift.methods.options import checked

BUILT_IN = {
    "auto": "learned.method:Auto",
    "firstphrases": "frequency:FirstPhrases",
    "tf": "frequency:TermFrequency",
    "tfidf": "frequency:TfIdf",
    "yake": "yake:Yake",
    "rake": "rake:Rake",
    "kpminer": "kpminer:KpMiner",
    "textrank": "wordgraph:TextRank",
    "singlerank": "wordgraph:SingleRank",
    "positionrank": "wordgraph:PositionRank",
    "topicrank": "topicgraph:TopicRank",
    "multipartiterank": "topicgraph:MultipartiteRank",
    "embedrank": "embedrank:EmbedRank",
}

# Not a method until it is trained, which `compare` does by itself.
LEARNED = "learned"

ENTRY_POINT_GROUP = "keysift.methods"


def names() -> list[str]:
    return [*BUILT_IN, LEARNED, *plugins()]


def method_class(name: str) -> type[Method]:
    found: type[Method] = resolve_name(f"keysift.methods.{BUILT_IN[name]}")
    return found


def create(name: str, options: Mapping[str, Any]) -> Method:
    """The named method, built in or registered by another package, with its options checked."""
    if name in BUILT_IN:
        method = method_class(name)
        return method(**checked(method, name, options))
    if name == LEARNED:
        raise OptionError(
            "The learned method needs labels. Make a model with `keysift train`, then give it "
            "as --model FILE or open it with keysift.load."
        )
    if name not in plugins():
        raise unknown("method", name, names())
    try:
        function = plugins()[name]()
    except (ImportError, AttributeError) as error:
        raise OptionError(
            f"The method {name!r} comes from another package, which failed to load ({error}). "
            "Reinstall that package."
        ) from error
    return from_function(function, name, options)


def from_function(function: Callable[[str], Any], name: str, options: Mapping[str, Any]) -> Method:
    from keysift.methods.outside import OutsideMethod

    return OutsideMethod(function=function, name=name, **checked(OutsideMethod, name, options))


@cache
def plugins() -> dict[str, Callable[[], Any]]:
    """A loader for each function that an installed package registers."""
    from importlib.metadata import entry_points

    found = {entry.name.lower(): entry.load for entry in entry_points(group=ENTRY_POINT_GROUP)}
    return {name: found[name] for name in sorted(found) if name not in (*BUILT_IN, LEARNED)}
