/** Standards, algorithms, licences and the like, whose names have the shape of a ticket. */
const NOT_A_PROJECT = new Set(
  `UTF UCS SHA MD CRC AES DES RSA DSA ECDSA HMAC PBKDF PKCS FIPS TLS SSL HTTP IPV ISO IEC IEEE RFC BCP ECMA ES PEP PSR JSR JEP
  ANSI ASCII LATIN CP WINDOWS BASE INT UINT FLOAT X X86 ARM AVX GPL LGPL AGPL BSD MIT MPL EPL APACHE BY SA CC UTC GMT CVE CWE GHSA
  COVID GPT JDK JAVA NET PHP IE TOP BM ED RS HS PS NIST ITU WGS EPSG SOC PCI`.split(/\s+/),
);

const TICKET = /(?<![\w\-[])([A-Z][A-Z0-9]{1,9})-\d{1,7}(?![\w]|\.\d)|(?<=\[)([A-Z][A-Z0-9]{1,9})-\d{1,7}(?=\])/g;
/** A placeholder or a character class, such as `YYYY-01` or `[A-Z0-9]`. */
const NOT_A_NAME = /^(?:Y+|M+|X+|[A-Z]\d+)$/;
const ISSUE_NUMBER = /(?<![\w&/#])#[1-9]\d{0,6}\b/g;

const keysIn = (text: string): string[] =>
  [...text.matchAll(TICKET)].flatMap(([ticket, bare, bracketed]) => {
    const project = bare ?? bracketed ?? "";
    return NOT_A_PROJECT.has(project.replace(/(?<=\D\D)\d+$/, "")) || NOT_A_NAME.test(project) ? [] : [ticket];
  });

/** `#12` counts in a message only, since in code it is more often a colour. */
export function findTickets(messages: readonly string[], addedLines: readonly string[]): string[] {
  const fromMessages = messages.flatMap((message) => [...keysIn(message), ...(message.match(ISSUE_NUMBER) ?? [])]);
  return [...new Set([...fromMessages, ...addedLines.flatMap(keysIn)])];
}
