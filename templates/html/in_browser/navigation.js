// Does for the studio's screens what a browser does for a server's: history, redirects, downloads.
// The screen's address is kept after the # in this page's own, which is never sent to the host.
const browsing = (() => {
  const OPENING = "#opening", PUPILS = "/oving";
  // What was posted may hold names, so the history has only a key to it, and a reload forgets it.
  const visits = new Map(), windows = new Map();
  let shown = null, visit = null, underWay = null, screensShown = 0;

  async function answerTo(request, signal) {
    const address = request.address.split("#")[0];
    const ready = request.method === "GET" && release.ready[address];
    if (!ready) return python.answer({ ...request, address }, signal);
    const text = await (await files.get(ready)).text(), nonce = crypto.getRandomValues(new Uint32Array(4)).join("");
    const { headers, html } = JSON.parse(text.replaceAll("@nonce@", nonce));
    return { status: 200, headers, body: new TextEncoder().encode(html) };
  }

  /** Follows redirects. The answer comes with the request that gave it. */
  async function respond(request, signal) {
    const answer = await answerTo(request, signal), next = new Headers(answer.headers).get("Location");
    signal.throwIfAborted();
    if (!next) return { ...answer, request };
    const url = new URL(next, location.origin + request.address), address = url.pathname + url.search + url.hash;
    return respond([307, 308].includes(answer.status) ? { ...request, address } : await requestFor(address), signal);
  }

  /** Saves an answer that is no page to show, and says whether it was one. */
  function saved({ headers, body, request }) {
    const named = new Headers(headers), type = named.get("Content-Type"), disposition = named.get("Content-Disposition") ?? "";
    if (type.startsWith("text/html") && !disposition.startsWith("attachment")) return false;
    const [, name] = disposition.match(/filename\*=UTF-8''([^;]+)/) ?? disposition.match(/filename="?([^";]+)/) ?? request.address.match(/([^/?]*)(\?|$)/);
    const href = URL.createObjectURL(new Blob([body], { type }));
    Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
    return true;
  }

  function record(request, how) {
    const key = Math.random();
    visits.set(key, (visit = { request }));
    history[how](key, "", `#${request.address}`);
  }

  function show({ headers, body, request }, how, scrolled) {
    if (visit && shown) visit.scrolled = shown.view.scrollY;
    shown?.leave();
    screensShown += 1;
    record(request, how);
    const policy = new Headers(headers).get("Content-Security-Policy");
    const forPupil = request.address.startsWith(PUPILS);
    document.body.className = forPupil ? "pupil" : "teacher";
    shown = showScreen(new TextDecoder().decode(body), policy, request.address, scrolled);
    statusLine.draw();
    // The practice page needs no more of Python, and a tablet needs the memory.
    if (forPupil) python.rest();
  }

  function report(error) {
    if (error.name === "AbortError") return;
    if (!(error instanceof Trouble)) console.error(error);
    const key = error instanceof Trouble ? error.message : "crashed";
    statusLine.set("trouble", { key });
    if (key === "unable" || !shown) document.body.className = key === "unable" ? "unable" : "stuck";
  }

  async function go(requested, { replace, scrolled } = {}) {
    underWay?.abort();
    const { signal } = (underWay = new AbortController());
    try {
      const answer = await respond(await requested, signal);
      // A screen that only a form leads to has nothing to show after a reload.
      if (answer.status === 405) return await goHome();
      if (saved(answer)) return shown || (await goHome());
      const again = answer.request.method === "GET" && answer.request.address === location.hash.slice(1);
      show(answer, replace || again ? "replaceState" : "pushState", scrolled);
    } catch (error) {
      report(error);
    }
  }

  const goHome = () => go(requestFor(release.home), { replace: true });

  /** Shows what this page's address and history entry stand for. */
  function arrive() {
    const address = /^#\/(?![/\\])/.test(location.hash) ? location.hash.slice(1) : release.home;
    const earlier = visits.get(history.state);
    return go(earlier?.request ?? requestFor(address), { replace: true, scrolled: earlier?.scrolled });
  }

  /** A screen that gave its own history entries a state moves between them itself, with no Python. */
  function stepInHistory() {
    const earlier = visits.get(history.state);
    if (!earlier?.state || earlier.screen !== screensShown) return arrive();
    visit = earlier;
    shown.view.dispatchEvent(new shown.view.PopStateEvent("popstate", { state: earlier.state }));
  }

  /** A screen's script gets trouble as the studio's own page about a problem. */
  async function fetchFor(request, signal) {
    try {
      const answer = await respond(request, signal);
      if (answer.status === 200) files.keepForOffline();
      return answer;
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      const problem = Object.assign(document.createElement("p"), { id: "problem", textContent: word(error.message) });
      return { status: 503, headers: [["Content-Type", "text/html"]], body: new TextEncoder().encode(problem.outerHTML) };
    }
  }

  function blankWindow(name) {
    const opened = open(location.pathname + OPENING, "_blank");
    const listening = new Promise((resolve) => addEventListener("message", ({ source }) => source === opened && resolve()));
    if (opened) windows.set(name, { opened, listening });
    return opened;
  }

  /** The new window is handed its screen, so that it need not start a Python of its own. */
  async function openIn(name, requested) {
    if (!windows.has(name) && !blankWindow(name)) return go(requested);
    const { opened, listening } = windows.get(name);
    windows.delete(name);
    try {
      const answer = await respond(await requested, new AbortController().signal);
      if (saved(answer)) return opened.close();
      await listening;
      opened.postMessage(answer, location.origin);
    } catch (error) {
      opened.close();
      report(error);
    }
  }

  function begin() {
    addEventListener("popstate", stepInHistory);
    byId("stop").addEventListener("click", () => (python.stop(), shown?.view.focus()));
    if (location.hash === OPENING && opener) {
      addEventListener("message", ({ source, origin, data }) => source === opener && origin === location.origin && show(data, "replaceState"));
      return opener.postMessage("listening", location.origin);
    }
    // The first screen is fetched before Python, so that it does not wait behind those megabytes.
    arrive().then(() => document.body.className === "teacher" && python.start().catch(report));
  }

  function rename(address, state) {
    if (state) Object.assign(visit, { state, screen: screensShown });
    // As on a server, a posted screen that takes a new address is from then on found there.
    const moved = address.split("#")[0] !== visit.request.address.split("#")[0];
    visit.request = moved ? { method: "GET", address, type: "", body: new Uint8Array() } : { ...visit.request, address };
    history.replaceState(history.state, "", `#${address}`);
  }

  const add = (address) => record({ method: "GET", address, type: "", body: new Uint8Array() }, "pushState");

  return { begin, go, openIn, blankWindow, rename, add, reload: arrive, fetch: fetchFor };
})();

if (location.protocol !== "file:" && window.WebAssembly && window.Worker && AbortSignal.prototype.throwIfAborted) {
  window.studioBegun = true;
  statusLine.draw();
  browsing.begin();
}
