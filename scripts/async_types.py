"""Derive the types of `AsyncClient` from the source of `Client`, as a stub for type checkers and editors.

The source is parsed and not imported, because it imports the generated client, which may be stale.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

_HEADER = '''"""The types of `AsyncClient`. scripts/async_types.py generates them from the code of `Client`."""

from collections.abc import AsyncIterator
'''
_CONTEXT_MANAGER = {"__enter__": "__aenter__", "__exit__": "__aexit__"}


def async_types_stub(package: Path) -> str:
    """Return a stub with an async twin of `Client`, and of each class in a module that `Client` takes a part from.

    The stub has all the imports of those modules. ruff drops the unused ones.
    """
    client = ast.parse((package / "client.py").read_text())
    part_classes = {ast.unparse(call.func) for _, call in _parts(client)}
    modules = [client] + [
        ast.parse((package / f"{node.module}.py").read_text())
        for node in client.body
        if isinstance(node, ast.ImportFrom) and part_classes & {alias.name for alias in node.names}
    ]
    nodes = [node for module in modules for node in module.body]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    twinned = {one.name for one in classes}
    imports = [_import_from_generated(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    return "\n".join([_HEADER, *sorted(set(imports)), *(_twin_class(one, twinned) for one in classes)])


def _parts(tree: ast.AST) -> Iterator[tuple[str, ast.Call]]:
    """Yield the name and the call of each public assignment such as `self.jobs = Jobs(…)`."""
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Attribute(ast.Name("self"), name)], ast.Call() as call) if name[0] != "_":
                yield name, call


def _import_from_generated(node: ast.Import | ast.ImportFrom) -> str:
    return re.sub(r"^from \.", "from ..", ast.unparse(node))


def _twin_class(source: ast.ClassDef, twinned: set[str]) -> str:
    is_client = source.name == "Client"
    members = [f"{name}: Async{ast.unparse(call.func)}" for name, call in _parts(source)] + ["url: str"] * is_client
    body: list[ast.stmt] = [*_docstring(source), *ast.parse("\n".join(members)).body]
    for method in source.body:
        if isinstance(method, ast.FunctionDef) and (method.name[0] != "_" or (is_client and method.name[1] == "_")):
            body.append(_twin_method(method, twinned))
    source.name, source.body = f"Async{source.name}", body
    return ast.unparse(source)


def _twin_method(method: ast.FunctionDef, twinned: set[str]) -> ast.stmt:
    """As `async_client.py` runs it: a method that returns an iterator is iterated, and any other is awaited."""
    assert method.returns
    returns = re.sub(
        r"(?<![.\w])\w+",
        lambda name: f"Async{name[0]}" if name[0] in {*twinned, "Iterator"} else name[0],
        ast.unparse(method.returns).replace("'", ""),
    )
    keyword = "def" if returns.startswith("AsyncIterator") or method.name == "__init__" else "async def"
    name = _CONTEXT_MANAGER.get(method.name, method.name)
    (twin,) = ast.parse(f"{keyword} {name}({ast.unparse(method.args)}) -> {returns}: ...").body
    assert isinstance(twin, ast.FunctionDef | ast.AsyncFunctionDef)
    twin.body = _docstring(method) or twin.body
    return twin


def _docstring(node: ast.ClassDef | ast.FunctionDef) -> list[ast.stmt]:
    return node.body[:1] if ast.get_docstring(node) else []
