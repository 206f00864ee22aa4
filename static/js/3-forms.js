// Small comforts for forms. Each form works without them.

// What was changed since the last request left, so that its reply cannot undo it.
const edits = new Map();

function enhance() {
  for (const slider of document.querySelectorAll("input[type=range]")) {
    if (slider !== document.activeElement) slider.value = slider.defaultValue;
  }
  for (const [field, value] of edits) if (field.value !== value) field.value = value;
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
  for (const panel of document.querySelectorAll("details:has(.error)")) panel.open = true;
  if (document.activeElement === document.body) document.querySelector("[data-takes-focus]")?.focus();
}
enhance();
document.querySelector("[aria-invalid]")?.focus();
document.addEventListener("htmx:after:swap", enhance);
document.addEventListener("htmx:before:request", ({ target }) => target.matches("form") && edits.clear());

document.addEventListener("input", ({ target }) => {
  const followed = target.form?.matches("[hx-get]");
  if (followed) edits.set(target, target.value);
  if (target.type === "range") {
    const { sets, log, over } = target.dataset;
    byId(sets).value = log ? Math.round(10 ** target.value) : over ? `${target.value}/${over}` : target.value;
    if (followed) edits.set(byId(sets), byId(sets).value);
    target.form.dispatchEvent(new Event("slide"));
  } else if (target.type === "datetime-local" && target.value) {
    target.form.elements.utc_offset.value = -new Date(target.value).getTimezoneOffset();
  }
}, true);

// A link to another lab view takes the rules as they stand, even if the last change has had no reply yet.
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-carries-rules]");
  if (!link) return;
  const address = new URL(link.href);
  for (const field of document.querySelectorAll("#rules [name]")) {
    const value = field.type === "checkbox" && !field.checked ? "" : field.value;
    address.searchParams[value ? "set" : "delete"](field.name, value || undefined);
  }
  link.href = address;
}, true);

document.addEventListener("click", ({ target }) => {
  if (target.matches("input[readonly]")) target.select();
  if (target.matches("[data-print]")) print();
  if (target.id === "notice") target.textContent = "";
});

document.addEventListener("click", (event) => {
  // A double click on the console is one press, or Next would skip a step.
  const repeated = event.detail > 1 && event.target.closest("#now button");
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (repeated || (question && !confirm(question))) event.preventDefault();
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
