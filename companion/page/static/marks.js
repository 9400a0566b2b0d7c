// The marks on a board's photo, and every change that can be made to them, or undone.

/**
 * @typedef {{id: string, picture: string, least: number, most: number, among: string, joined: string}} Step
 * @typedef {number[]} Point In widths of the photo, from its top left corner.
 * @typedef {{marks: Record<string, Point[]>, height: number, photo: string, current: number, lacksStart?: boolean, wasProposed?: boolean}} Sheet
 * `current` is the number of the step that is being marked. After the last, all is done.
 * `lacksStart` says that the box has proposed a track, and cannot know where that begins.
 * `wasProposed` stays afterwards: a tap then fills a gap in the track, and does not add to its end.
 */

/**
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/** So many changes can be undone. They are kept with the marks, where room is short. */
const MOST_UNDOS = 100;

export class Marks {
  /**
   * The mark that can be removed, or have another put before it.
   * @type {{step: Step, at: Point} | undefined}
   */
  chosen = undefined;
  isInserting = false;
  changed = () => {};

  /**
   * @param {Step[]} steps
   * @param {Partial<Sheet> | null} given
   * @param {string[]} history The sheet as it was before each change.
   */
  constructor(steps, given, history = []) {
    this.steps = steps;
    this.history = history;
    /** @type {Sheet} */
    this.sheet = { marks: this.none(), height: 0.75, photo: "", current: 0, ...given };
    if (given?.current === undefined) this.sheet.current = this.firstUnfinished();
  }

  none() {
    return Object.fromEntries(this.steps.map(({ id }) => [id, []]));
  }

  /** @returns {Step | undefined} */
  get step() {
    return this.steps[this.sheet.current];
  }

  /** @param {Step} step */
  of(step) {
    return this.sheet.marks[step.id];
  }

  /** @param {Step} step */
  isFinished(step) {
    return this.of(step).length >= step.least && !this.sheet.lacksStart;
  }

  firstUnfinished() {
    const first = this.steps.findIndex((step) => !this.isFinished(step));
    return first < 0 ? this.steps.length : first;
  }

  /**
   * Makes a change that `undo` can take back.
   * @param {() => void} change
   */
  edit(change) {
    const before = JSON.stringify(this.sheet);
    this.chosen = undefined;
    this.isInserting = false;
    change();
    if (JSON.stringify(this.sheet) !== before) this.remember(before);
    this.changed();
  }

  /** @param {string} sheet */
  remember(sheet) {
    this.history = [...this.history, sheet].slice(-MOST_UNDOS);
  }

  undo() {
    const before = this.history.pop();
    if (before) this.sheet = JSON.parse(before);
    this.choose(undefined);
  }

  /** @param {Marks["chosen"]} mark */
  choose(mark, isInserting = false) {
    this.chosen = mark;
    this.isInserting = isInserting;
    this.changed();
  }

  /** @param {number} number */
  goTo(number) {
    this.edit(() => {
      this.sheet.current = number;
    });
  }

  clear() {
    const empty = { marks: this.none(), current: 0, lacksStart: false, wasProposed: false };
    this.edit(() => Object.assign(this.sheet, empty));
  }

  get isEmpty() {
    return this.steps.every((step) => !this.of(step).length);
  }

  /** @param {Point[]} spaces The first step's marks, in their order from either end. */
  propose(spaces) {
    this.edit(() => {
      this.sheet.marks[this.steps[0].id] = spaces;
      this.sheet.lacksStart = this.sheet.wasProposed = true;
    });
  }

  /**
   * Numbers a proposed track from the end that is nearer to its start.
   * @param {Point} at
   * @param {number} reach
   */
  startAt(at, reach) {
    const track = this.of(this.steps[0]);
    if (distance(at, track[track.length - 1]) < distance(at, track[0])) track.reverse();
    if (distance(at, track[0]) > reach) track.unshift(at);
    this.sheet.lacksStart = false;
  }

  /**
   * Lays another photo under the marks.
   * @param {string} photo
   * @param {number} height
   */
  usePhoto(photo, height) {
    this.edit(() => {
      const stretch = height / this.sheet.height;
      for (const step of this.steps) {
        this.sheet.marks[step.id] = this.of(step).map(([x, y]) => [x, y * stretch]);
      }
      Object.assign(this.sheet, { photo, height });
    });
  }

