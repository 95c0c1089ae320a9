// Gives the studio's page without a network. The page itself keeps and finds all its other files.
const PATIENCE = 4000;
const { scope } = registration;

async function page(request) {
  // The host is asked first, so that a new release is taken into use at once.
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const kept = await caches.match(scope, { cacheName: scope });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fresh.catch(() => null), late]);
  return response?.ok || response?.type === "opaqueredirect" ? response : kept;
}

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.mode === "navigate" && [scope, `${scope}index.html`].includes(address))
    event.respondWith(page(event.request));
});
