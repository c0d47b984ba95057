import { StatusCode } from "../generated/codecs.js";
import { refuse } from "./check.js";
import { countOf } from "./fields.js";
import { RESULT, reserve, word } from "./memory.js";

/** Results in order. Pass it back as `out`, and it and its items are filled again in place. */
export class List<Item> implements Iterable<Item> {
  #items: Item[] = [];
  #length = 0;
  #get: unknown;

  get length(): number {
    return this.#length;
  }

  /** As an array's: a negative index counts from the end. */
  at(index: number): Item | undefined {
    const place = index < 0 ? index + this.#length : index;
    return place < this.#length ? this.#items[place] : undefined;
  }

  [Symbol.iterator](): Iterator<Item> {
    return this.toArray().values();
  }

  toArray(): Item[] {
    return this.#items.slice(0, this.#length);
  }

  toJSON(): Item[] {
    return this.toArray();
  }

  /** @internal */
  static fill<Item>(
    out: List<Item> | undefined,
    address: number,
    count: number,
    stride: number,
    get: (address: number, out?: Item) => Item,
  ): List<Item> {
    const list = out ?? new List<Item>();
    if (!(list instanceof List)) refuse(out, "out", "a List");
    if (list.#get !== get) list.#items = [];
    list.#get = get;
    const items = list.#items;
    for (let index = 0; index < count; index++) {
      if (index < items.length) get(address + index * stride, items[index]);
      else items.push(get(address + index * stride));
    }
    list.#length = count;
    return list;
  }
}

/** An array, or a List that a call gave. */
export type Items<Item> = readonly Item[] | List<Item>;

export function pushItems<Item>(
  items: Items<Item>,
  stride: number,
  put: (address: number, item: Item, label: string) => void,
  label: string,
): number {
  const count = items instanceof List ? items.length : countOf(items, 1, label);
  const address = reserve(count * stride);
  for (let index = 0; index < count; index++)
    put(address + index * stride, items.at(index) as Item, label);
  return address;
}

export function getArray<Item>(
  address: number,
  count: number,
  stride: number,
  get: (address: number) => Item,
): Item[] {
  return Array.from({ length: count }, (_, index) => get(address + index * stride));
}

/** How many items a call that counts its results in RESULT is given room for. It only grows. */
export class Room {
  capacity = 16;

  /** True if the call has to be made again, with the new `capacity`. */
  outgrown(status: number): boolean {
    if (status !== StatusCode.BUFFER_TOO_SMALL || word(RESULT) <= this.capacity) return false;
    this.capacity = Math.ceil(word(RESULT) * 1.25) | 0;
    return true;
  }
}
