/** Pieces that the measurements and the fixes are both shown with. */

import { make } from "../../common/dom.js";

/** @typedef {[value: string, interval: string] | null} Figure */

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function holding(tag, className, ...children) {
  const element = make(tag, "", className);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {string} action What the panel does on a click.
 */
export function button(label, action, className = "button") {
  const element = make("button", label, className);
  element.dataset.action = action;
  return element;
}

/** @param {Figure} figure */
export const figureOf = (figure) => (figure ? [make("b", figure[0]), " ", make("small", figure[1])] : [make("small", "too few games")]);

/**
 * On a narrow screen each cell takes its heading.
 * @param {string[]} headings
 * @param {(Node | string)[][][]} rows Each cell's content. The first heads its row.
 */
export function table(headings, rows) {
  const head = holding("tr", "", ...headings.map((heading) => Object.assign(make("th", heading), { scope: "col" })));
  const lines = rows.map(([first, ...cells]) => {
    const data = cells.map((content, place) => {
      const cell = holding("td", "", ...content);
      cell.dataset.label = headings[place + 1];
      return cell;
    });
    return holding("tr", "", Object.assign(holding("th", "", ...first), { scope: "row" }), ...data);
  });
  return holding("table", "", holding("thead", "", head), holding("tbody", "", ...lines));
}
