// Run by Node inside Pyodide's package: only Pyodide's own Python writes bytecode that it can read.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.FS.writeFile("/sources.zip", readFileSync("python_stdlib.zip"));
python.runPython(`
import importlib.util, marshal, zipfile

UNUSED = ("_pyrepl/", "pydoc", "unittest/", "xmlrpc/", "wsgiref/", "doctest", "pdb.", "_pydecimal")
UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

with zipfile.ZipFile("/sources.zip") as sources, zipfile.ZipFile("/library.zip", "w") as library:
    for name in sorted(sources.namelist()):
        if name.startswith(UNUSED):
            continue
        content = sources.read(name)
        if name.endswith(".py"):
            # Docstrings are left out to shorten the download, but Pyodide reads its own as it starts.
            code = compile(content, name, "exec", optimize=0 if "pyodide" in name else 2)
            name, content = name + "c", UNCHECKED + marshal.dumps(code)
        library.writestr(zipfile.ZipInfo(name), content)
`);
writeFileSync("library.zip", python.FS.readFile("/library.zip"));

const { info } = JSON.parse(readFileSync("pyodide-lock.json", "utf8"));
writeFileSync("lock.json", JSON.stringify({ info, packages: {} }));
