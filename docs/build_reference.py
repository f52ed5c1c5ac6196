"""Build the API reference from the docstrings, with pdoc: `python docs/build_reference.py FOLDER`.

It fails if a public name has no docstring, or is missing from its page.
"""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

import pdoc
from pdoc.doc import Class, Doc, Function, Module, Variable

import affray
import affray.sim
import affray.store
import affray.testing

STEP_NOTE = "*A step. Call it without `ctx`, and give the call to `ctx.then` or `ctx.later`.*"


def as_function(step: affray.Step) -> Callable[..., None]:
    """Return a step's function, which has its signature and its docstring, with a note on how to call it."""
    if docstring := inspect.getdoc(step.function):
        step.function.__doc__ = f"{docstring}\n\n{STEP_NOTE}"
    return step.function


def hooks_module() -> ModuleType:
    """Make `affray.hooks` a module of that name, in which each hook is the function that declares it."""
    module = sys.modules["affray.hooks"] = ModuleType("affray.hooks", affray.hooks.__doc__)
    hooks = {name: hook.spec for name, hook in vars(affray.hooks).items() if isinstance(hook, affray.Hook)}
    vars(module).update(hooks, __all__=list(hooks))
    return module


def public_modules() -> list[ModuleType]:
    """Return the modules to document, with their names as pdoc can read them."""
    # pdoc looks in a module's dictionary, where `affray` puts a name only on first use.
    for name in affray.__all__:
        value = getattr(affray, name)
        if isinstance(value, affray.Step):
            setattr(affray, name, as_function(value))
    return [affray, hooks_module(), affray.sim, affray.store, affray.testing]


def where_defined(name: str, value: object) -> Doc | None:
    """Find a constant in the module that gives it a docstring. pdoc does not follow an import there."""
    for module_name, module in list(sys.modules.items()):
        if module_name.startswith("affray.") and vars(module).get(name) is value:
            member = Module.from_name(module_name).members.get(name)
            if member and member.docstring:
                return member
    return None


def describe(module: ModuleType) -> Module:
    """Return pdoc's description of a module, with the docstrings of the constants that it imports."""
    described = Module(module)
    for name, member in described.members.items():
        if isinstance(member, Variable) and (original := where_defined(name, getattr(module, name))):
            member.docstring = original.docstring
    return described


def undocumented(module: Module) -> list[str]:
    """Return the public names, and the public methods of classes, that have no docstring."""
    members = list(module.members.values())
    classes = [member for member in members if isinstance(member, Class)]
    methods = [
        method
        for cls in classes
        for method in cls.own_members
        if isinstance(method, Function) and not method.name.startswith("_")
    ]
    # pdoc lends a class the docstring of its base, and a step that of `Step`. Neither counts.
    bare = {each.fullname for each in members if not isinstance(each, Variable) and not each.obj.__doc__}
    return sorted(bare | {each.fullname for each in (module, *members, *methods) if not each.docstring})


def missing(module: ModuleType, page: str) -> list[str]:
    """Return the public names that a page leaves out. A module that is exported has a page of its own."""
    names = [name for name in module.__all__ if not inspect.ismodule(getattr(module, name))]
    return [f"{module.__name__}.{name}" for name in names if f'<section id="{name}">' not in page]


def file_of(module: Module) -> str:
    """Return the path of a module's page, as pdoc's links expect it."""
    return f"{module.fullname.replace('.', '/')}.html"


def build(folder: Path) -> list[str]:
    """Write the pages, and return what is wrong with them."""
    pdoc.render.configure(docformat="markdown")
    modules = {module.__name__: describe(module) for module in public_modules()}
    checked = list(modules.values())
    # The system that tests fight under has a page for its source, and exports nothing.
    modules[affray.testing.sparring.__name__] = Module(affray.testing.sparring)
    for name, module in modules.items():
        module.submodules = [each for each in modules.values() if each.fullname.rpartition(".")[0] == name]

    pages = {"index.html": pdoc.render.html_index(modules), "search.js": pdoc.render.search_index(modules)}
    pages |= {file_of(module): pdoc.render.html_module(module, modules) for module in modules.values()}
    for name, text in pages.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")

    faults = []
    for module in checked:
        faults += [f"{name} has no docstring." for name in undocumented(module)]
        faults += [f"{name} is not on its page." for name in missing(module.obj, pages[file_of(module)])]
    return faults


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    faults = build(folder)
    print(f"Open {folder / 'index.html'} in a browser.")
    sys.exit("\n".join(faults) or None)
