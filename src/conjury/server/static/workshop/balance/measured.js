/** A measurement's result: in the panel, and on each card's face. */

import { all, byId, make } from "../../common/dom.js";
import { counted } from "../gallery.js";
import { settings } from "../server.js";
import { button, figureOf, holding, table } from "./parts.js";

/**
 * @typedef {import("./parts.js").Figure} Figure
 * @typedef {{how: string, effect: string, margin: string, way: "up" | "down" | "", was: string,
 *   use: string, of: string}} Line One way of getting a card, and what the card then does.
 * @typedef {{players: number, choices: string, cards: Record<string, Line[] | undefined>,
 *   lists: {title: string, findings: string[][], otherwise: string}[]}} ByPlayers
 * @typedef {{players: number, cards: string, first_wins: Figure, imbalance: Figure, change: Figure,
 *   verdict: string}} Row
 * @typedef {{headline: string, detail: string, verdict: string, about: string, table: Row[],
 *   by_players: ByPlayers[]}} Measured
 */

const panel = byId("measured");
const LEGEND = "Each card shows what one more copy adds to its holder’s chance of winning, in points, and how often it is used. ▲ and ▼ mark the effects that are clear.";
const toneOf = (/** @type {string} */ verdict) => ({ fairer: "good", "less fair": "bad" })[verdict] ?? "";

/** @type {{id: string, result: Measured, isStale: boolean} | null} */
let shown = null;
let players = 0;

const current = () => shown?.result.by_players.find((each) => each.players === players) ?? shown?.result.by_players[0];

/** @param {Row[]} rows */
function sweepTable(rows) {
  const compares = rows.some(({ verdict }) => verdict);
  const headings = [compares ? "Players and set" : "Players", "First seat’s wins", "Imbalance", ...(compares ? ["Change", "Verdict"] : [])];
  const cellsOf = (/** @type {Row} */ row) => [
    [`${row.players} players `, compares ? holding("small", "", make("bdi", row.cards)) : ""],
    figureOf(row.first_wins),
    figureOf(row.imbalance),
    ...(!compares ? [] : row.verdict ? [figureOf(row.change), [make("b", row.verdict, toneOf(row.verdict))]] : [[], []]),
  ];
  return table(headings, rows.map(cellsOf));
}

/** @param {ByPlayers[]} choices */
function playersPicker(choices) {
  const select = document.createElement("select");
  select.append(...choices.map((each) => new Option(`${each.players} players`, String(each.players), false, each === current())));
  select.addEventListener("change", () => {
    players = Number(select.value);
    showFindings();
    showOnFaces();
  });
  return holding("label", "shop-pick", "Findings and cards for ", select);
}

function showFindings() {
  const [place] = all(".findings", panel);
  const open = new Set(all("details[open]", place).map((each) => each.dataset.title));
  const lists = (current()?.lists ?? []).map(({ title, findings, otherwise }) => {
    const items = findings.map(([headline, detail]) => holding("li", "", make("b", `${headline}.`), ` ${detail}`));
    const more = findings.length > 1 ? ` · ${counted(findings.length - 1, "more finding")}` : "";
    const summary = holding("summary", "", `${title} `, make("small", `${findings[0]?.[0] ?? "Nothing clear"}${more}`));
    const list = holding("details", "", summary, items.length ? holding("ul", "", ...items) : make("p", otherwise));
    list.dataset.title = title;
    return Object.assign(list, { open: open.has(title) });
  });
  const inPlay = current()?.choices && `${current()?.choices} The cards of the others have no figures.`;
  place.replaceChildren(...lists, make("p", `${shown?.result.about} ${inPlay}`, "fine"), make("p", LEGEND, "fine"));
}

/** @param {typeof shown} now */
export function showMeasured(now) {
  if (now?.id === shown?.id && now?.isStale === shown?.isStale) return;
  shown = now;
  panel.hidden = !now;
  showOnFaces();
  if (!now) return;
  const { id, result, isStale } = now;
  const href = `/games/${settings.game}/cards/runs/${id}/report`;
  panel.replaceChildren(
    isStale ? holding("p", "stale-note", make("b", "Out of date."), " The set has changed since these figures were measured.") : "",
    make("h3", result.headline, isStale ? "" : toneOf(result.verdict)),
    make("p", result.detail),
    result.table.length ? sweepTable(result.table) : "",
    result.by_players.length > 1 ? playersPicker(result.by_players) : "",
    make("div", "", "findings"),
    holding(
      "div",
      "buttons",
      Object.assign(make("a", "Full report", "button"), { href, target: "_blank" }),
      Object.assign(make("a", "Download it", "button"), { href, download: `${settings.game}-balance.html` }),
      button("Clear", "clear-measured", "button quiet"),
    ),
  );
  showFindings();
}

/**
 * @param {Line} line
 * @param {boolean} isOnly
 */
function lineOnFace({ how, effect, margin, way, was, use, of }, isOnly) {
  const mark = { up: "▲ ", down: "▼ ", "": "" }[way];
  const figure = margin ? [make("b", mark + effect, way), " ", make("small", margin), make("span", " points", "spoken")] : [make("small", effect)];
  const used = Object.assign(make("span", use), { title: use && `${use} of ${of}` });
  return holding("span", "line", isOnly ? "" : make("small", how, "how"), " ", holding("span", "", ...figure), " ", was && make("small", `was ${was}`), " ", used);
}

/** The gallery calls for this whenever it has drawn the cards anew. */
export function showOnFaces() {
  for (const old of all(".tile .figures")) old.remove();
  const cards = new Map(Object.entries(current()?.cards ?? {}));
  for (const tile of all(".tile")) {
    const lines = cards.get(tile.dataset.card ?? "");
    if (!lines) continue;
    const figures = holding("span", "figures", ...lines.map((line) => lineOnFace(line, lines.length === 1)));
    if (shown?.isStale) figures.append(make("i", "out of date"));
    figures.classList.toggle("stale", shown?.isStale);
    tile.querySelector(".caption")?.before(figures);
  }
}