  /**
   * Finds the nearest mark of these steps within reach.
   * @param {Point} at
   * @param {number} reach
   * @param {Step[]} steps
   * @returns {Marks["chosen"]}
   */
  nearest(at, reach, steps = this.steps.filter((step) => !step.among)) {
    return steps
      .flatMap((step) => this.of(step).map((point) => ({ step, at: point })))
      .filter((mark) => distance(mark.at, at) < reach)
      .sort((a, b) => distance(a.at, at) - distance(b.at, at))[0];
  }

  /**
   * A tap on a mark chooses it, and one elsewhere makes a new mark.
   * @param {Point} at
   * @param {number} reach How near to a mark counts as on it.
   */
  tap(at, reach) {
    if (this.sheet.lacksStart) return this.edit(() => this.startAt(at, reach));
    const step = this.isInserting ? this.chosen?.step : this.step;
    if (step?.among) return this.pick(step, at, 2 * reach);
    // A line, such as a string, may end on another step's mark.
    const rivals = step && this.steps.filter((each) => each.joined === step.joined);
    const hit = this.nearest(at, reach, rivals);
    if (hit || !step || this.of(step).length >= step.most) return this.choose(hit);
    const place = this.isInserting ? this.placeOfChosen() : this.placeFor(step, at);
    this.edit(() => this.add(step, at, place));
  }

  /**
   * A new mark comes last, or on a proposed track wherever it lengthens that least.
   * @param {Step} step
   * @param {Point} at
   */
  placeFor(step, at) {
    const track = this.of(step);
    if (!this.sheet.wasProposed || step !== this.steps[0]) return track.length;
    const detours = track.map((from, nth) => {
      const to = track[nth + 1];
      return distance(from, at) + (to ? distance(at, to) - distance(from, to) : 0);
    });
    return detours.indexOf(Math.min(...detours)) + 1;
  }

  placeOfChosen() {
    const { chosen } = this;
    return chosen ? this.of(chosen.step).findIndex((at) => !distance(at, chosen.at)) : -1;
  }

  /**
   * Picks one of another step's marks, or drops it again.
   * @param {Step} step
   * @param {Point} at
   * @param {number} reach
   */
  pick(step, at, reach) {
    const source = this.steps.filter(({ id }) => id === step.among);
    const point = this.nearest(at, reach, source)?.at;
    if (!point) return;
    const own = this.of(step);
    const last = own.map((each) => distance(each, point)).lastIndexOf(0);
    // Two pairs may share an end, so a pair's end is dropped only when no other pair wants one.
    const isHalfAPair = own.length % 2 === 1 && last === own.length - 1;
    const drops = last >= 0 && (!step.joined || isHalfAPair || own.length >= step.most);
    if (drops) this.edit(() => this.drop(step, point));
    else if (own.length < step.most) this.edit(() => this.add(step, point, own.length));
  }

  /**
   * @param {Step} step
   * @param {Point} at
   * @param {number} place
   */
  add(step, at, place) {
    this.of(step).splice(place, 0, at);
    if (this.of(step).length === step.most) this.sheet.current = this.firstUnfinished();
  }

  /**
   * Takes a point out of a step. One end of a pair takes the other with it.
   * @param {Step} step
   * @param {Point} at
   */
  drop(step, at) {
    const own = this.of(step);
    const size = step.joined === "pairs" ? 2 : 1;
    const groupOf = (/** @type {number} */ nth) => own.slice(nth - (nth % size)).slice(0, size);
    this.sheet.marks[step.id] = own.filter((_, nth) =>
      groupOf(nth).every((point) => distance(point, at)),
    );
  }

  /**
   * Returns a step, and those that pick among its marks.
   * @param {Step} step
   */
  family(step) {
    return this.steps.filter((each) => each === step || each.among === step.id);
  }

  removeChosen() {
    const { chosen } = this;
    if (!chosen) return;
    this.edit(() => {
      for (const step of this.family(chosen.step)) this.drop(step, chosen.at);
      if (!this.step) this.sheet.current = this.firstUnfinished();
    });
  }

  /**
   * Moves a mark, with all that lies on it. The first move of a drag can be undone.
   * @param {{step: Step, at: Point}} mark
   * @param {Point} to
   * @param {boolean} isFirst
   */
  move(mark, to, isFirst) {
    if (isFirst) this.remember(JSON.stringify(this.sheet));
    for (const step of this.family(mark.step)) {
      const place = this.of(step).findIndex((at) => !distance(at, mark.at));
      const moves = (/** @type {Point} */ at, /** @type {number} */ nth) =>
        step.among ? !distance(at, mark.at) : nth === place;
      this.sheet.marks[step.id] = this.of(step).map((at, nth) => (moves(at, nth) ? to : at));
    }
    mark.at = to;
    this.choose(mark);
  }
}
