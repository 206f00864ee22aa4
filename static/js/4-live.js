// Keeps #live current: by one stream where that works, and by asking every two seconds where it does not.
(() => {
  const live = document.querySelector("[data-live]");
  if (!live) return;
  const SILENCE_MS = 12000, RETRY_MS = 10000, SLOTS = ["stream-1", "stream-2", "stream-3"];
  const me = String(Math.random());
  let source = null, heardAt = 0, triedAt = -Infinity, works = false, asking = false;

  const current = () => live.querySelector("[data-version]")?.dataset ?? {};
  const sent = (html, name) => new RegExp(`data-${name}="([^"]*)"`).exec(html)?.[1];
  const age = (html) => (current().version ?? 0) - (sent(html, "version") ?? current().version ?? 0);
  const address = () => `${live.dataset.live}${live.dataset.live.includes("?") ? "&" : "?"}version=${current().version ?? 0}`;
  let scene = current().scene;

  function show(html) {
    if (age(html) > 0 || (age(html) === 0 && scene)) return;
    // A student who is looking at a result keeps it. The news waits for "Play again".
    if (scene && scene === sent(html, "scene") && byId("again")) held = { live, html };
    else morph(live, html);
  }

  // A slow reply to a move must not undo a newer step that the stream has brought.
  document.addEventListener("htmx:before:swap", (event) => {
    if (event.detail.ctx.target === live && age(event.detail.ctx.text) > 0) event.preventDefault();
  });

  document.addEventListener("htmx:after:swap", () => {
    held = null;
    if (parseInt(scene) !== parseInt(current().scene) && scene) {
      for (const form of live.querySelectorAll("form")) form.reset();
      scrollTo(0, 0);
    }
    scene = current().scene;
  });

  // A browser allows six connections to a server, so its tabs share three streams and the others ask.
  function takeSlot() {
    try {
      const holder = (slot) => (localStorage.getItem(slot) ?? "").split(" ");
      const slot = SLOTS.find((each) => holder(each)[0] === me) ?? SLOTS.find((each) => !(Date.now() < holder(each)[1]));
      if (slot) localStorage.setItem(slot, `${me} ${Date.now() + 6000}`);
      return Boolean(slot);
    } catch {
      return true;
    }
  }

  function hangUp() {
    source?.close();
    source = null;
    works = false;
    try {
      for (const slot of SLOTS) if (localStorage.getItem(slot)?.startsWith(`${me} `)) localStorage.removeItem(slot);
    } catch {}
  }

  function listen() {
    source = new EventSource(address());
    heardAt = triedAt = Date.now();
    const heard = () => {
      heardAt = Date.now();
      connection("live", (works = true));
    };
    source.addEventListener("ping", heard);
    source.addEventListener("message", ({ data }) => (heard(), show(data)));
    source.addEventListener("gone", () => (hangUp(), ask()));
    source.onerror = hangUp;
  }

  async function ask() {
    if (asking) return;
    asking = true;
    const reply = await attempt(address());
    asking = false;
    connection("live", reply);
    if (reply?.status === 200) show(await reply.text());
    else if ([401, 403, 404].includes(reply?.status)) location.reload();
  }

  function check() {
    if (document.hidden) return hangUp();
    if (source && (Date.now() - heardAt > SILENCE_MS || !takeSlot())) hangUp();
    if (!works && triedAt > 0) ask();
    if (!source && Date.now() - triedAt > RETRY_MS) takeSlot() ? listen() : (triedAt = Date.now());
  }

  function wake() {
    hangUp();
    triedAt = 1;
    check();
  }

  check();
  setInterval(check, 2000);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pagehide", hangUp);
})();
