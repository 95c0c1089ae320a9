// Gives requests to the studio in the Web Worker, one at a time, and starts and stops that worker.
const python = (() => {
  // Python can be interrupted only by ending its worker, and a new one takes seconds to start.
  const GRACE = 3000;
  // WebAssembly never gives memory back, so a worker that has grown past this is replaced.
  const MOST_HEAP = 700 * 2 ** 20;
  const source = URL.createObjectURL(new Blob([release.worker], { type: "text/javascript" }));
  const unanswered = new Set();
  let worker = null, starting = null, awaited = null, queue = Promise.resolve();

  function send(command, values) {
    return new Promise((resolve, reject) => {
      awaited = { resolve, reject };
      worker.postMessage([command, values]);
    });
  }

  function receive({ data }) {
    if (data.failed) return end("crashed");
    if (!("covered" in data)) return awaited.resolve(data.result);
    const [, done, total] = data.covered.match(/(\d+) of (\d+)/) ?? [];
    if (unanswered.size) statusLine.set("work", { key: "working", done, total, count: Boolean(total) });
  }

  function end(reason) {
    worker?.terminate();
    awaited?.reject(new Trouble(reason));
    worker = starting = awaited = null;
  }

  async function boot() {
    const names = Object.keys(release.pyodide), wanted = [...Object.values(release.pyodide), ...release.first];
    const blobs = await files.getAll(wanted, (progress) => statusLine.set("loading", { key: "loading", ...progress }));
    statusLine.set("loading", { key: "starting", done: 0 });
    worker = Object.assign(new Worker(source, { type: "module" }), { onmessage: receive, onerror: () => end("crashed") });
    await send("start", {
      runtime: Object.fromEntries(names.map((name, at) => [name, blobs[at]])),
      wheels: blobs.slice(names.length),
      language: release.language,
      seed: release.seed,
      published: location.origin + location.pathname,
      later: Object.keys(release.later),
    }).catch(() => Promise.reject(new Trouble("unable")));
  }

  function start() {
    starting ??= boot()
      .catch((error) => ((starting = null), Promise.reject(error)))
      .finally(() => statusLine.set("loading", null));
    return starting;
  }

  /** If the new worker cannot start, the next request tries again, and reports it. */
  function restart() {
    end("stopped");
    start().catch(() => {});
  }

  async function perform(request, signal, givenUp) {
    await Promise.race([start(), givenUp]);
    while (true) {
      signal.throwIfAborted();
      statusLine.set("work", { key: "working" });
      const answering = send("answer", request), mine = awaited;
      givenUp.catch(({ message }) => setTimeout(() => awaited === mine && restart(), message === "stopped" ? 0 : GRACE));
      const answer = await answering;
      awaited = null;
      if (answer.heap > MOST_HEAP) restart();
      if (!answer.needs) return answer;
      const watch = (progress) => signal.aborted || statusLine.set("work", { key: "fetching", ...progress });
      const [wheel] = await Promise.race([files.getAll([release.later[answer.needs]], watch), givenUp]);
      await start();
      await send("install", { wheel });
    }
  }

  /** Gives {status, headers, body}. Throws a `Trouble`, or the reason why `signal` was aborted. */
  async function answer(request, signal) {
    signal.throwIfAborted();
    const own = new AbortController();
    const givenUp = new Promise((_, reject) => (own.signal.onabort = () => reject(own.signal.reason)));
    const abort = () => own.abort(signal.reason);
    signal.addEventListener("abort", abort);
    if (!unanswered.size) statusLine.set("work", { key: "working" });
    unanswered.add(own);
    const performing = queue.then(() => perform(request, own.signal, givenUp));
    queue = performing.catch(() => {});
    try {
      return await Promise.race([performing, givenUp]);
    } finally {
      signal.removeEventListener("abort", abort);
      unanswered.delete(own);
      if (!unanswered.size) statusLine.set("work", null);
    }
  }

  function stop() {
    for (const one of unanswered) one.abort(new Trouble("stopped"));
  }

  /** Frees Python's memory. The next request starts it again. */
  const rest = () => unanswered.size || end();

  return { start, answer, stop, rest };
})();
