// Arrays of options within options, such as a kind's triggers. An error gives the item's index.
import { ArcshotError, fail } from "./error.js";
import { countOf } from "./fields.js";
import { reserve, U32 } from "./memory.js";
import { suspectList } from "./suspects.js";

/** Returns the array's address, and writes its length at the address `counter`. */
export function pushParts<Part>(
  parts: readonly Part[],
  stride: number,
  put: (address: number, part: Part, label: string) => void,
  label: string,
  counter: number,
): number {
  const count = countOf(parts, 1, label);
  const address = reserve(count * stride);
  for (let index = 0; index < count; index++) {
    try {
      put(address + index * stride, parts[index] as Part, label);
    } catch (error) {
      if (error instanceof ArcshotError) fail(error.cause, inItem(error.message, label, index));
      throw error;
    }
  }
  U32[counter >> 2] = count;
  suspectList(label, counter >> 2);
  return address;
}

/** A message starts with what it is about: the item itself, or one of its options. */
function inItem(message: string, label: string, index: number): string {
  const rest = message.startsWith(`${label} `) ? message.slice(label.length) : `: ${message}`;
  return `${label}[${index}]${rest}`;
}
