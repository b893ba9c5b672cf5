/** This person's runs. The server keeps them, so every tab and device sees the same ones. */

import { call } from "../server.js";

/**
 * @typedef {{id: string, game: string, kind: "measure" | "fix", source: string, digest: string,
 *   status: "waiting" | "running" | "done" | "failed", detail?: string, ahead?: number,
 *   done?: number, total?: number, seconds?: number, finishing?: boolean}} Run
 */

const POLL = 700;
const tabs = new BroadcastChannel("conjury.balance");

/** @type {Run[]} The latest comes first. */
export let runs = [];
/** Whether the last look at them failed. */
export let isCutOff = false;

let listener = () => {};
let timer = 0;
let asks = 0;
/** @type {Map<string, unknown>} */
const results = new Map();

export const underWay = () => runs.find(({ status }) => status === "waiting" || status === "running");

/**
 * An answer that a later request has overtaken is dropped.
 * @param {string} route
 * @param {object} [body]
 */
async function update(route, body) {
  const mine = ++asks;
  clearTimeout(timer);
  try {
    const answer = await (await call(route, body && JSON.stringify(body))).json();
    if (mine === asks) [runs, isCutOff] = [answer.runs, false];
  } catch (error) {
    if (mine === asks) isCutOff = true;
    throw error;
  } finally {
    if (body) tabs.postMessage("changed");
    // A request whose answer was lost may still have started a run.
    if (mine === asks && (underWay() || isCutOff)) timer = setTimeout(look, POLL * (isCutOff && !body ? 3 : 1));
    listener();
  }
}

const look = () => update("runs").catch(() => {});

/** @param {() => void} changed */
export function watchRuns(changed) {
  listener = changed;
  tabs.addEventListener("message", look);
  document.addEventListener("visibilitychange", () => document.hidden || look());
  look();
}

/** @param {object} request */
export const startRun = (request) => update("runs", request);

/** @param {Run} run */
export const finishRun = ({ id }) => update(`runs/${id}/finish`, {});

/** @param {Run} run */
export const removeRun = ({ id }) => update(`runs/${id}/remove`, {});

/**
 * A finished run's result, or nothing while it is fetched. The listener is told once it is here.
 * @param {Run} run
 */
export function resultOf({ id }) {
  if (results.has(id)) return results.get(id);
  results.set(id, undefined);
  call(`runs/${id}`)
    .then(async (response) => {
      results.set(id, await response.json());
      listener();
    })
    .catch(() => setTimeout(() => results.delete(id) && look(), 3 * POLL));
  return undefined;
}
