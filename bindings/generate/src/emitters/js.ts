// The low layer of the npm package: its types, the code that copies structs to and from wasm memory,
// and the module's exports.
import type { Emitter } from "../model";
import { codecs } from "./js/codecs";
import { exportArguments, exportTypes, idShims } from "./js/exports";
import { webApi } from "./js/omitted";
import { types } from "./js/types";

const banner = "// Generated from the C headers by bindings/generate.\n";

export const emit: Emitter = (whole) => {
  const api = webApi(whole);
  return {
    "types.ts": banner + types(api),
    "codecs.ts": banner + codecs(api),
    "exports.ts": banner + exportTypes(api),
    "exports.rsp": exportArguments(api),
    "id_shims.c": banner + idShims(api),
  };
};
