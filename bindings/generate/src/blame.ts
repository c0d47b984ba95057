// What an error can name when the library refuses one of a call's values.
import type { Api, CFunction, Parameter } from "./model";

/** The call that names the bad field of an option struct. */
export const badFieldOf = (struct: string): string => `${struct}_bad_field`;

export interface OptionsParameter {
  name: string;
  struct: string;
  /** For an array of them, the parameter that counts it. */
  count: string | undefined;
}

export function optionsParameters(api: Api, { name, parameters }: CFunction): OptionsParameter[] {
  if (name.endsWith("_bad_field")) return [];
  return parameters.flatMap(({ name, type }, index) => {
    if (type.kind !== "pointer" || !type.constant || type.to.kind !== "struct") return [];
    const struct = type.to.name;
    if (!api.structs.some((it) => it.name === struct && it.init)) return [];
    const isArray = `arc_${name}` === `${struct}s` || name === "effects";
    return [{ name, struct, count: isArray ? parameters[index + 1]?.name : undefined }];
  });
}

/** The plain numbers that may be outside their range. A time step has a status of its own. */
export function numberParameters({ parameters }: CFunction): Parameter[] {
  return parameters.filter(
    ({ name, type }) =>
      type.kind === "scalar" &&
      (type.scalar.startsWith("f") ? name !== "dt" : /^(channel|component|dimensions)$/.test(name)),
  );
}
