// How names resolve among C and C++ files.
import { basicTypes, standardBases } from "../../model/readers.js";
import type { FamilyRules } from "../../resolve/family.js";
import { words } from "../../syntax/nodes.js";
import { modules } from "./modules.js";

export const rules: FamilyRules = {
  modules,
  manifest: /(?:^|\/)(?:CMakeLists\.txt|Makefile(?:\.am)?|meson\.build|platformio\.ini)$|\.vcxproj$/,
  hasImplicitReceiver: true,
  checksArity: true,
  hasPrototypes: true,
  overridesOnlyVirtual: true,
  convertsArguments: true,
  dereferencesWrappers: "often",
  looksBesideArguments: true,
  basicTypes: basicTypes(`
    bool char short int long unsigned float double size_t ssize_t int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t
    char* string string_view`),
  standardBases: standardBases(`
    stringstream ostringstream ostream
    istringstream istream`),
  indexMember: "operator[]",
  pointeeMember: "operator->",
  hasWrittenTypes: true,
  commonMethods: words(
    `append assign at back begin c_str clear compare count data emplace emplace_back empty end erase find flush front get insert length load lock
    pop_back push_back read release reserve reset resize size store str substr swap unlock value what write`,
  ),
  elementMethods: words("at back begin find front top"),
  contentMembers: words("second"),
};
