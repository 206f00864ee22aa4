// Where the focus goes when the screen changes, so that a keyboard or a screen reader never loses its place.
const { live } = monty;
let scene = monty.stateOnScreen().scene;
let wasWithin = null;

function focusOn(element) {
  if (!element) return;
  if (!element.matches("a, button, input, [tabindex]")) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

function noteFocus() {
  wasWithin = document.activeElement?.closest("#stage, #live")?.id;
}

function nextPlace() {
  const onStage = wasWithin === "stage" && live.querySelector("#stage [data-again], #stage button:enabled");
  return live.querySelector("[data-takes-focus]") || onStage || live.querySelector("h1, h2") || live;
}

function restoreFocus() {
  const earlierScene = scene;
  scene = monty.stateOnScreen().scene;
  if (scene !== earlierScene) {
    scrollTo(0, 0);
    focusOn(live.querySelector("h1"));
    return;
  }
  const focused = document.activeElement;
  const lost = !live?.contains(focused) || focused.disabled || focused.closest("[hidden]");
  if (wasWithin && lost) focusOn(nextPlace());
}

function unfoldErrors() {
  for (const panel of document.querySelectorAll("details")) {
    if (panel.querySelector(".error")) panel.open = true;
  }
}

// On a phone the answer comes first, so panels that sit beside it on a laptop start folded.
if (matchMedia("(max-width: 58rem)").matches) {
  for (const panel of document.querySelectorAll("[data-folds]")) panel.open = false;
}
monty.onShown(unfoldErrors);
document.querySelector("[aria-invalid]")?.focus();
document.addEventListener("htmx:before:swap", noteFocus);
document.addEventListener("htmx:after:swap", restoreFocus);
