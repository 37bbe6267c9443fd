// What every page does.

import { refreshAll } from "./live.js";
import { send } from "./send.js";

// A form marked data-send posts without leaving the page, so a refusal loses nothing that was typed.
// A redirect is followed; any other answer refreshes the live regions. data-confirm asks first.
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (!("send" in form.dataset)) return;
  event.preventDefault();
  if (form.getAttribute("aria-busy")) return;
  const body = new FormData(form);
  if (submitter?.name) body.append(submitter.name, submitter.value);
  form.setAttribute("aria-busy", "true");
  const response = await send(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", body);
  if (response?.redirected) location.assign(response.url);
  else await refreshAll();
  form.removeAttribute("aria-busy");
});

document.addEventListener("change", ({ target }) => {
  // data-submit sends the form on each change, through the button whose id it gives if it gives one.
  if (target.matches("[data-submit]")) target.form.requestSubmit(document.getElementById(target.dataset.submit));
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-back]")) history.back();
});
