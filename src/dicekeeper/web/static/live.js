// Shows others' actions without a reload. Polling needs nothing of a proxy, and any worker can answer it.
// A page takes part through <body data-live="ADDRESS" data-pulse="…">: when that address answers with
// another pulse, the page is fetched again and merged in.
"use strict";

(() => {
  const EVERY_MS = 1500;
  const IN_BACKGROUND_MS = 20000;
  const body = document.body;
  if (!body.dataset.live) return;

  document.addEventListener("input", ({ target }) => target.form?.setAttribute("data-keep", ""));
  document.addEventListener("submit", ({ target }) => target.setAttribute("data-keep", ""));

  const kept = (node) => node.nodeType === Node.ELEMENT_NODE && node.matches("[data-keep]");
  const holdsKept = (node) => kept(node) || Boolean(node.querySelector?.("[data-keep]"));
  const alike = (one, other) => one.nodeName === other.nodeName && idOf(one) === idOf(other);
  const idOf = (node) => node.getAttribute?.("id") ?? "";

  // Nodes are changed in place, never moved: moving a field would close a phone's keyboard.
  function merge(shown, fresh) {
    if (kept(shown)) return;
    if (shown.nodeType !== Node.ELEMENT_NODE) {
      if (shown.data !== fresh.data) shown.data = fresh.data;
      return;
    }
    for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
      if (name === "open" || shown.getAttribute(name) === fresh.getAttribute(name)) continue;
      if (fresh.hasAttribute(name)) shown.setAttribute(name, fresh.getAttribute(name));
      else shown.removeAttribute(name);
    }
    const waiting = [...shown.childNodes];
    for (const child of [...fresh.childNodes]) {
      // A node with no id is matched only up to the next one that has one, which may be wanted later.
      const anchor = idOf(child) ? -1 : waiting.findIndex(idOf);
      const place = waiting.findIndex((node, at) => (anchor < 0 || at < anchor) && alike(node, child));
      if (place < 0) {
        if (!document.getElementById(idOf(child))?.matches("[data-keep]")) shown.insertBefore(child, waiting[0] ?? null);
        continue;
      }
      drop(waiting.splice(0, place));
      merge(waiting.shift(), child);
    }
    drop(waiting);
  }

  function drop(nodes) {
    for (const node of nodes) if (!holdsKept(node)) node.remove();
  }

  async function refresh() {
    const pulse = await fetch(body.dataset.live, { cache: "no-store" });
    if (!pulse.ok || (await pulse.text()) === body.dataset.pulse) return;
    const answer = await fetch(location.href, { cache: "no-store" });
    if (!answer.ok || answer.redirected) return;
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
    enhance(fresh);
    document.title = fresh.title;
    body.dataset.pulse = fresh.body.dataset.pulse;
    for (const id of ["masthead", "main"]) merge(document.getElementById(id), fresh.getElementById(id));
    announce(document.getElementById("announcer").dataset.news);
    document.dispatchEvent(new Event("refreshed"));
  }

  let timer = 0;
  async function beat() {
    clearTimeout(timer);
    await refresh().catch(() => {}); // Offline for now: the next beat tries again.
    clearTimeout(timer);
    timer = setTimeout(beat, document.hidden ? IN_BACKGROUND_MS : EVERY_MS);
  }

  document.addEventListener("visibilitychange", () => document.hidden || beat());
  timer = setTimeout(beat, EVERY_MS);
})();
