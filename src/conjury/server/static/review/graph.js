/** The cursor on a review's graph. See `templates/review/graph.html`. */

export class Graph {
  /**
   * @param {HTMLElement} element It holds the plot, and its readings as `data-readings`.
   * @param {number} length The game's moves.
   */
  constructor(element, length) {
    this.element = element;
    this.length = Math.max(length, 1);
    this.plot = /** @type {SVGElement} */ (element.querySelector(".plot"));
    /** @type {[ply: number, percent: number][]} */
    this.readings = JSON.parse(element.dataset.readings ?? "[]");
  }

  /**
   * Put the cursor after so many moves, and return the chance there in percent. A forced move has
   * no reading of its own, and takes that of the decision that it leads to.
   * @param {number} at
   */
  read(at) {
    for (const end of ["x1", "x2"]) {
      this.plot.querySelector(".cursor")?.setAttribute(end, `${(100 * at) / this.length}%`);
    }
    return (this.readings.find(([ply]) => ply >= at) ?? [0, 0])[1];
  }

  /**
   * The move of the reading nearest to the pointer.
   * @param {MouseEvent} event
   */
  under(event) {
    const { left, width } = this.plot.getBoundingClientRect();
    const at = ((event.clientX - left) / width) * this.length;
    const plies = this.readings.map(([ply]) => ply);
    return plies.reduce((best, ply) => (Math.abs(ply - at) < Math.abs(best - at) ? ply : best));
  }
}
