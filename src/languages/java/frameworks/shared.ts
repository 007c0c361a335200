import type { Declaration } from "../../../model/framework.js";

export const isConcrete = ({ is, modifiers }: Declaration): boolean =>
  is === "type" && !modifiers.includes("interface") && !modifiers.includes("abstract");

/** Generators name their interfaces so, and a build writes them outside the repository. */
export const hasGeneratedBase = (type: Declaration): boolean =>
  type.foreignBases.some((base) => /.(Api|Resource)$/.test(base));
