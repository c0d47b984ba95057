import { StatusCode, statusNames } from "../generated/codecs.js";
import { type Cause, fail } from "./error.js";
import { getText } from "./fields.js";
import { wasm } from "./memory.js";
import { badField, suspectNumbers } from "./suspects.js";

function subjectOf(status: number): string {
  if (status > StatusCode.NEEDS_EXACT) return "";
  const isRange = status === StatusCode.OUT_OF_RANGE || status === StatusCode.NEGATIVE_VALUE;
  return badField(getText) || (isRange ? suspectNumbers() : "");
}

/** Throws unless the library's status is ARC_OK. `job` finishes the words "Cannot ...". */
export function ok(status: number, job: string): void {
  if (status !== 0) {
    const words = [`Cannot ${job}`, subjectOf(status), getText(wasm.arc_status_text(status))];
    fail(statusNames[status] as Cause, words.filter(Boolean).join(": "));
  }
}
