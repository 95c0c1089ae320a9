// Fetches the release's files, each once, and keeps them in the browser for use without a network.
const files = (() => {
  const FOLDER = new URL(".", location.href).href;
  // A page on plain http has no cache, and a private window may refuse one.
  const opening = (async () => caches.open(FOLDER))().catch(() => null);
  const fetching = new Map(), received = new Map(), watchers = new Set();
  let keeping = null;

  async function download({ path, size }) {
    const response = await fetch(path);
    if (response.status === 404) throw new Trouble("replaced");
    const pieces = [], reader = response.body.getReader();
    received.set(path, 0);
    for (let piece; (piece = (await reader.read()).value); ) {
      pieces.push(piece);
      received.set(path, received.get(path) + piece.length);
      for (const watcher of watchers) watcher();
    }
    const blob = new Blob(pieces);
    // A school's filter may answer with a page of its own.
    if (!response.ok || blob.size !== size) throw new Trouble("no-network");
    return blob;
  }

  async function load(file) {
    const cache = await opening;
    let blob = await cache?.match(file.path).then((kept) => kept?.blob()).catch(() => null);
    if (!blob) {
      blob = await download(file);
      await cache?.put(file.path, new Response(blob)).catch(() => {});
    }
    received.set(file.path, file.size);
    return blob;
  }

  function get(file) {
    if (!fetching.has(file.path)) {
      fetching.set(file.path, load(file).catch((error) => {
        fetching.delete(file.path);
        throw error instanceof Trouble ? error : new Trouble("no-network");
      }));
    }
    return fetching.get(file.path);
  }

  /** Gives a Blob for each file. `watch` is told how many bytes have come, of how many. */
  async function getAll(wanted, watch) {
    const sum = (bytes) => wanted.reduce((sum, file) => sum + bytes(file), 0);
    const watcher = () => watch({ done: sum(({ path }) => received.get(path) ?? 0), total: sum(({ size }) => size) });
    watchers.add(watcher);
    watcher();
    try {
      return await Promise.all(wanted.map(get));
    } finally {
      watchers.delete(watcher);
    }
  }

  /** The page is kept only once all its files are, and only then is an earlier release thrown out. */
  async function keep() {
    const all = [release.pyodide, release.first, release.later, release.ready].flatMap(Object.values);
    await getAll(all, (progress) => statusLine.set("offline", { key: "keeping", ...progress }));
    const cache = await opening, wanted = [FOLDER, ...all.map(({ path }) => FOLDER + path)];
    await navigator.serviceWorker.register("service-worker.js");
    await navigator.serviceWorker.ready;
    const isOurs = async (page) => page && (await page.clone().text()).includes(release.id);
    const kept = async () => (await cache.keys()).map(({ url }) => url);
    const before = await kept();
    if (!wanted.slice(1).every((url) => before.includes(url))) throw new Trouble("not-kept");
    if (!(await isOurs(await cache.match(FOLDER)))) {
      const page = await fetch(location.pathname, { cache: "no-cache" });
      if (!(await isOurs(page))) throw new Trouble("replaced");
      await cache.put(FOLDER, new Response(await page.blob(), { headers: { "Content-Type": "text/html" } }));
    }
    for (const url of before) if (!wanted.includes(url)) await cache.delete(url);
  }

  function keepForOffline() {
    keeping ??= keep().then(
      () => statusLine.set("offline", { key: "offline" }),
      ({ message }) => {
        statusLine.set("offline", { key: message === "replaced" ? message : "not-kept" });
        if (message === "no-network") keeping = null;
      },
    );
  }

  return { get, getAll, keepForOffline };
})();
