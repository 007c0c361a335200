import { words } from "../../syntax/nodes.js";

export const BASIC_TYPES = words(
  "any bool byte comparable complex64 complex128 float32 float64 rune string uintptr " +
    "int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64",
);

/** A map is read as a type of this name, whose arguments are its key and its value. */
export const MAP = "map";

export const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);
