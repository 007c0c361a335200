// pytest runs a fixture for each test, and each other fixture, that has a parameter of its name.
import type { Definition } from "../../model/model.js";
import type { Injection } from "../../resolve/family.js";
import { fileNameOf, folderOf, isInScope } from "../../workspace/paths.js";

const isFixture = ({ annotations }: Definition): boolean =>
  annotations?.some(({ name }) => name === "fixture") === true;

/** A `conftest.py` serves its own folder. Any other file may be a plugin or be imported, unless it holds tests itself. */
function serves(home: string, path: string): boolean {
  const name = fileNameOf(home);
  if (name === "conftest.py") return isInScope(path, folderOf(home));
  return home === path || !/^test_|_test\.py$/.test(name);
}

function isInjected(parameter: Definition): boolean {
  const { owner } = parameter.scope;
  if (!owner?.parameters?.some(({ definition }) => definition === parameter)) return false;
  return owner.name.startsWith("test") || isFixture(owner);
}

function provides(fixture: Definition, parameter: Definition): boolean {
  const { owner, path, parent } = parameter.scope;
  if (!isFixture(fixture) || !isInjected(parameter)) return false;
  // A fixture of the same name in the test's own class or file comes first.
  for (let scope = parent; scope; scope = scope.parent) {
    const nearer = scope.bindings
      ?.get(fixture.name)
      ?.filter((each) => each !== owner && (each.kind === "alias" || isFixture(each)));
    if (nearer?.length) return nearer.some((each) => each === fixture || each.kind === "alias");
  }
  return owner !== fixture && serves(fixture.scope.path, path);
}

export const fixtures: Injection = { isInjected, provides };
