// A person's progress notes: small charts, the sessions with their remarks, and the files.

import { ask, part } from "./api.js";
import { el, fill, svg, useStyles } from "./dom.js";
import { labelled } from "./fields.js";
import { icon } from "./pictures.js";
import { words } from "./start.js";
import { Status } from "./status.js";
import { Unsaved } from "./unsaved.js";
import { buttons, empty, group, heading, link, paperSize, toast } from "./widgets.js";

/**
 * @typedef {{
 *   title: string, values: (number | null)[], top: number, top_label: string, summary: string,
 * }} Trend
 * @typedef {{id: string, title: string, figures: string[], timings: string, remark: string}} Session
 * @typedef {{
 *   span: string, summary: string[], periods: string[], trends: Trend[], timings: string[],
 *   suggestions: string[], sessions: Session[],
 * }} Report
 */

const PLOT = { left: 42, right: 296, top: 10, bottom: 80 };

/** @type {import("./main.js").Screen} */
export async function show(main, id) {
  const path = `progress/${part(id)}`;
  /** @type {[{name: string, is_on: boolean, most_letters: number, report: Report}, Unsaved, void]} */
  const [{ name, is_on, most_letters, report }, unsaved] = await Promise.all([
    ask("GET", path),
    Unsaved.open(),
    useStyles("progress"),
  ]);
  const top = [
    heading(words("progress.title_of", { name }), "#people"),
    !is_on && el("p", {}, words("progress.off")),
  ];
  const settings = link(words("people.switch"), "switch", `#person/${part(id)}`);
  if (!report.sessions.length) {
    fill(main, ...top, empty("practice", words("progress.none")), buttons(settings));
    return;
  }
  const section = (/** @type {string} */ title, /** @type {string[]} */ lines) =>
    lines.length ? [el("h2", {}, words(title)), ...lines.map((line) => el("p", {}, line))] : [];
  fill(
    main,
    ...top,
    el("p", { class: "quiet" }, report.span),
    buttons(
      link(words("progress.pdf"), "printer", `/api/${path}/pdf?paper=${paperSize()}`, "main"),
      link(words("progress.csv"), "book", `/api/${path}/csv`),
    ),
    ...section("progress.suggestions", report.suggestions),
    report.suggestions.length > 0 && buttons(settings),
    ...section("progress.in_short", report.summary),
    el("h2", {}, words("progress.over_time")),
    el("div", { class: "trends" }, ...report.trends.map((each) => chart(each, report.periods))),
    ...section("progress.timings", report.timings.slice(-5)),
    el("h2", {}, words("progress.latest")),
    sessionList(report.sessions, path, most_letters, unsaved),
    el("p", { class: "quiet" }, words("progress.how_counted")),
  );
}

/**
 * @param {Trend} trend
 * @param {string[]} periods
 */
function chart(trend, periods) {
  const { left, right, top, bottom } = PLOT;
  const step = (right - left) / periods.length;
  const points = trend.values.flatMap((value, index) =>
    value === null
      ? []
      : [[left + (index + 0.5) * step, bottom - ((bottom - top) * value) / trend.top]],
  );
  const drawing = svg(
    "svg",
    { viewBox: "0 0 300 100", "aria-hidden": "true" },
    svg("path", { d: `M${left} ${top}H${right}M${left} ${bottom}H${right}` }),
    svg("text", { x: 0, y: top + 4 }, trend.top_label),
    svg("text", { x: 0, y: bottom + 4 }, "0"),
    svg("text", { x: left, y: 97 }, periods[0]),
    periods.length > 1 &&
      svg("text", { x: right, y: 97, "text-anchor": "end" }, periods[periods.length - 1]),
    svg("polyline", { points: points.join(" ") }),
    ...points.map(([cx, cy]) => svg("circle", { cx, cy, r: Math.min(3.5, step / 3) })),
  );
  const caption = [el("strong", {}, trend.title), el("small", {}, trend.summary)];
  return el("figure", { class: "card" }, el("figcaption", {}, ...caption), drawing);
}

/**
 * Lists the sessions, the latest first, each with a place for a remark.
 * @param {Session[]} sessions
 * @param {string} path
 * @param {number} maxlength
 * @param {Unsaved} unsaved
 */
function sessionList(sessions, path, maxlength, unsaved) {
  /** @type {Record<string, string>} What has been typed and not saved, by session. */
  const typed = { ...unsaved.kept };
  const forms = [...sessions].reverse().map((session, index) => {
    const status = new Status();
    const text = el("textarea", { rows: 2, maxlength, dir: "auto" });
    text.value = typed[session.id] ?? session.remark;
    text.oninput = () => {
      typed[session.id] = text.value;
    };
    /** @param {Event} event */
    const save = (event) => {
      event.preventDefault();
      return status.save(async () => {
        await ask("PUT", `${path}/remark`, { session: session.id, text: text.value });
        delete typed[session.id];
        if (!Object.keys(typed).length) unsaved.drop();
        toast(words("saved"));
      });
    };
    const details = group(
      session.title,
      session.remark ? "speech" : "practice",
      el("div", {}, ...session.figures.map((line) => el("div", {}, line))),
      el("p", { class: "quiet" }, session.timings),
      el(
        "form",
        { onsubmit: save },
        labelled(words("progress.remark"), text),
        status.element,
        buttons(el("button", {}, icon("yes"), words("save"))),
      ),
    );
    details.open = index === 0 || session.id in typed;
    return details;
  });
  const list = el("div", {}, ...forms);
  unsaved.watch(list, () => typed);
  return list;
}
