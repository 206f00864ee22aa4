// Where the focus goes when the screen changes, so that a keyboard or a screen reader never loses its place.
const { live } = monty;
let scene = monty.stateOnScreen().scene;
let earlierNews = null;
let earlier = null; // where in #live the focus was before the swap

function focusOn(element) {
  if (!element) return;
  if (!element.matches("a, button, input, [tabindex]")) element.tabIndex = -1;
  element.focus({ preventScroll: !element.matches("[data-takes-focus]") });
}

function noteFocus() {
  earlierNews = live?.querySelector("[data-takes-focus]");
  const focused = document.activeElement;
  earlier = live?.contains(focused) ? { id: focused.id, within: focused.closest("#stage, section[id]")?.id } : null;
}

function canFocus(element) {
  return live.contains(element) && !element.disabled && !element.closest("[hidden]");
}

function nextPlace() {
  const section = document.getElementById(earlier.within);
  const places = [
    document.getElementById(earlier.id),
    section?.querySelector("[data-again]"),
    section?.querySelector("button:enabled"),
    ...live.querySelectorAll("h1, h2"),
    live,
  ];
  return places.find((place) => place && canFocus(place));
}

function restoreFocus() {
  const earlierScene = scene;
  scene = monty.stateOnScreen().scene;
  if (scene !== earlierScene) {
    scrollTo(0, 0);
    focusOn([...live.querySelectorAll("h1")].find(canFocus));
    return;
  }
  // A tap does not move the focus on every phone, so news that has just arrived takes it in any case.
  const news = live?.querySelector("[data-takes-focus]");
  if (news && !earlierNews) return focusOn(news);
  if (earlier && !canFocus(document.activeElement)) focusOn(nextPlace());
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
