import { StatusCode, statusNames } from "../generated/codecs.js";
import { type Cause, fail } from "./error.js";
import { getText } from "./fields.js";
import { U32, wasm } from "./memory.js";
import { badField, suspectNumbers } from "./suspects.js";

const isAboutKeys = (status: number): boolean =>
  status === StatusCode.TOO_MANY_KEYS || status === StatusCode.KEYS_OUT_OF_ORDER;

function subjectOf(status: number): string {
  if (status > StatusCode.CONFLICT && !(FULL_BUILD && isAboutKeys(status))) return "";
  const isRange = status === StatusCode.OUT_OF_RANGE || status === StatusCode.NEGATIVE_VALUE;
  return badField(getText, U32) || (isRange ? suspectNumbers() : "");
}

/** Throws unless the library's status is ARC_OK. `job` finishes the words "Cannot ...". */
export function ok(status: number, job: string): void {
  if (status !== 0) {
    const words = [`Cannot ${job}`, subjectOf(status), getText(wasm.arc_status_text(status))];
    fail(statusNames[status] as Cause, words.filter(Boolean).join(": "));
  }
}
