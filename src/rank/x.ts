export const X = {
  infl: 0.7,
  abbr: 0.6,
  prefix: 0.6,
  joined: 0.5,
  whole: 0.5,
  fk1: 3,
  fb: 0.75,
  pk1: 0.9,
  pb: 0.3,
  floor: 0.7,
  pos: 0.1,
  files: 30,
  read: 32,
  cap: 200,
  ...JSON.parse(process.env.X ?? "{}"),
} as Record<
  | "infl"
  | "abbr"
  | "prefix"
  | "joined"
  | "whole"
  | "fk1"
  | "fb"
  | "pk1"
  | "pb"
  | "floor"
  | "pos"
  | "files"
  | "read"
  | "cap",
  number
>;
