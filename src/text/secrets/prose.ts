// A sentence that gives a password, which may be a plain word: "The default password is changeme."
import { lineBefore } from "../lines.js";
import { finderAfter } from "./finder.js";
import { anyOf } from "./keys.js";
import { secretIn } from "./values.js";

const raw = String.raw;

const WHOSE = raw`(?<whose> (?:for|of) (?:[\w@.*\x60-]{1,40} ){0,3}?[\w@.*\x60-]{1,40})?`;
const VERB = raw`(?<verb> (?:(?:is|was|will be) (?:(?:set|reset) to |just |simply |also )?|defaults to ))`;
const MARKED = raw`(?<mark>\*\*|[\x60"'])(?<marked>[^\s*\x60"']{4,99})\k<mark>`;
const LAST_WORD = raw`(?<bare>[A-Za-z][\w!@#$%^&+-]{3,99})(?=\.?(?:\n|$)|\. |\)| by default)`;

/** The sentence is about one account. */
const OF_ACCOUNT = /\b(?:default|initial|temporary|admin\w*|root|superuser|demo|guest|test)\b/i;
/** It has just given the user's name. */
const AFTER_USER = /\b(?:user(?: ?name)?|login|as|account):? (?!and |with |name\b)\S+(?:,| and| with)(?: the)? $/i;

/** What a sentence says of a password, as against the password. */
const DESCRIPTION =
  anyOf(`.*(?:ed|ly|[ai]ble|ous|ful|less|[st]ion) .*-.* missing pending matching expiring working nothing
  something optional critical essential present absent different important (?:in)?sufficient permanent (?:in)?correct mandatory
  (?:un)?necessary temporary shown (?:un)?known given taken chosen written forgotten broken (?:in)?valid (?:in)?secure (?:in)?active
  sensitive wrong blank (?:un|re)?set weak strong short long (?:un)?safe kept lost here there below above fine okay good right same
  random auth login field fields hash hashes policy prompt only again enough unique`);

export const prose = finderAfter(
  ["password", "passphrase"],
  raw`(?=${WHOSE}(?:${VERB}| )(?:${MARKED}|${LAST_WORD}))`,
  (source, { index, groups = {}, indices }) => {
    const { whose = "", verb, marked, bare = "" } = groups;
    const before = lineBefore(source.text, index).replace(/.*[.!?] /, "");
    const isTold = verb
      ? marked !== undefined || OF_ACCOUNT.test(before.slice(-40) + whose)
      : !whose && AFTER_USER.test(before);
    if (!isTold || DESCRIPTION.test((marked ?? bare).toLowerCase())) return [];
    return secretIn(source, marked ?? bare, indices!.groups![marked ? "marked" : "bare"]![0], "password", "certain");
  },
);
