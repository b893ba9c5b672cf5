/**
 * What the server sends a table's page. See `web/table/messages.py`.
 *
 * @typedef {[text: string, heading: boolean]} Line
 * @typedef {{label: string, moves: string[], clicks: string[], tone: string, question?: string}} Gesture
 * @typedef {[seat: number | null, name: string, text: string]} ChatLine
 * @typedef {{seat: number, name: string}} Player
 * @typedef {{seat: number, decline: string[], automatic: string[]}} Question
 * @typedef {Question & Player & {asked: boolean}} Curtain
 *
 * @typedef {Question & {
 *   prompt: string, gestures: Gesture[], reasons: Record<string, string>,
 *   followUps: Record<string, string>, pause: boolean,
 * }} Offer
 *
 * @typedef {{
 *   badges: string[], seat: number | null, clock: number | null, trouble: string,
 *   seated: boolean, playing: boolean, stoodIn: boolean, standIns: string, botNote: string, passing: boolean,
 *   mayTakeBack: Player | null, sharing: boolean, mayHide: boolean, mayLook: Player[],
 *   rated: boolean, rating: string,
 *   hints: boolean, amongPeople: boolean, absent: {name: string, wait: number} | null,
 * }} Room
 *
 * @typedef {{regions: Record<string, string>, board: string}} Picture `board` is put together on arrival.
 * @typedef {Picture & {log: Line[], pace: number}} Frame
 *
 * @typedef {Picture & {
 *   fragments: Record<string, string>, forget: boolean, frames: Frame[], log: Line[], fresh: boolean,
 * }} Scene
 *
 * @typedef {{
 *   moves: string[], clicks: string[], label: string, line: string, percent: string, as_good: boolean,
 * }} Hint
 *
 * @typedef {Scene & {
 *   type: "show", ply: number, status: string,
 *   room: Room, offer?: Offer, curtain?: Curtain, result?: string,
 * }} Show
 *
 * @typedef {Show
 *   | {type: "room", room: Room}
 *   | {type: "chat", lines: ChatLine[], fresh?: boolean}
 *   | {type: "hints", ply: number, hints: Hint[], detail?: string}
 *   | {type: "notice", text: string}
 *   | {type: "refused", stale: boolean, text: string}
 *   | {type: "closed", status: number, detail: string}
 *   | {type: "link", link: string, qr: string}
 *   | {type: "go", url: string}
 *   | {type: "pong" | "said"}
 * } Message
 */

export {};
