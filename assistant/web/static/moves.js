// Taps on a table. A button's data-move holds its move as JSON. The nearest [data-moves] around it says
// where to send it, and its data-seen which state of the table the page shows.

import { refreshAll } from "./live.js";
import { send } from "./send.js";

// The second half of a double tap may land on a page that the first half has already refreshed.
const DOUBLE_TAP_MS = 400;
let tappedAt = 0;

// Gives whether the move was accepted. A refusal's reason is shown.
export async function play(within, move) {
  const { moves, seen } = within.closest("[data-moves]").dataset;
  const accepted = await send(moves, { ...move, seen });
  await refreshAll();
  return Boolean(accepted);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-move]");
  if (!button || (event.detail > 1 && event.timeStamp - tappedAt < DOUBLE_TAP_MS)) return;
  tappedAt = event.timeStamp;
  play(button, JSON.parse(button.dataset.move));
});
