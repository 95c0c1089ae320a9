// Shows one of the studio's pages in a frame, where it works as if a server stood behind it.
//
// The page gets the address that it would have on a server, such as /ark?year=4, as its base. All
// that would have reached that server is caught here: links, forms, fetch, and changes of address.
// Whatever might slip past is refused by this page's security policy, and never reaches the host.

/** The studio's address for a URL, or null if it leads somewhere else. */
function addressOf(url) {
  if (url.origin !== location.origin || url.protocol === "blob:") return null;
  return url.pathname === location.pathname && url.hash.startsWith("#/") ? url.hash.slice(1) : url.pathname + url.search + url.hash;
}

const publicUrl = (address) => `${location.origin}${location.pathname}#${address}`;

/** WebKit cannot read back a request that was made from a form with a file, so this spells it out. */
function multipart(fields) {
  const boundary = `regelvakt${crypto.getRandomValues(new Uint32Array(4)).join("")}`;
  const quoted = (text) => `"${text.replace(/["\\\r\n]/g, encodeURIComponent)}"`;
  const parts = [...fields].flatMap(([name, value]) => {
    const file = typeof value === "string" ? "" : `; filename=${quoted(value.name)}`;
    return [`--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}${file}\r\n\r\n`, value, "\r\n"];
  });
  return new Blob([...parts, `--${boundary}--\r\n`], { type: `multipart/form-data; boundary=${boundary}` });
}

/** A request that the worker can be sent. `options` are those of fetch. */
async function requestFor(address, { method = "GET", body, headers } = {}) {
  // A screen's FormData is of that frame's own class, which instanceof would not recognise.
  if (String(body) === "[object FormData]") body = multipart(body);
  const made = new Request(location.origin, { method, body, headers });
  const type = made.headers.get("Content-Type") ?? "";
  return { method: made.method, address, type, body: new Uint8Array(await made.arrayBuffer()) };
}

function showScreen(html, policy, address, scrolled) {
  const frame = Object.assign(document.createElement("iframe"), { id: "screen", allowFullscreen: true });
  byId("screen").replaceWith(frame);
  const view = frame.contentWindow, page = view.document;
  const url = new URL(address, location.origin), left = new AbortController();
  page.open();
  bridge(view, url, left.signal);

  // The response's policy holds in the frame too, but for the two rules that only suit a server.
  const kept = policy.split(";").filter((rule) => !/base-uri|frame-ancestors/.test(rule)).join(";");
  const base = Object.assign(document.createElement("base"), { href: url.href });
  const meta = Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content: kept });
  page.write(html.replace(/<head>/i, (head) => head + base.outerHTML + meta.outerHTML));
  page.close();

  document.title = frame.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  frame.focus();
  if (scrolled) view.scrollTo(0, scrolled);
  else if (url.hash) jumpTo(page, url.hash);
  return { view, leave: () => left.abort() };
}

function jumpTo(page, hash) {
  const target = page.getElementById(decodeURIComponent(hash.slice(1)));
  if (!target) return;
  for (let box = target; (box = box.parentElement?.closest("details")); ) box.open = true;
  target.scrollIntoView();
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

function bridge(view, url, left) {
  const page = view.document, resolved = (href) => new URL(href, url);

  function follow(href, { target, replace, ...options } = {}) {
    const to = resolved(href), address = addressOf(to);
    if (address === null) return open(to, "_blank", "noopener");
    if (!options.body && to.hash && to.href.split("#")[0] === url.href.split("#")[0]) {
      moveTo(to, browsing.rename);
      return jumpTo(page, to.hash);
    }
    const elsewhere = target && !["_self", "_top", "_parent"].includes(target);
    const request = requestFor(address, options);
    return elsewhere ? browsing.openIn(target, request) : browsing.go(request, { replace });
  }

  function moveTo(href, record) {
    url.href = resolved(href ?? "").href;
    // A page of its own, such as a booklet, forbids this, and has no links that depend on it.
    if (!page.querySelector("meta[content*=base-uri]")) page.querySelector("base").href = url.href;
    record(addressOf(url));
  }

  function submit(form, button) {
    // The attributes are read, since a field called "action" or "method" hides the property.
    const chosen = (name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
    const fields = new view.FormData(form, button), to = resolved(chosen("action")), target = chosen("target");
    const plain = new URLSearchParams([...fields].map(([name, value]) => [name, value.name ?? value]));
    if (chosen("method").toLowerCase() === "post") {
      const body = chosen("enctype") === "multipart/form-data" ? fields : plain;
      return follow(to, { method: "POST", body, target });
    }
    to.search = plain;
    const elsewhere = target && target !== "_self", request = requestFor(addressOf(to));
    return elsewhere ? browsing.openIn(target, request) : browsing.go(request);
  }

  const methods = {
    assign: (href) => follow(href),
    replace: (href) => follow(href, { replace: true }),
    reload: () => browsing.reload(),
    toString: () => url.href,
  };
  view.bridgedLocation = new Proxy({}, {
    get: (_, part) => methods[part] ?? url[part],
    set(_, part, value) {
      follow(part === "href" ? value : Object.assign(new URL(url), { [part]: value }));
      return true;
    },
  });
  view.history.replaceState = (state, _, href) => moveTo(href, (address) => browsing.rename(address, state));
  view.history.pushState = (_, __, href) => moveTo(href, browsing.add);
  view.open = (href, name) => (href ? follow(href, { target: name || "_blank" }) : browsing.blankWindow(name));
  view.HTMLFormElement.prototype.submit = function () {
    submit(this);
  };
  view.fetch = async (href, options = {}) => {
    const either = new AbortController(), { signal } = either;
    options.signal?.throwIfAborted();
    for (const one of [options.signal, left]) one?.addEventListener("abort", () => either.abort());
    const { status, headers, body } = await browsing.fetch(await requestFor(addressOf(resolved(href)), options), signal);
    return new view.Response(body.length ? body : null, { status, headers: [...headers] });
  };

  view.addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.getAttribute("method") === "dialog") return;
    event.preventDefault();
    submit(event.target, event.submitter);
  });
  const linkAt = ({ target }) => target.closest?.("a[href]:not([href^='blob:'], [href^='data:'])");
  for (const kind of ["click", "auxclick"]) {
    view.addEventListener(kind, (event) => {
      const link = linkAt(event);
      if (!link || event.defaultPrevented || event.button > 1) return;
      event.preventDefault();
      const newTab = event.button || event.ctrlKey || event.metaKey || event.shiftKey;
      follow(link.getAttribute("href"), { target: newTab ? "_blank" : link.getAttribute("target") });
    });
  }
  // The browser's own menu, with "copy link" and "open in new tab", must see the public address.
  view.addEventListener("contextmenu", (event) => {
    const link = linkAt(event), href = link?.getAttribute("href"), address = link && addressOf(resolved(href));
    if (!address) return;
    link.setAttribute("href", publicUrl(address));
    setTimeout(() => link.setAttribute("href", href));
  });
  // The browser would print only the part of the frame that is in view.
  view.addEventListener("keydown", (event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    view.print();
  });
}
