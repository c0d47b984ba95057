// What the call in hand has been given, so that an error can name the value that was refused. The
// arrays are used again, to make no garbage.
type FieldFinder = (address: number) => number;

const addresses: number[] = [];
const finders: FieldFinder[] = [];
const parts: string[] = [];
const labels: string[] = [];
const listLabels: string[] = [];
const listCounters: number[] = [];
let listCount = 0;
let structCount = 0;
let labelCount = 0;

export function clearSuspects(): void {
  structCount = labelCount = 0;
  if (FULL_BUILD) listCount = 0;
}

export function suspectOptions(address: number, finder: FieldFinder): void {
  if (FULL_BUILD) parts[structCount] = "";
  addresses[structCount] = address;
  finders[structCount++] = finder;
}

/** Has an error put `label` before a field of the options that were suspected last. */
export function suspectPart(label: string): void {
  parts[structCount - 1] = label;
}

/** Has an error say which item of an array is bad. `counter` is the word that holds its length. */
export function suspectList(label: string, counter: number): void {
  listLabels[listCount] = label;
  listCounters[listCount++] = counter;
}

export function suspectNumber(label: string): void {
  const index = labels.indexOf(label);
  if (label !== "dt" && (index < 0 || index >= labelCount)) labels[labelCount++] = label;
}

const fieldAt = (index: number, textAt: (address: number) => string): string =>
  textAt((finders[index] as FieldFinder)(addresses[index] as number));

/** `name`, after the label of the first part in which that field is bad. */
function withPart(name: string, textAt: (address: number) => string): string {
  const part = parts.find(
    (label, index) => label && index < structCount && fieldAt(index, textAt) === name,
  );
  return part ? `${part}.${name}` : name;
}

/**
 * The item that makes `isBad` true, if any does. An item can be bad only in its owner, as an apex is
 * with no gravity, so this asks about the owner with ever more of the array.
 */
function badItem(words: Uint32Array, isBad: () => boolean): string | undefined {
  for (let list = 0; list < listCount; list++) {
    const counter = listCounters[list] as number;
    const length = words[counter] as number;
    let count = 0;
    for (words[counter] = 0; count < length && !isBad(); ) words[counter] = ++count;
    words[counter] = length;
    if (count > 0) return `${listLabels[list]}[${count - 1}]`;
  }
  return undefined;
}

/** The first bad field of the call's options, in JavaScript's spelling, or "". */
export function badField(textAt: (address: number) => string, words: Uint32Array): string {
  for (let index = 0; index < structCount; index++) {
    let name = fieldAt(index, textAt);
    if (FULL_BUILD && name) {
      const item = badItem(words, () => fieldAt(index, textAt) === name);
      name = item ? `${item}: ${name}` : withPart(name, textAt);
    }
    if (name) return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  }
  return "";
}

export const suspectNumbers = (): string => labels.slice(0, labelCount).join(" or ");
