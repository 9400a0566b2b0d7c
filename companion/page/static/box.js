// The box itself: its health, its games, its backup and its phones.

import { ask } from "./api.js";
import { el, fill, svg } from "./dom.js";
import { icon } from "./pictures.js";
import { label, start, words } from "./start.js";
import {
  button,
  buttons,
  confirmed,
  empty,
  filePicker,
  group,
  link,
  pictureButton,
  Status,
  toast,
} from "./widgets.js";

/** @typedef {import("./dom.js").Child} Child */

/** @type {import("./main.js").Screen} */
export async function show(main) {
  const health = loaded("box.health", "fix", "checkup", checkup);
  const deleted = loaded("box.deleted", "undo", "deleted", deletedThings);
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
  );
  return deleted.refresh;
}

/**
 * A group that asks for its content each time that it is opened.
 * @param {string} title
 * @param {string} picture
 * @param {string} path
 * @param {(found: any) => Child[]} draw
 */
function loaded(title, picture, path, draw) {
  const [status, place] = [new Status(), el("div")];
  const element = group(words(title), picture, status.element, place);
  const refresh = () =>
    element.open && status.run(async () => fill(place, ...draw(await ask("GET", path))));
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
 * @param {{
 *   findings: {part: string, verdict: string, text: string, fix: string}[],
 *   mistakes: {about: string, text: string}[], saving: boolean,
 * }} found
 */
function checkup({ findings, mistakes, saving }) {
  /** @type {(advice: string, details: string[]) => Child[]} */
  const told = (advice, details) => [
    el("p", {}, advice),
    el(
      "details",
      {},
      el("summary", {}, words("box.details")),
      ...details.map((text) => el("p", { class: "quiet", lang: "en" }, text)),
    ),
  ];
  const triangles = mistakes.map(({ about, text }) =>
    line(
      "warning",
      el("strong", {}, words("box.triangle")),
      ...told(words(`mistake.${about}`), [text]),
    ),
  );
  const parts = [...new Set(findings.map((each) => each.part))].map((part) => {
    const own = findings.filter((each) => each.part === part && each.verdict !== "ok");
    const verdict = own.some((each) => each.verdict === "mend")
      ? "mend"
      : own.length
        ? "note"
        : "ok";
    return { part, verdict, details: own.map((each) => `${each.text}. ${each.fix}`) };
  });
  const having = (/** @type {string} */ verdict) =>
    parts.filter((each) => each.verdict === verdict);
  const faults = [
    ...triangles,
    ...(saving
      ? []
      : [
          line(
            "not-saving",
            el("strong", {}, words("badge.not_saving")),
            el("p", {}, words("mend.disk")),
          ),
        ]),
    ...having("mend").map(({ part, details }) =>
      line("fix", el("strong", {}, words(`part.${part}`)), ...told(words(`mend.${part}`), details)),
    ),
  ];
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
        svg("rect", { y: 2, width: count * scale, height: 6, fill: "#2673e6" }),
        svg("rect", { x: expected * scale, width: 2, height: 10, fill: "#3b2a20" }),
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

/** @param {{id: number, label: string, picture: string}[]} things */
function deletedThings(things) {
  const lines = things.map(({ id, label, picture }) => {
    const back = pictureButton(`${words("box.bring_back")}: ${label}`, "undo", async () => {
      await ask("POST", `deleted/${id}`);
      toast(words("brought_back"));
    });
    return el(
      "li",
      { class: "row field" },
      icon(picture),
      el("span", { class: "grow", dir: "auto" }, label),
      back,
    );
  });
  return [lines.length ? el("ul", {}, ...lines) : el("p", {}, words("box.nothing_deleted"))];
}

function backup() {
  const status = new Status();
  const restore = filePicker(words("box.restore"), "undo", "backup", async ([file]) => {
    if (
      !(await confirmed(
        words("box.restore"),
        words("box.restore_now"),
        el("p", {}, words("box.restore_warning")),
      ))
    )
      return;
    await status.run(async () => {
      const { missing } = await status.upload("backup", file, "backup");
      toast(
        `${words("box.restored")} ${missing ? words("wheel.missing", { count: missing }) : ""}`,
      );
    });
  });
  const save = link(words("box.save_backup"), "book", "/api/backup");
  return group(
    words("box.backup"),
    "book",
    el("p", {}, words("box.backup_how")),
    buttons(save, restore),
    status.element,
  );
}

function phones() {
  const status = new Status();
  const invite = () =>
    status.run(async () => {
      /** @type {{address: string, code: string, qr: string[]}} */
      const { address, code, qr } = await ask("POST", "invitation");
      const d = qr
        .flatMap((row, y) =>
          [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")),
        )
        .join("");
      const side = qr.length + 8;
      const picture = svg(
        "svg",
        {
          class: "qr",
          viewBox: `-4 -4 ${side} ${side}`,
          "shape-rendering": "crispEdges",
          "aria-hidden": "true",
        },
        svg("rect", { x: -4, y: -4, width: side, height: side, fill: "#fff" }),
        svg("path", { d }),
      );
      confirmed(
        words("box.add_table"),
        "",
        el("p", {}, words("box.table_how")),
        picture,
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
    el("p", {}, words("box.not_private")),
    actions,
    status.element,
  );
}
