// The stage: the pause after a reveal, and the keyboard.
const REVEAL_MS = 500;
const stage = () => document.querySelector("[data-turn]");
let turn = stage()?.dataset.turn;
let quietUntil = stage()?.matches(".revealed") ? performance.now() + REVEAL_MS : 0;

// So that a double tap is one move.
function startPause() {
  const shown = stage();
  if (shown?.dataset.turn === turn) return;
  turn = shown?.dataset.turn;
  quietUntil = performance.now() + (shown?.matches(".revealed") ? REVEAL_MS : 0);
}

function ignoreDuringPause(event) {
  const control = event.target.closest("[data-turn] [name=door], [data-again]");
  if (!control || performance.now() >= quietUntil) return;
  event.preventDefault();
  event.stopPropagation();
}

function controlFor(key) {
  if (/^[1-9]$/.test(key)) return stage().querySelector(`[data-keyed] button[value="${key}"]:enabled`);
  return key.toLowerCase() === "n" ? stage().querySelector("[data-again]") : null;
}

function pressByKey(event) {
  if (!stage() || event.ctrlKey || event.metaKey || event.altKey) return;
  const inGame = event.target === document.body || event.target.closest("#live");
  if (!inGame || event.target.matches("input, select, textarea")) return;
  if (event.repeat) {
    // A held Enter would play on by itself.
    if (event.key === "Enter") event.preventDefault();
    return;
  }
  const control = controlFor(event.key);
  control?.focus();
  control?.click();
}

document.addEventListener("htmx:after:swap", startPause);
document.addEventListener("click", ignoreDuringPause, true);
document.addEventListener("keydown", pressByKey);
