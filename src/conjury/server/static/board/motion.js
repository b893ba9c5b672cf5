/** Cards glide from where they were to where they go. */

import { all } from "../common/dom.js";

const EASING = "cubic-bezier(0.25, 0.8, 0.3, 1)";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let ghosts = 0;

/** @typedef {ReturnType<typeof measure>} Spot */

/** @param {HTMLElement} element */
function measure(element) {
  const box = element.getBoundingClientRect();
  const parent = element.parentElement;
  return {
    element,
    parent,
    order: parent ? `${[...parent.children].indexOf(element)} of ${parent.childElementCount}` : "",
    x: box.left + box.width / 2,
    y: box.top + box.height / 2,
    width: element.offsetWidth ?? box.width,
    height: element.offsetHeight ?? box.height,
    font: element.dataset.to ? getComputedStyle(element).fontSize : "",
  };
}

/** @param {HTMLElement} root */
function survey(root) {
  return new Map(all("[data-key]", root).map((element) => [element.dataset.key ?? "", measure(element)]));
}

/**
 * Make a change to the board, and animate what it moved.
 * @param {HTMLElement} root
 * @param {number} duration
 * @param {() => void} change
 */
export function withMotion(root, duration, change) {
  if (stillness.matches || duration < 20) {
    change();
    return;
  }
  const before = survey(root);
  change();
  const after = survey(root);
  const timing = { duration, easing: EASING };
  for (const [key, now] of after) {
    const was = before.get(key);
    const from = was ?? firstOf(now.element.dataset.from, before, after);
    const stayed = was?.parent === now.parent && was?.order === now.order;
    if (from?.width && now.width && !stayed) arrive(now, from, timing);
  }
  for (const [key, was] of before) {
    const to = after.has(key) ? undefined : firstOf(was.element.dataset.to, after, before);
    if (to?.width && was.width) depart(root, was, to, timing);
  }
}

/**
 * @param {string | undefined} keys
 * @param {Map<string, Spot>[]} surveys
 */
function firstOf(keys, ...surveys) {
  const spots = (keys ?? "").split(" ").flatMap((key) => surveys.map((spots) => spots.get(key)));
  return spots.find((spot) => spot?.width);
}

/**
 * The transform that lays `spot` over `other`, no larger than fits there.
 * @param {Spot} spot
 * @param {Spot} other
 */
function over(spot, other) {
  const scale = Math.min(other.width / spot.width, other.height / spot.height, 2);
  return { translate: `${other.x - spot.x}px ${other.y - spot.y}px`, scale: `${scale}` };
}

/**
 * @param {Spot} now
 * @param {Spot} from
 * @param {KeyframeAnimationOptions} timing
 */
function arrive(now, from, timing) {
  if (Math.hypot(from.x - now.x, from.y - now.y) < 2) return;
  const frames = [over(now, from), { translate: "0 0", scale: "1" }];
  now.element.animate(frames, { ...timing, composite: "add" });
}

/**
 * @param {HTMLElement} root
 * @param {Spot} was
 * @param {Spot} to
 * @param {KeyframeAnimationOptions} timing
 */
function depart(root, was, to, timing) {
  const ghost = /** @type {HTMLElement} */ (was.element.cloneNode(true));
  for (const element of [ghost, ...all("*", ghost)]) {
    for (const name of ["data-key", "data-thing", "id"]) element.removeAttribute(name);
  }
  const frame = root.getBoundingClientRect();
  ghost.id = `ghost:${ghosts++}`; // so that no morph takes it for a part of the board
  ghost.classList.add("ghost");
  ghost.inert = true;
  Object.assign(ghost.style, {
    left: `${was.x - was.width / 2 - frame.left}px`,
    top: `${was.y - was.height / 2 - frame.top + root.scrollTop}px`,
    width: `${was.width}px`,
    height: `${was.height}px`,
    fontSize: was.font,
  });
  root.append(ghost);
  const frames = [{ opacity: 1 }, { opacity: 1, offset: 0.8 }, { ...over(was, to), opacity: 0 }];
  ghost.animate(frames, timing).onfinish = () => ghost.remove();
}
