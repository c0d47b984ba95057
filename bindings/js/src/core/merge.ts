import { checkObject } from "./check.js";

/** `old`, with each option of `changes` that is not undefined. */
export function merged<Options extends object>(
  old: Options,
  changes: Options,
  label: string,
): Options {
  checkObject(changes, label);
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  return { ...old, ...Object.fromEntries(given) };
}
