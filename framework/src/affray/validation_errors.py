"""Pydantic's validation errors, put in a game master's words."""

from collections.abc import Sequence

from pydantic_core import ErrorDetails

from affray.messages import Message, filled, joined, message, placed
from affray.spelling import suggest
from affray.vocabulary import TYPED, translations

# fmt: off
_WANTED = {
    # pydantic's types of error, or their beginnings
    ("int_", ):                                   message("should be a whole number"),
    ("float_", "finite_number"):                  message("should be a number"),
    ("bool_", ):                                  message("should be true or false"),
    ("string_type", ):                            message("should be a text"),
    ("tuple_", "list_", "set_", "frozen_set_"):   message("should be a list"),
    ("dict_", "model_", "mapping_", "dataclass_"): message("should be a table"),
    ("greater_than_equal", ):                     message("should be at least {ge}"),
    ("greater_than", ):                           message("should be more than {gt}"),
    ("less_than_equal", ):                        message("should be at most {le}"),
    ("less_than", ):                              message("should be less than {lt}"),
    ("multiple_of", ):                            message("should be a multiple of {multiple_of}"),
    ("string_too_short", ):                       message("should have at least {min_length:character|characters}"),
    ("string_too_long", ):                        message("should have at most {max_length:character|characters}"),
    ("too_short", ):                              message("should have at least {min_length:item|items}"),
    ("too_long", ):                               message("should have at most {max_length:item|items}"),
}
# fmt: on


def complaint(error: ErrorDetails, domains: Sequence[str] = ()) -> str:
    """Return one fault as a sentence, after the keys that lead to it. Those are in the catalogues of the `domains`."""
    path = ""
    for key in error["loc"]:
        if isinstance(key, int):
            path = joined(filter(None, [path, message("(item {number})", number=key + 1)]), " ")
        elif not _names_a_type(key):
            path = joined(filter(None, [path, _as_typed(key, domains)]), ".")
    cause = _cause(error, domains)
    return placed(path, cause if cause.endswith((".", "?", "…")) else cause + ".")


def _as_typed(word: str, domains: Sequence[str]) -> str:
    """Return a key or a value as a message, if one of some catalogues has it."""
    return next(
        (each for domain in domains if translations(each := Message(domain, word, None, TYPED))), word
    )


def _cause(error: ErrorDetails, domains: Sequence[str]) -> str:
    kind, given, context = error["type"], error["input"], error.get("ctx", {})
    if kind == "missing":
        return message("this key is needed")
    if kind == "value_error":
        return str(context["error"])
    if kind in ("literal_error", "enum"):
        known = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        known = [_as_typed(word, domains) for word in known]
        return message('"{given}" is not allowed.', given=str(given)) + suggest(str(given), known)
    wanted = next((filled(text, context) for kinds, text in _WANTED.items() if kind.startswith(kinds)), None)
    # A rarer kind keeps pydantic's own English.
    rule = wanted or error["msg"].replace("Input should", "should").replace("String should", "should")
    return message("{rule}, and not {given}", rule=rule, given=repr(given)[:60])


def _names_a_type(key: str) -> bool:
    """Tell whether a part of a path is pydantic's name for a branch of a union, which means nothing to a user."""
    return "[" in key or key.startswith("constrained-") or key in ("float", "bool")
