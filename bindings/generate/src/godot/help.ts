// The class reference that the editor shows, from the headers' comments.
import type { Api } from "../model";
import { baseOf, type Class, enumName, type Method, type Property, type Slot } from "./plan";

export interface IntegerConstant {
  name: string;
  value: number;
  doc: string;
  group: string;
}

export function integerConstants(api: Api): IntegerConstant[] {
  return [
    ...api.enums.flatMap((it) =>
      it.values.map((value) => ({ ...value, group: enumName(it.name) })),
    ),
    ...api.constants
      .filter(({ value }) => Number.isInteger(value))
      .map(({ name, value, doc }) => ({ name, value, doc, group: "" })),
  ].map((it) => ({ ...it, name: it.name.slice("ARC_".length) }));
}

const escaped = (text: string): string =>
  text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;").replace(/"/g, "&quot;");

function link(api: Api, classes: Class[], word: string): string {
  const short = word.slice("ARC_".length);
  if (integerConstants(api).some(({ name }) => name === short)) return `[constant Arc.${short}]`;
  for (const { name, cName, methods } of classes) {
    if (cName === word) return `[${name}]`;
    const method = methods.find(({ covers, run }) => covers === word || run === `get_${word}`);
    if (method) return `[method ${name}.${method.name}]`;
  }
  return api.enums.some(({ name }) => name === word) ? `[enum Arc.${enumName(word)}]` : word;
}

/** Leaves out C samples, and the sentences about buffers, which the extension manages. */
function paragraphs(api: Api, classes: Class[], doc: string): string[] {
  const aboutC = /ARC_BUFFER_TOO_SMALL|may be null|`(count|capacity|size|\w+_count)`|\w\.h\b|In C,/;
  return doc
    .split("\n\n")
    .filter((paragraph) => !(/^ {4}/.test(paragraph) && paragraph.includes(";")))
    .map((paragraph) =>
      paragraph
        .replace(/\s+/g, " ")
        .replace(/(all of )?`(path_)?count` (?=\w+s\b)(?!gets|is)/g, (_, all) =>
          all ? "all the " : "the ",
        )
        .split(/(?<=\.) /)
        .filter((sentence) => !aboutC.test(sentence))
        .join(" ")
        .trim(),
    )
    .filter((paragraph) => paragraph !== "")
    .map((paragraph) =>
      escaped(paragraph.replace(/^[a-z](?!rc_)/, (first) => first.toUpperCase()))
        .replace(/\[/g, "[lb]")
        .replace(/`([^`]+)`/g, "[code]$1[/code]")
        .replace(/\b(arc|ARC)_\w+/g, (word) => link(api, classes, word)),
    );
}

function typeOf({ type, className, enumName: choices, hint }: Slot): string {
  if (hint?.[0] === "ARRAY") return `type="${hint[1]}[]"`;
  return `type="${className ?? type}"${choices ? ` enum="Arc.${choices}"` : ""}`;
}

function defaultOf({ type, fallback }: Slot): string {
  if (fallback === undefined) return "";
  const zero = type === "Object" ? "null" : `${type}()`;
  return ` default="${type === "int" || type === "float" ? fallback : zero}"`;
}

export function writeHelp(api: Api, classes: Class[], it: Class): string {
  const text = (doc: string) => paragraphs(api, classes, doc).join("\n");
  const method = ({ name, isStatic, result, parameters, doc }: Method) => [
    `<method name="${name}"${isStatic ? ' qualifiers="static"' : ""}>`,
    `<return ${typeOf(result)} />`,
    ...parameters.map(
      (slot, i) => `<param index="${i}" name="${slot.name}" ${typeOf(slot)}${defaultOf(slot)} />`,
    ),
    `<description>${text(doc)}</description>`,
    "</method>",
  ];
  const member = ({ slot, writable, doc }: Property) =>
    `<member name="${slot.name}" ${typeOf(slot)} setter="${writable ? `set_${slot.name}` : ""}"` +
    ` getter="get_${slot.name}">${text(doc)}</member>`;
  const constant = ({ name, value, group, doc }: IntegerConstant) =>
    `<constant name="${name}" value="${value}"${group ? ` enum="${group}"` : ""}>` +
    `${text(doc)}</constant>`;
  const [brief = "", ...rest] = paragraphs(api, classes, it.doc);
  return [
    '<?xml version="1.0" encoding="UTF-8" ?>',
    `<class name="${it.name}" inherits="${baseOf(it)}">`,
    `<brief_description>${brief}</brief_description>`,
    `<description>${rest.join("\n") || brief}</description>`,
    `<methods>\n${it.methods.flatMap(method).join("\n")}\n</methods>`,
    `<members>\n${it.properties.map(member).join("\n")}\n</members>`,
    "<constants>",
    ...(it.sort === "STATIC" ? integerConstants(api).map(constant) : []),
    "</constants>",
    "</class>\n",
  ].join("\n");
}
