// Fields whose bits JavaScript knows by name.
import { toEnum } from "./check.js";

/** `names` has each bit's, from bit 0 up. */
export function toBits(
  given: string | readonly string[],
  names: readonly (string | undefined)[],
  label: string,
): number {
  const list: readonly string[] = Array.isArray(given) ? given : [given];
  return list.reduce((bits, name) => bits | (1 << toEnum(name, names, label)), 0);
}

export function getBits<Name>(bits: number, names: readonly (Name | undefined)[]): Name[] {
  return names.filter((_, bit) => bits & (1 << bit)) as Name[];
}
