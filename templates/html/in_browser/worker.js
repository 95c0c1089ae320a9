// The Web Worker that runs Python. The page hands it every file, so it fetches nothing itself.
const NOWHERE = "/pyodide/";
let pyodide, studio;

self.heapSize = () => pyodide._module.HEAP8.length;

function fail(error) {
  console.error(error);
  postMessage({ failed: true });
}

async function importFrom(blob) {
  return import(URL.createObjectURL(new Blob([blob], { type: "text/javascript" })));
}

async function install(wheel) {
  pyodide.unpackArchive(await wheel.arrayBuffer(), "zip", { extractDir: pyodide._api.sitePackages });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

const commands = {
  async start({ runtime, wheels, language, seed, published, later }) {
    self.fetch = async (address) => new Response(await runtime[String(address).split("/").at(-1)].arrayBuffer());
    // Pyodide only logs that a browser cannot compile it, and would leave the page waiting for ever.
    WebAssembly.instantiateStreaming = async (response, imports) =>
      WebAssembly.instantiate(await (await response).arrayBuffer(), imports).catch(fail);
    const { loadPyodide } = await importFrom(runtime["pyodide.mjs"]);
    pyodide = await loadPyodide({
      indexURL: location.origin + NOWHERE,
      lockFileContents: await runtime["pyodide-lock.json"].text(),
      createPyodideModule: (await importFrom(runtime["pyodide.asm.mjs"])).default,
    });
    for (const wheel of wheels) await install(wheel);
    const report = (covered) => postMessage({ covered });
    studio = pyodide.pyimport("explain.in_browser.worker").Studio(language, seed, published, later, report, heapSize);
  },

  install: ({ wheel }) => install(wheel),

  answer({ method, address, type, body }) {
    const sent = pyodide.toPy(body), bytes = sent.tobytes();
    const answer = studio.answer(method, address, type, bytes);
    const copied = answer.toJs({ dict_converter: Object.fromEntries });
    for (const proxy of [sent, bytes, answer]) proxy.destroy();
    return { ...copied, heap: heapSize() };
  },
};

onmessage = async ({ data: [command, values] }) => {
  try {
    postMessage({ result: await commands[command](values) });
  } catch (error) {
    fail(error);
  }
};
