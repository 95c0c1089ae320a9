// Run by bytecode.py, in a folder with Pyodide and the wheels. It writes compiled.zip there.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

// Node.js would print the line of the error, and all of Pyodide is on one line.
process.on("uncaughtException", (error) => (console.error(error.message), process.exit(1)));

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const pyodide = await loadPyodide({ indexURL: process.cwd(), env: { PYTHONHASHSEED: "0" } });
for (const name of readdirSync(".").filter((name) => name.endsWith(".whl")))
  pyodide.unpackArchive(new Uint8Array(readFileSync(name)), "zip", { extractDir: pyodide._api.sitePackages });
pyodide.runPython("from explain.in_browser import first_use; first_use.compile_into('/compiled.zip')");
writeFileSync("compiled.zip", pyodide.FS.readFile("/compiled.zip"));
