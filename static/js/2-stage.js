// The stage: the pause after a reveal, the keyboard, and where the focus goes.
const REVEAL_MS = 500;
const stage = () => document.querySelector("[data-turn]");
let turn = stage()?.dataset.turn;
let quietUntil = 0;
let hadFocus = false;
let held = null; // a newer page for a student, which the live script keeps back

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-turn] :is(button, [data-again])");
  if (!control) return;
  const next = byId("next-game");
  if (performance.now() < quietUntil) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control.matches("[data-again]") && (held || next)) {
    // The next game came with the last reply, so going again costs no round trip.
    event.preventDefault();
    held ? morph(held.live, held.html) : morph(byId("table"), next.innerHTML);
  }
}, true);

document.addEventListener("htmx:before:swap", () => {
  hadFocus = stage()?.contains(document.activeElement);
});

document.addEventListener("htmx:after:swap", () => {
  const now = stage();
  if (!now || now.dataset.turn === turn) return;
  turn = now.dataset.turn;
  // The stylesheet's own pause is for pages without scripts, and does not restart between stages.
  quietUntil = performance.now() + (now.matches(".revealed") ? REVEAL_MS : 0);
  const focused = document.activeElement;
  if (hadFocus && (!now.contains(focused) || focused.disabled || !focused.matches("button"))) {
    now.querySelector("[data-again], .door button:enabled")?.focus({ preventScroll: true });
  }
});

document.addEventListener("keydown", (event) => {
  const now = stage();
  if (!now || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target !== document.body && !now.contains(event.target)) return;
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  const door = /^[1-9]$/.test(event.key) && now.querySelector(`:is(.few, .some) button[value="${event.key}"]:enabled`);
  const control = door || (event.key.toLowerCase() === "n" && now.querySelector("[data-again]"));
  if (control && !event.repeat) {
    control.focus();
    control.click();
  }
});
