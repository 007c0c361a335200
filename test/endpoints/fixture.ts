import { expect } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

export const inventoryOf = (files, request = {}) =>
  openNavigator(makeFolder(files)).listEndpoints({ limit: 200, ...request });

/** Each row is `METHOD path handler`, with `?` after one whose path is uncertain. Order does not matter. */
export async function checkEndpoints(files, rows, request = {}) {
  const { data } = await inventoryOf(files, request);
  const listed = data.items.map(({ method, path, field, name, note }) =>
    [method, field ?? path, name, note && "?"].filter(Boolean).join(" "),
  );
  expect(listed.sort()).toEqual([...rows].sort());
}
