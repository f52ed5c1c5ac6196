"""Renders templates in the current language. Everything that users wrote is escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from affray.languages import current_language, in_language, known_languages
from affray.messages import Message, agreeing, joined, listed, message, placed, translated
from affray.spelling import percent
from affray.table.views.narration import roll_line
from affray.table.views.not_played import by_combatant
from affray.table.views.posts import headline

Parts = dict[str, str]
"""HTML, by the id of the element that it fills."""


def _message(template: str, /, **values: object) -> str:
    """Call `message` from here, so that a template's texts are in the host's catalogue and not Jinja's."""
    return message(template, **values)


# Whatever a template prints is translated, unless it is filtered as an `identifier`.
_TEMPLATES = Environment(
    loader=PackageLoader("affray.web"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: translated(value) if type(value) is Message else value,
)
# A sheet keeps the order of its keys on its way through the page.
_TEMPLATES.policies["json.dumps_kwargs"] = {}
_TEMPLATES.globals |= {"message": _message, "placed": placed}
_TEMPLATES.filters |= {
    "identifier": lambda text: text[:],
    "translated": translated,
    "label": lambda text: (shown := translated(text).replace("_", " "))[:1].upper() + shown[1:],
    "joined": joined,
    "listed": listed,
    "agreeing": agreeing,
    "headline": headline,
    "percent": percent,
    "roll_line": roll_line,
    "by_combatant": by_combatant,
}


def page(name: str, /, **values: object) -> str:
    """Render a whole page."""
    language = current_language().code.replace("_", "-")
    languages = {code: _own_name(code) for code in known_languages()}
    return fragment(name, **values, language=language, languages=languages)


def fragment(name: str, /, **values: object) -> str:
    """Render a template."""
    return _TEMPLATES.get_template(f"{name}.html").render(values)


def macro(template: str, name: str, *arguments: object) -> str:
    """Render one of a template's macros."""
    return str(getattr(_TEMPLATES.get_template(f"{template}.html").module, name)(*arguments)).strip()


def _own_name(code: str) -> str:
    # Each catalogue translates this as the name of its own language.
    with in_language(code):
        name = translated(message("English"))
    return code if name == "English" and code != "en" else name
