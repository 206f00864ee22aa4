// Small comforts for forms. Each form works without them.
function enhance() {
  for (const slider of document.querySelectorAll("input[type=range]")) {
    slider.hidden = false;
    if (slider !== document.activeElement) slider.value = slider.defaultValue;
  }
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
  for (const note of document.querySelectorAll("[data-without-scripts]")) note.hidden = true;
}
enhance();
document.addEventListener("htmx:after:swap", enhance);

document.addEventListener("input", ({ target }) => {
  if (target.type === "range") {
    const { sets, log, over } = target.dataset;
    byId(sets).value = log ? Math.round(10 ** target.value) : over ? `${target.value}/${over}` : target.value;
  } else if (target.type === "datetime-local" && target.value) {
    target.form.elements.utc_offset.value = -new Date(target.value).getTimezoneOffset();
  }
}, true);

document.addEventListener("click", ({ target }) => {
  if (target.matches("input[readonly]")) target.select();
  if (target.matches("[data-print]")) print();
  if (target.id === "notice") target.textContent = "";
});

// A double click on the console is one press, or Next would skip a step.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#now button")) event.preventDefault();
}, true);

// A secret link keeps its token after the #, which reaches no log and no Referer.
function openSecretLink() {
  const token = /^#key=(.+)/.exec(location.hash)?.[1];
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  const form = byId("unlock");
  if (!form) return;
  form.elements.token.value = token;
  form.submit();
}
openSecretLink();
addEventListener("hashchange", openSecretLink);

// On a phone the answer comes first, so panels that sit beside it on a laptop start folded.
if (matchMedia("(max-width: 58rem)").matches) {
  for (const panel of document.querySelectorAll("[data-folds]")) panel.open = Boolean(panel.querySelector(".error"));
}
