// The check station says aloud what it shows, for those who cannot read it.

import { chime, say } from "./sounds.js";

const cue = () => document.querySelector("[data-say]")?.dataset ?? {};
const identity = () => `${cue().about} ${cue().say}`;
let heard = identity();

document.addEventListener("refreshed", () => {
  if (identity() === heard) return;
  heard = identity();
  chime(cue().sound);
  say(cue().say);
});

document.getElementById("again").addEventListener("click", () => say(cue().say));
