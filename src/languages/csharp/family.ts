// How names resolve in C#.
import { basicTypes, standardBases } from "../../model/readers.js";
import type { FamilyRules } from "../../resolve/family.js";
import { words } from "../../syntax/nodes.js";
import { modules } from "./modules.js";

export const rules: FamilyRules = {
  modules,
  manifest: /\.(?:csproj|slnx?)$/,
  hasImplicitReceiver: true,
  checksArity: true,
  hasExtensions: true,
  standardBases: new Map([
    ...standardBases(`
      List IList ICollection IReadOnlyList IReadOnlyCollection IEnumerable
      IList ICollection IEnumerable
      HashSet ISet ICollection IEnumerable
      ImmutableArray IReadOnlyList IReadOnlyCollection IEnumerable
      Dictionary IDictionary IReadOnlyDictionary
      string ReadOnlySpan
      DbSet IQueryable IEnumerable`),
    // An array, and what a query gives, have no name here.
    ["", ["IEnumerable"]],
  ]),
  basicTypes: basicTypes(`
    byte sbyte short ushort int uint long ulong float double decimal char Int32 Int64 Double Decimal Char
    bool Boolean
    string String`),
  hasWrittenTypes: true,
  commonMethods: words(
    `Add AddRange Any Append Clear Close Contains ContainsKey CopyTo Count Dispose Equals ExecuteNonQuery ExecuteReader
    ExecuteScalar Get GetEnumerator GetHashCode GetMethod GetOrAdd GetProperties GetProperty GetType GetValue IndexOf
    Invoke Open Parse Read ReadAsync Remove Replace Select SetValue ToString TryGetValue Write WriteAsync WriteLine`,
  ),
  contentMembers: words("Result Value"),
  elementMethods: words(
    `Dequeue ElementAt ElementAtOrDefault Find FindAsync FindLast First FirstAsync FirstOrDefault FirstOrDefaultAsync GetOrAdd
    GetValueOrDefault Last LastAsync LastOrDefault LastOrDefaultAsync MaxBy MinBy Peek Pop Single SingleAsync SingleOrDefault
    SingleOrDefaultAsync`,
  ),
  mappingMethods: words("Select"),
  collectionMethods: words(
    `AsEnumerable AsNoTracking AsQueryable AsReadOnly AsSingleQuery AsSpan AsSplitQuery DefaultIfEmpty Distinct DistinctBy Except
    FindAll Include Intersect Order OrderBy OrderByDescending Reverse Skip SkipWhile Take TakeLast TakeWhile ThenBy ThenByDescending
    ThenInclude ToArray ToArrayAsync ToHashSet ToImmutableArray ToImmutableList ToList ToListAsync Where`,
  ),
};
