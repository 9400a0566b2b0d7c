// The box itself: its health, its games, its backup and its phones.

import { ask } from "./api.js";
import { deletedThings, givingAway } from "./deleted.js";
import { el, fill, svg } from "./dom.js";
import { icon } from "./pictures.js";
import { backup } from "./restore.js";
import { label, start, words } from "./start.js";
import { Status } from "./status.js";
import { button, buttons, confirmed, empty, group } from "./widgets.js";

/**
 * @typedef {import("./dom.js").Child} Child
 * @typedef {{part: string, verdict: string, text: string, fix: string}} Finding
 */

/** The standard's border round a QR code, in modules. */
const QR_BORDER = 4;

/** @type {import("./main.js").Screen} */
export async function show(main) {
  const health = loaded("box.health", "fix", "checkup", checkup);
  const deleted = loaded("bin.title", "undo", "deleted", deletedThings);
  health.element.open = true;
  fill(
    main,
    el("h1", {}, words("tab.box")),
    health.element,
    loaded("box.games", "trophy", "games", pastGames).element,
    loaded("box.fair", "fair", "games", charts).element,
    backup(),
    phones(),
    deleted.element,
    givingAway(),
  );
  return deleted.refresh;
}

/**
 * Makes a group that asks for its content each time that it is opened.
 * @param {string} title
 * @param {string} picture
 * @param {string} path
 * @param {(found: any) => Child[]} draw
 */
function loaded(title, picture, path, draw) {
  const [status, place] = [new Status(), el("div")];
  const element = group(words(title), picture, status.element, place);
  const refresh = async () => {
    if (element.open) await status.run(async () => fill(place, ...draw(await ask("GET", path))));
  };
  element.ontoggle = refresh;
  return { element, refresh };
}

/**
 * @param {string} picture
 * @param {Child[]} content
 */
function line(picture, ...content) {
  return el("li", { class: "row field" }, icon(picture), el("div", { class: "grow" }, ...content));
}

/**
 * Draws something that is wrong: its advice, and folded away, the details in the box's English.
 * @param {string} picture
 * @param {string} title
 * @param {string} advice
 * @param {string[]} details
 */
function fault(picture, title, advice, details = []) {
  const paragraphs = details.map((text) => el("p", { class: "quiet", lang: "en" }, text));
  return line(
    picture,
    el("strong", {}, title),
    el("p", {}, advice),
    details.length > 0 && el("details", {}, el("summary", {}, words("box.details")), ...paragraphs),
  );
}

/**
 * Sums the findings up for each part of the box, by the worst of its verdicts.
 * @param {Finding[]} findings
 */
function byPart(findings) {
  return [...new Set(findings.map((each) => each.part))].map((part) => {
    const own = findings.filter((each) => each.part === part && each.verdict !== "ok");
    let verdict = own.length > 0 ? "note" : "ok";
    if (own.some((each) => each.verdict === "mend")) verdict = "mend";
    return { part, verdict, details: own.map((each) => `${each.text}. ${each.fix}`) };
  });
}

/** @param {{findings: Finding[], mistakes: {about: string, text: string}[], saving: boolean}} found */
function checkup({ findings, mistakes, saving }) {
  const parts = byPart(findings);
  const having = (/** @type {string} */ verdict) =>
    parts.filter((each) => each.verdict === verdict);
  const faults = mistakes.map(({ about, text }) =>
    fault("warning", words("box.triangle"), words(`mistake.${about}`), [text]),
  );
  if (!saving) faults.push(fault("not-saving", words("badge.not_saving"), words("mend.disk")));
  for (const { part, details } of having("mend")) {
    faults.push(fault("fix", words(`part.${part}`), words(`mend.${part}`), details));
  }
  const fine = having("ok").map(({ part }) => words(`part.${part}`));
  const notes = having("note").map(({ part, details }) =>
    el(
      "p",
      { class: "quiet" },
      `${words(`part.${part}`)}: `,
      el("span", { lang: "en" }, details.join(" ")),
    ),
  );
  const summary = line(
    "yes",
    el("strong", {}, words(faults.length ? "box.fine" : "box.all_well")),
    el("small", {}, fine.join(", ")),
  );
  return [
    el("ul", {}, ...faults, summary),
    notes.length > 0 && el("details", {}, el("summary", {}, words("box.notes")), ...notes),
  ];
}

