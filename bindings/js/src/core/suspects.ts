// What the call in hand has been given, so that an error can name the value that was refused. The
// arrays are used again, to make no garbage.
type FieldFinder = (address: number) => number;

const addresses: number[] = [];
const finders: FieldFinder[] = [];
const labels: string[] = [];
let structCount = 0;
let labelCount = 0;

export function clearSuspects(): void {
  structCount = labelCount = 0;
}

export function suspectOptions(address: number, finder: FieldFinder): void {
  addresses[structCount] = address;
  finders[structCount++] = finder;
}

export function suspectNumber(label: string): void {
  const index = labels.indexOf(label);
  if (label !== "dt" && (index < 0 || index >= labelCount)) labels[labelCount++] = label;
}

/** The first bad field of the call's options, in JavaScript's spelling, or "". */
export function badField(textAt: (address: number) => string): string {
  for (let index = 0; index < structCount; index++) {
    const name = textAt((finders[index] as FieldFinder)(addresses[index] as number));
    if (name) return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  }
  return "";
}

export const suspectNumbers = (): string => labels.slice(0, labelCount).join(" or ");
