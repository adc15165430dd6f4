// The page's sounds. The browser synthesizes them, so there is nothing to download.

import { localStore } from "./storage.js";

/**
 * A tone that glides from one pitch to another, or noise under a filter that does. Times are in seconds.
 * @typedef {object} Voice
 * @property {OscillatorType | "noise"} wave
 * @property {number} from in hertz
 * @property {number} [to]
 * @property {number} [delay]
 * @property {number} length
 * @property {number} volume from 0 to 1
 */

/** @type {(pitches: number[], step: number) => Voice[]} */
const melody = (pitches, step) =>
  pitches.map((from, index) => ({ wave: "triangle", from, delay: index * step, length: step * 3, volume: 0.2 }));

/** @satisfies {Record<string, Voice[]>} */
const SOUNDS = {
  /** A sonar's ping and its echo: something needs the player. */
  alert: [
    { wave: "sine", from: 1180, length: 0.9, volume: 0.25 },
    { wave: "sine", from: 1180, delay: 0.35, length: 0.7, volume: 0.07 },
  ],
  miss: [
    { wave: "sine", from: 260, to: 720, length: 0.12, volume: 0.2 },
    { wave: "noise", from: 3200, to: 700, delay: 0.03, length: 0.35, volume: 0.14 },
  ],
  hit: [
    { wave: "noise", from: 2400, to: 160, length: 0.55, volume: 0.5 },
    { wave: "triangle", from: 190, to: 50, length: 0.35, volume: 0.4 },
  ],
  sunk: [
    { wave: "noise", from: 2400, to: 160, length: 0.55, volume: 0.45 },
    { wave: "noise", from: 1300, to: 70, delay: 0.2, length: 1.3, volume: 0.45 },
    { wave: "triangle", from: 330, to: 45, delay: 0.1, length: 1.2, volume: 0.3 },
  ],
  won: melody([523, 659, 784, 1047], 0.13),
  lost: melody([392, 330, 262], 0.22),
};

/** An exponential ramp cannot start from zero or reach it. */
const SILENCE = 0.001;
const ATTACK_SECONDS = 0.008;

/** @type {AudioContext | undefined} */
let audio;

export const isMuted = () => localStore.get("muted") === true;

/** @param {boolean} muted */
export function setMuted(muted) {
  localStore.set("muted", muted);
  wake();
}

/** Browsers let a page start its audio only while it handles a click or a key. */
export function enableSound() {
  for (const type of ["click", "keydown"]) addEventListener(type, wake, true);
}

function wake() {
  if (isMuted()) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/**
 * Plays a sound, in a hidden tab too. It is silent when muted, and until the player has first clicked or typed.
 * @param {keyof typeof SOUNDS} name
 */
export function playSound(name) {
  // A suspended context would save up the sounds and play them all at once.
  if (isMuted() || audio?.state !== "running") return;
  for (const voice of SOUNDS[name]) playVoice(audio, voice);
}

/**
 * @param {AudioContext} audio
 * @param {Voice} voice
 */
function playVoice(audio, { wave, from, to = from, delay = 0, length, volume }) {
  const start = audio.currentTime + delay;
  const end = start + length;
  const source = wave === "noise" ? noise(audio, length) : new OscillatorNode(audio, { type: wave });
  const pitched = source instanceof OscillatorNode ? source : source.connect(new BiquadFilterNode(audio));
  const { frequency } = /** @type {OscillatorNode | BiquadFilterNode} */ (pitched);
  frequency.setValueAtTime(from, start);
  frequency.exponentialRampToValueAtTime(to, end);

  const envelope = new GainNode(audio, { gain: SILENCE });
  envelope.gain.setValueAtTime(SILENCE, start);
  envelope.gain.exponentialRampToValueAtTime(volume, start + ATTACK_SECONDS);
  envelope.gain.exponentialRampToValueAtTime(SILENCE, end);
  pitched.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(end);
}

/**
 * @param {AudioContext} audio
 * @param {number} seconds
 */
function noise(audio, seconds) {
  const { sampleRate } = audio;
  const samples = Float32Array.from({ length: Math.ceil(seconds * sampleRate) }, () => Math.random() * 2 - 1);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  return new AudioBufferSourceNode(audio, { buffer });
}
