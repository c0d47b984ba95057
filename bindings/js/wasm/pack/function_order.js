// gzip finds a repeat only within 32 KB, and a near one is cheaper. So the functions are chained
// greedily: the next is the one that shares the most byte strings with those just placed.
import { encodeInstruction, isLocalAccess, Op } from "./binary.js";

const GRAM_LENGTH = 5;
const FADING_BYTES = 25_000; // over which a string's pull falls by a factor of e
const RARITY_POWER = 0.7; // a string that n functions have pulls with 1 / n ** RARITY_POWER
const SMALL_FUNCTION = 20; // strings added to each count, or tiny functions would always win
const MOST_CALLED = 64; // these come first, where a call's index takes one byte

/** Each function with its distinct strings, and each string with the functions that have it. */
function indexGrams(functions) {
  const grams = new Map();
  return functions.map((body) => {
    // Locals are numbered afterwards.
    const bytes = body.code.flatMap((each) =>
      isLocalAccess(each) ? [each.op, 0] : encodeInstruction(each),
    );
    const text = Buffer.from(bytes).toString("latin1");
    const candidate = { body, size: text.length, grams: new Set(), pull: 0 };
    for (let at = 0; at + GRAM_LENGTH <= text.length; at++) {
      const key = text.slice(at, at + GRAM_LENGTH);
      if (!grams.has(key)) grams.set(key, { holders: [], recency: 0 });
      candidate.grams.add(grams.get(key));
    }
    for (const gram of candidate.grams) gram.holders.push(candidate);
    return candidate;
  });
}

function mostCalled(candidates) {
  const calls = new Map();
  for (const { op, index } of candidates.flatMap(({ body }) => body.code)) {
    if (op === Op.call) calls.set(index, (calls.get(index) ?? 0) + 1);
  }
  const count = ({ body }) => calls.get(body.index) ?? 0;
  return new Set([...candidates].sort((a, b) => count(b) - count(a)).slice(0, MOST_CALLED));
}

export function orderBySimilarity(functions) {
  const waiting = indexGrams(functions);
  const score = ({ pull, grams }) => pull / (grams.size + SMALL_FUNCTION);
  const early = mostCalled(waiting);
  const order = [];
  let placedBytes = 0;
  while (waiting.length > 0) {
    const choices = early.size > 0 ? [...early] : waiting;
    const next = choices.reduce((best, each) => (score(each) > score(best) ? each : best));
    early.delete(next);
    waiting.splice(waiting.indexOf(next), 1);
    order.push(next.body);
    placedBytes += next.size;

    // Raising the newest strings' weight is the same as fading all the others.
    const recency = Math.exp(placedBytes / FADING_BYTES);
    for (const gram of next.grams) {
      const gain = (recency - gram.recency) / gram.holders.length ** RARITY_POWER;
      for (const holder of gram.holders) holder.pull += gain;
      gram.recency = recency;
    }
  }
  return order;
}
