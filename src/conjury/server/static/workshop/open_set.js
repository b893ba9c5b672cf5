/** The set that is being edited. Every change is kept as a draft at once, and can be undone. */

import { draftOf, keepDraft, queryOf } from "./drafts.js";
import { fetchSet, settings } from "./server.js";

/**
 * @typedef {import("./server.js").Entry} Entry
 * @typedef {import("./drafts.js").Source} Source
 */

const UNDO_STEPS = 100;

export class OpenSet {
  /** @type {Entry[][]} */
  past = [];

  /**
   * @param {Source} source
   * @param {import("./server.js").Stored} stored
   */
  constructor(source, stored) {
    this.source = source;
    this.stored = stored;
    /** @type {Entry[]} As it is on the server, which knows nothing of an uploaded file. */
    this.original = source.file ? [] : stored.rows.map((cells) => ({ cells }));
    this.entries = draftOf(source) ?? this.original;
  }

  /** @param {Source} wish A saved set with no version means its latest, and no set the best edition. */
  static async open(wish) {
    if (wish.file && !draftOf(wish)) throw new Error(`${wish.file} is not in this browser. Upload it again.`);
    // A draft that names no edition goes on from the set that it was made from.
    if (!queryOf(wish) && !draftOf(wish) && settings.editions.length) wish = { edition: settings.editions[0].name };
    const stored = await fetchSet(wish.set, wish.version, wish.edition);
    return new OpenSet(wish.set ? { set: wish.set, version: String(stored.version) } : wish, stored);
  }

  get unsaved() {
    return JSON.stringify(this.entries) !== JSON.stringify(this.original);
  }

  /** Whether the set-up offers these very cards. */
  get offered() {
    const { version, versions } = this.stored;
    return !this.source.file && !this.unsaved && version === versions[0]?.version;
  }

  /**
   * @param {Entry[]} entries
   * @param {boolean} step Whether to undo this by itself, and not along with the last change.
   */
  change(entries, step = true) {
    if (step) this.past = [...this.past.slice(1 - UNDO_STEPS), this.entries];
    this.entries = entries;
    keepDraft(this.source, this.unsaved ? entries : null);
  }

  undo() {
    this.change(this.past.pop() ?? this.entries, false);
  }

  /** Take up what another tab has made of the draft. */
  reload() {
    this.past.push(this.entries);
    this.entries = draftOf(this.source) ?? this.original;
  }
}
