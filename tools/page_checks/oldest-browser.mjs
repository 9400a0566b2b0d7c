// Fails if the table uses anything that its oldest browser lacks. A parent's forms may use more.
// A member that is followed by ?. is taken to be optional, and passes.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import * as css from "css-tree";
import { transformSync } from "esbuild";
import ts from "typescript";

const CHROMIUM = 85;
const SCRIPTS = ["boot.js", "main.js", "table.js"];
const STYLES = ["page.css", "table.css"];
/** Without these, a browser's own focus ring shows, and nothing else changes. */
const HARMLESS = ["focus-visible"];
const UNITS = /^[dsl]v(h|w|min|max)$|^cq|^r?lh$/;
const folder =
  process.argv[2] ?? fileURLToPath(new URL("../../companion/page/static", import.meta.url));
const support = createRequire(import.meta.url)("@mdn/browser-compat-data");
const faults = [];

/** Notes a fault if the entry of the compatibility tables came after the oldest browser. */
function demand(entry, name, place) {
  if (!entry?.__compat || HARMLESS.includes(name)) return;
  const plain = [entry.__compat.support.chrome]
    .flat()
    .filter((each) => !(each.prefix || each.alternative_name || each.flags));
  const since = plain.map((each) => Number.parseFloat(`${each.version_added}`.replace("≤", "")));
  if (!since.some((version) => version <= CHROMIUM)) faults.push(`${place}: ${name}`);
}

/** Syntax is too new if esbuild would have to rewrite it. */
function checkSyntax(path, loader) {
  const source = readFileSync(path, "utf8");
  // esbuild rewrites every ?. for the sake of one bug, with arguments that are spread after it.
  const supported = { "optional-chain": true };
  const [newest, oldest] = ["esnext", `chrome${CHROMIUM}`].map((target) =>
    transformSync(source, { loader, target, supported }).code.split("\n"),
  );
  const line = newest.find((each) => !oldest.includes(each));
  if (line) faults.push(`${basename(path)}: ${line.trim()}`);
}

function checkMembers(file, checker) {
  const visit = (node) => {
    ts.forEachChild(node, visit);
    if (!ts.isIdentifier(node) || node.parent.parent?.questionDotToken) return;
    const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    const place = `${basename(file.fileName)}:${line}`;
    const declared = checker.getSymbolAtLocation(node)?.declarations ?? [];
    if (!declared.some((each) => each.getSourceFile().isDeclarationFile)) return;
    for (const entry of entriesFor(node, checker)) demand(entry, node.text, place);
  };
  visit(file);
}

function entriesFor(name, checker) {
  const { api, javascript } = support;
  if (!(ts.isPropertyAccessExpression(name.parent) && name.parent.name === name)) {
    return [api[name.text], api.Window[name.text], javascript.builtins[name.text]];
  }
  const type = checker.getApparentType(checker.getTypeAtLocation(name.parent.expression));
  const members = [name.text, `${name.text}_static`, `${name.text.replace(/^on/, "")}_event`];
  return namesOf(type.getNonNullableType(), checker).flatMap((owner) =>
    members.map((member) => (api[owner] ?? javascript.builtins[owner])?.[member]),
  );
}

/** Returns the names of a type and of all that it extends, as the tables have them. */
function namesOf(type, checker) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((each) => namesOf(each, checker));
  const own = type.target ?? type;
  const bases = own.isClassOrInterface() ? checker.getBaseTypes(own) : [];
  const name =
    own.symbol?.name === "__type" ? own.symbol.declarations[0].parent.name?.text : own.symbol?.name;
  return [
    name?.replace(/^Readonly|Constructor$/, ""),
    ...bases.flatMap((each) => namesOf(each, checker)),
  ];
}

function checkStyles(path) {
  const { properties, selectors, types, "at-rules": atRules } = support.css;
  css.walk(css.parse(readFileSync(path, "utf8"), { positions: true }), function (node) {
    if (this.atrule?.name === "supports") return;
    const place = `${basename(path)}:${node.loc?.start.line}`;
    if (node.type === "Declaration") demand(properties[node.property], node.property, place);
    if (node.type === "Atrule") demand(atRules[node.name], node.name, place);
    if (node.type.startsWith("Pseudo")) demand(selectors[node.name], node.name, place);
    if (node.type === "Function")
      demand(types[node.name] ?? types.color[node.name], node.name, place);
    if (node.type === "Dimension" && UNITS.test(node.unit)) faults.push(`${place}: ${node.unit}`);
    if (node.type === "Identifier") {
      demand(properties[this.declaration?.property]?.[node.name], node.name, place);
    }
  });
}

const options = { allowJs: true, strict: true, target: ts.ScriptTarget.ESNext, types: [] };
const program = ts.createProgram(
  SCRIPTS.map((name) => `${folder}/${name}`),
  options,
);
for (const file of program.getSourceFiles().filter((each) => !each.isDeclarationFile)) {
  checkSyntax(file.fileName, "js");
  checkMembers(file, program.getTypeChecker());
}
for (const name of STYLES) {
  checkSyntax(`${folder}/${name}`, "css");
  checkStyles(`${folder}/${name}`);
}
for (const fault of new Set(faults)) console.error(`${fault} is not in Chromium ${CHROMIUM}`);
process.exitCode = faults.length ? 1 : 0;
