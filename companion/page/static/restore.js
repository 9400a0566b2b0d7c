// Saving a backup, restoring one, and undoing a restore.

import { ask } from "./api.js";
import { el } from "./dom.js";
import { words } from "./start.js";
import { Status } from "./status.js";
import { buttons, confirmed, filePicker, group, link, toast } from "./widgets.js";

/**
 * @typedef {{kind: string, label: string}} Thing
 * @typedef {{
 *   ready: string, changes_nothing: boolean, added: Thing[], replaced: Thing[], removed: Thing[],
 *   staying: Thing[], replaces_settings: boolean, replaces_games: boolean,
 *   spins_lost: number, settings_have_mistakes: boolean, journal_is_damaged: boolean,
 *   missing: number, ownerless: number,
 * }} Preview
 */

/** A longer list is folded away, so that the buttons stay in sight. */
const MOST_UNFOLDED = 5;

/** @param {Thing} thing */
export function called({ kind, label }) {
  return words(`thing.${kind}`, { name: label });
}

export function backup() {
  const status = new Status();
  const restore = filePicker(words("restore.choose"), "undo", "backup", ([file]) =>
    status.run(async () => {
      const preview = await status.upload("backup", file, "backup/look");
      await offer(preview, words("restore.choose"), words("restore.now"), words("restore.done"));
    }),
  );
  const save = link(words("box.save_backup"), "book", "/api/backup");
  const how = el("p", {}, words("box.backup_how"));
  return group(words("box.backup"), "book", how, buttons(save, restore), status.element);
}

/** @param {number} number The restore's item in the list of what was deleted or replaced. */
export async function undoRestore(number) {
  const [preview, title] = [await ask("POST", `deleted/${number}/look`), words("restore.undo")];
  await offer(preview, title, title, words("restore.undone"));
}

/**
 * Says what a restore would change, and carries it out if the parent agrees.
 * @param {Preview} preview
 * @param {string} title
 * @param {string} yes
 * @param {string} done
 */
async function offer(preview, title, yes, done) {
  const path = `restore/${preview.ready}`;
  if (await confirmed(title, preview.changes_nothing ? "" : yes, ...account(preview))) {
    const number = await ask("POST", path);
    toast(done, number, () => undoRestore(number));
  } else {
    await ask("DELETE", path);
  }
}

/** @param {Preview} preview */
function account(preview) {
  const warnings = [
    preview.settings_have_mistakes && words("restore.mistakes"),
    preview.journal_is_damaged && words("restore.damaged"),
    preview.missing > 0 && words("wheel.missing", { count: preview.missing }),
  ].map((text) => text && el("p", { class: "fault" }, text));
  if (preview.changes_nothing) return [el("p", {}, words("restore.nothing")), ...warnings];
  const whole = [
    preview.replaces_settings && words("restore.settings"),
    preview.replaces_games && words("restore.games"),
    preview.spins_lost > 0 && words("restore.spins_lost", { count: preview.spins_lost }),
  ];
  return [
    ...listed("added", preview.added.map(called)),
    ...listed("replaced", [...preview.replaced.map(called), ...whole]),
    ...listed("removed", preview.removed.map(called)),
    ...listed("staying", preview.staying.map(called)),
    preview.ownerless > 0 && el("p", {}, words("restore.ownerless", { count: preview.ownerless })),
    ...warnings,
    el("p", { class: "quiet" }, words("restore.can_undo")),
  ];
}

/**
 * @param {string} key
 * @param {(string | false)[]} texts
 */
function listed(key, texts) {
  const items = texts.filter(Boolean).map((text) => el("li", { dir: "auto" }, text));
  if (!items.length) return [];
  const [title, list] = [words(`restore.${key}`), el("ul", {}, ...items)];
  if (items.length <= MOST_UNFOLDED) return [el("h3", {}, title), list];
  return [el("details", {}, el("summary", {}, `${title}: ${items.length}`), list)];
}
