// Every POST here is safe to repeat, so a request that fails on the way is sent again until it lands.
const byId = (id) => document.getElementById(id);
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const troubles = new Set();

function connection(source, works) {
  troubles[works ? "delete" : "add"](source);
  byId("offline").hidden = !troubles.size;
}

async function attempt(url, init = {}) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), init.method === "GET" ? 30000 : 8000);
  init.signal?.addEventListener("abort", () => limit.abort());
  try {
    const reply = await fetch(url, { ...init, signal: limit.signal });
    await reply.clone().text();
    return [502, 503, 504].includes(reply.status) ? null : reply;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

async function persist(url, init) {
  for (;;) {
    const reply = await attempt(url, init);
    connection("request", reply || init.signal.aborted);
    if (reply) return reply;
    if (init.signal.aborted) throw new DOMException("Replaced", "AbortError");
    await pause(700 + Math.random() * 800);
  }
}

document.addEventListener("htmx:before:request", (event) => {
  byId("notice").textContent = "";
  event.detail.ctx.fetch = persist;
});

const morph = (target, text) => htmx.swap({ text, target, swap: "innerMorph", sourceElement: target });

if (document.querySelector("[data-reload]")) setTimeout(() => location.reload(), 2000 + Math.random() * 2000);
