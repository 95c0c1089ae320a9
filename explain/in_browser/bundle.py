"""Every file of the studio's folder in the site.

The page names each of its other files by a digest of the content. So a browser can keep them for
ever, and never runs one release's page with another's code.
"""

import json
import tarfile
from collections.abc import Iterator, Mapping
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

import explain
import verify
from explain import site
from explain.draw import theme
from explain.exercises.kind import YEARS
from explain.in_browser import bytecode, licences, runtimes
from explain.in_browser.runtimes import PYODIDE, WHEELS, Pin
from explain.language.norsk import LANGUAGES, Language
from explain.language.texts import Texts, catalogue
from explain.render.html import render_page, script_of
from explain.resources import TEMPLATES
from explain.site.frame import STUDIO, studio_address
from explain.studio.app import create_app
from explain.worksheet import seal
from explain.worksheet.formats import archive
from verify import stored
from verify.engines.workers.jobs import run_in_process
from verify.readings import HouseRules

FILES = "files"
_LEFT_OUT = {"__pycache__", "cli", "licences"}
_SCRIPTS = ("status", "files", "python", "screen", "navigation")
# Some web servers refuse an ending that they do not know, such as .mjs or .whl.
_OF_PYODIDE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
}


def with_site(language: Language, rules: HouseRules, seed: int) -> dict[str, bytes]:
    """The studio comes first, so that a missing tool is told before the long work."""
    return build(language, rules, seed) | site.build(language, rules, seed, has_studio=True)


def build(language: Language, rules: HouseRules, seed: int) -> dict[str, bytes]:
    """From the path within the site to the content."""
    fetched = runtimes.fetch()
    files: dict[str, bytes] = {}

    def added(name: str, content: bytes) -> dict[str, object]:
        path = f"{FILES}/{seal.named_by_content(name, content)}"
        files[path] = content
        return {"path": path, "size": len(content)}

    pyodide, ours = dict(_pyodide(fetched)), _our_code()
    compiled = bytecode.compile_for(pyodide, [*(fetched[p] for p in WHEELS if not p.module), ours])
    pyodide[bytecode.STANDARD_LIBRARY] = compiled.standard_library
    wheels = {pin: added(f"{pin.name}-{pin.version}.zip", fetched[pin]) for pin in WHEELS}
    release: dict[str, Any] = {
        "pyodide": {name: added(_OF_PYODIDE[name], data) for name, data in pyodide.items()},
        "first": [
            *(file for pin, file in wheels.items() if not pin.module),
            added("regelvakt.zip", ours),
            added("bytecode.zip", compiled.packages),
        ],
        "later": {pin.module: file for pin, file in wheels.items() if pin.module},
        "ready": {
            address: added("start.json", _first_screen(address, seed))
            for address in (studio_address(each, rules) for each in LANGUAGES)
        },
        "home": studio_address(language, rules),
        "language": language,
        "seed": seed,
        "words": {each: _words(each) for each in LANGUAGES},
        "worker": script_of(["in_browser/worker.js"]),
    }
    scripts = [f"in_browser/{name}.js" for name in _SCRIPTS]
    release["id"] = sha256((json.dumps(release) + script_of(scripts)).encode()).hexdigest()
    text = Texts(language, "in_browser").plain
    page = render_page(
        "in_browser/index.html",
        (),
        language,
        theme.DEFAULT,
        scripts,
        release=release,
        years=YEARS,
        text=text,
    )
    named = {
        "index.html": page.encode(),
        "lisenser.html": licences.render(language, fetched),
        "service-worker.js": script_of(["in_browser/service_worker.js"]).encode(),
    }
    files |= {name: seal.sealed(name, content) for name, content in named.items()}
    return {f"{STUDIO}/{name}": content for name, content in files.items()}


def remove_earlier(folder: Path, files: Mapping[str, bytes]) -> None:
    """Removes what earlier releases left among the studio's files, and nothing else."""
    for path in (folder / STUDIO / FILES).iterdir():
        unused = path.relative_to(folder).as_posix() not in files and path.is_file()
        if unused and seal.is_named_by_content(path.name, path.read_bytes()):
            path.unlink()


def _pyodide(fetched: Mapping[Pin, bytes]) -> Iterator[tuple[str, bytes]]:
    with tarfile.open(fileobj=BytesIO(fetched[PYODIDE])) as package:
        for name in _OF_PYODIDE:
            member = package.extractfile(f"package/{name}")
            assert member
            yield name, member.read()


def _our_code() -> bytes:
    """The packages as the wheel lays them out."""
    folders = {
        "explain": Path(explain.__file__).parent,
        "verify": Path(verify.__file__).parent,
        "explain/templates": TEMPLATES,
        "verify/stored_results": stored.FOLDER,
    }
    files = {
        f"{name}/{path.relative_to(folder).as_posix()}": path
        for name, folder in folders.items()
        for path in folder.rglob("*")
        if path.is_file() and not _LEFT_OUT & set(path.relative_to(folder).parts)
    }
    return archive.pack({name: files[name].read_bytes() for name in sorted(files)})


def _first_screen(address: str, seed: int) -> bytes:
    """The studio's own answer, made beforehand so that it can be shown while Python loads."""
    app = create_app(seed=seed, runner=run_in_process, in_browser=True)
    response = app.test_client().get(address)
    assert response.status_code == 200
    policy = response.headers["Content-Security-Policy"]
    nonce = policy.partition("'nonce-")[2].partition("'")[0]
    # The page draws a nonce of its own each time, and two builds stay the same bytes.
    answer = {"headers": list(response.headers), "html": response.text}
    return json.dumps(answer).replace(nonce, "@nonce@").encode()


def _words(language: Language) -> dict[str, str]:
    """What the page's script may have to say."""
    texts, prefix = Texts(language, "in_browser.status"), "in_browser.status."
    keys = (key for key in catalogue(language, "in_browser") if key.startswith(prefix))
    return {key.removeprefix(prefix): texts.plain(key.removeprefix(prefix)) for key in keys}