/** @param {{finished: {game: string, picture: string, time: number, spins: number, winners: {name: string}[]}[]}} found */
function pastGames({ finished }) {
  const lines = finished.map(({ game, picture, time, spins, winners }) => {
    const day = new Date(time * 1000).toLocaleDateString(start.language, { dateStyle: "medium" });
    const won = words("box.won", { name: winners.map((each) => each.name).join(", ") });
    return line(
      picture,
      el("strong", {}, won),
      el("small", {}, `${game} · ${day} · ${words("box.spins", { count: spins })}`),
    );
  });
  return [lines.length ? el("ul", {}, ...lines) : empty("trophy", words("box.no_games"))];
}

/** @param {{audits: {name: string, spins: number, verdict: string, rows: [string, number, number][]}[]}} found */
function charts({ audits }) {
  const drawn = audits.flatMap(({ name, spins, verdict, rows }) => {
    const scale = 98 / Math.max(...rows.flatMap(([, count, expected]) => [count, expected]));
    const lines = rows.map(([result, count, expected]) => {
      const bar = svg(
        "svg",
        { viewBox: "0 0 100 10", preserveAspectRatio: "none", "aria-hidden": "true" },
        svg("rect", { y: 2, width: count * scale, height: 6, fill: start.paints.blue }),
        svg("rect", { x: expected * scale, width: 2, height: 10, fill: start.palettes.day.ink }),
      );
      return el(
        "tr",
        {},
        el("th", { scope: "row", dir: "auto" }, result),
        el("td", {}, bar),
        el("td", {}, String(count)),
        el("td", {}, expected.toLocaleString(start.language)),
      );
    });
    const head = el(
      "tr",
      {},
      el("td", { colspan: 2 }),
      ...["box.came_up", "box.expected"].map((key) => el("th", { scope: "col" }, words(key))),
    );
    return [
      el("h2", { dir: "auto" }, name),
      el("p", {}, `${words("box.spins", { count: spins })}. ${words(`fair.${verdict}`)}`),
      el("table", { class: "bars" }, head, ...lines),
    ];
  });
  return drawn.length ? drawn : [empty("fair", words("box.no_spins"))];
}

/** @param {string[]} rows Each has a "1" for every dark module. */
function qrCode(rows) {
  let outline = "";
  for (const [y, row] of rows.entries()) {
    for (const [x, module] of [...row].entries()) {
      if (module === "1") outline += `M${x + QR_BORDER} ${y + QR_BORDER}h1v1h-1z`;
    }
  }
  const side = rows.length + 2 * QR_BORDER;
  const viewBox = `0 0 ${side} ${side}`;
  return svg(
    "svg",
    { class: "qr", viewBox, "shape-rendering": "crispEdges", "aria-hidden": "true" },
    svg("rect", { width: side, height: side, fill: "white" }),
    svg("path", { d: outline }),
  );
}

function phones() {
  const status = new Status();
  const invite = () =>
    status.run(async () => {
      /** @type {{address: string, code: string, qr: string[]}} */
      const { address, code, qr } = await ask("POST", "invitation");
      confirmed(
        words("box.add_table"),
        "",
        el("p", {}, words("box.table_how")),
        qrCode(qr),
        el("p", { class: "code" }, address),
        el("p", { class: "code" }, code),
      );
    });
  const forget = async () => {
    const title = label("phone.forget");
    if (await confirmed(title, title, el("p", {}, words("box.forget_warning"))))
      await status.run(() => ask("DELETE", "devices"));
  };
  const actions = buttons(
    button(words("box.add_table"), "tablet", invite),
    button(label("phone.forget"), "no", forget),
  );
  return group(
    words("box.phones"),
    "phone",
    el("p", {}, words(start.signpost ? "box.private" : "box.only_here")),
    actions,
    status.element,
  );
}
