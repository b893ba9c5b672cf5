/** Says that it is your turn, in ways that need no HTTPS: the tab's title and a chime. */

import { prefs } from "../common/storage.js";

const QUIET_FOR = 2500; // no chime for a decision that follows hard on your own move
const title = document.title;

/** @type {AudioContext | null} */
let audio = null;
let lastAsked = 0;
let asked = false;

/** @param {boolean} now */
export function setYourTurn(now) {
  document.title = now ? `● Your turn · ${title}` : title;
  if (now && !asked && (document.hidden || Date.now() - lastAsked > QUIET_FOR)) chime();
  if (now || asked) lastAsked = Date.now();
  asked = now;
}

export function chime() {
  wakeAudio();
  if (!audio || !prefs().includes("sound")) return;
  for (const [place, pitch] of [660, 880].entries()) {
    const start = audio.currentTime + 0.13 * place;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}

// Browsers allow sound only after a touch or a key, and suspend it again when a phone sleeps.
function wakeAudio() {
  if (!prefs().includes("sound") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
}

for (const type of ["click", "keydown"]) addEventListener(type, wakeAudio);
